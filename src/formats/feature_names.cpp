#include "formats/feature_names.hpp"

#include <fmt/core.h>

#include "support/wording.hpp"

namespace faultline::formats {

FeatureId declare_feature(FeatureModel& model, const SourceText& source, const Token& name, std::size_t line,
                          bool abstract) {
  if (const auto earlier = model.find(name.text)) {
    fail_at(source, name,
            fmt::format("the feature '{}' is already declared on line {}", name.text, model[*earlier].line),
            "rename one of the two");
  }
  // Lists of selected features have one name a line.
  if (name.text.find_first_of("\r\n") != std::string::npos) {
    fail_at(source, name, "a feature's name cannot hold a line break", "rename the feature");
  }
  return model.add({name.text, abstract, line});
}

FeatureId feature_named(const FeatureModel& model, const SourceText& source, const Token& name) {
  if (const auto feature = model.find(name.text)) return *feature;
  return model.require(name.text, source.place_at(name.offset, name.length));
}

LenientFeatureNames::LenientFeatureNames(const FeatureModel& model) : model_(&model) {
  for (std::size_t index = 0; index < model.size(); ++index) {
    const auto [entry, added] =
        by_folded_name_.emplace(lower_case(trim(model.features()[index].name)), feature_at(index));
    if (!added) entry->second.reset();
  }
}

std::optional<FeatureId> LenientFeatureNames::find(std::string_view name) const {
  if (const auto feature = model_->find(name)) return feature;
  const auto entry = by_folded_name_.find(lower_case(trim(name)));
  return entry == by_folded_name_.end() ? std::nullopt : entry->second;
}

FeatureId LenientFeatureNames::require(const SourceText& source, const Token& name) const {
  const auto feature = find(name.text);
  return feature ? *feature : feature_named(*model_, source, name);
}

}  // namespace faultline::formats
