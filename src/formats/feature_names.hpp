#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "formats/scanner.hpp"
#include "model/feature_model.hpp"

// From names in a file to features, with a caret under a name that is wrong.
namespace faultline::formats {

/// Adds the feature that `name` declares. Throws InputError if the model has it already.
FeatureId declare_feature(FeatureModel& model, const SourceText& source, const Token& name, std::size_t line,
                          bool abstract = false);

/// Throws InputError, with the nearest name, if the model has no such feature.
FeatureId feature_named(const FeatureModel& model, const SourceText& source, const Token& name);

/// Finds features as people type them: a name also matches in another letter case and without the blanks around it,
/// if that leaves no doubt.
class LenientFeatureNames {
 public:
  explicit LenientFeatureNames(const FeatureModel& model);

  [[nodiscard]] std::optional<FeatureId> find(std::string_view name) const;
  [[nodiscard]] FeatureId require(const SourceText& source, const Token& name) const;

 private:
  const FeatureModel* model_;
  std::unordered_map<std::string, std::optional<FeatureId>> by_folded_name_;  ///< nothing where two features share it
};

}  // namespace faultline::formats
