#include "isolation/prior.hpp"

#include <algorithm>
#include <cmath>

namespace faultline::isolation {

Prior::Prior(const FeatureModel& model, const ReducedModel& reduced, const IsolationOptions& options)
    : weights_(2 * reduced.size()) {
  // Of the 98 real bugs of Abal et al., 41 involve one feature, 35 two and 22 more; many need a deselected one, so
  // the preference for selected features is mild.
  constexpr double selected_weight = 1.1;
  constexpr double deselected_weight = 0.9;
  constexpr double abstract_weight = 0.8;
  for (std::size_t code = 0; code < weights_.size(); ++code) {
    for (const Literal member : reduced.members(Literal::from_code(code))) {
      double weight = member.selected() ? selected_weight : deselected_weight;
      if (model[member.feature()].abstract) weight *= abstract_weight;
      const auto preference = options.preferences.find(member.feature());
      if (preference != options.preferences.end()) weight *= std::clamp(preference->second, 1e-6, 1e6);
      weights_[code] = std::max(weights_[code], weight);
    }
  }
}

double Prior::of_size(std::size_t size, std::optional<std::size_t> most) const {
  double chance = size == 0 ? 0.05 : 0.4 * std::pow(0.6, static_cast<double>(size - 1));
  if (most) chance = size == *most ? 1 : 0.05;
  const auto features = static_cast<double>(weights_.size()) / 2;
  for (std::size_t taken = 0; taken < size; ++taken)
    chance *= static_cast<double>(taken + 1) / (features - static_cast<double>(taken));
  return chance;
}

}  // namespace faultline::isolation
