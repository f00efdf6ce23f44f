#include "sampling/scope.hpp"

#include <array>
#include <string>

#include "support/wording.hpp"

namespace faultline::sampling {

Scope scope_named(std::string_view name) {
  const std::array<std::string, 3> names{"concrete", "all", "leaves"};
  return static_cast<Scope>(choose("set of features", name, names));
}

std::vector<FeatureId> features_to_cover(const FeatureModel& model, Scope scope) {
  Bits parents(model.size());
  for (const Group& group : model.groups) {
    if (!group.children.empty()) parents.set(index_of(group.parent));
  }
  std::vector<FeatureId> features;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (scope == Scope::concrete && model[feature_at(index)].abstract) continue;
    if (scope == Scope::leaves && parents.test(index)) continue;
    features.push_back(feature_at(index));
  }
  return features;
}

}  // namespace faultline::sampling
