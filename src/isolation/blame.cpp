#include "isolation/blame.hpp"

#include <algorithm>
#include <tuple>

namespace faultline::isolation {

std::vector<Interaction> spell_out(std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                                   const ReducedModel& reduced) {
  const auto keep_best = [&](std::vector<Interaction>& interactions) {
    std::ranges::stable_sort(interactions, {}, [&](const Interaction& interaction) {
      return std::tuple(std::ranges::count_if(interaction, [&](Literal l) { return model[l.feature()].abstract; }),
                        std::ranges::count(interaction, false, &Literal::selected));
    });
    interactions.resize(std::min(interactions.size(), most_equivalents + 1));
  };
  std::vector<Interaction> all;
  for (const Interaction& interaction : reduced_interactions) {
    std::vector<Interaction> spellings{{}};
    for (const Literal literal : interaction) {
      std::vector<Interaction> longer;
      for (const Interaction& start : spellings) {
        for (const Literal member : reduced.members(literal)) longer.emplace_back(start).push_back(member);
      }
      keep_best(spellings = std::move(longer));
    }
    all.insert(all.end(), spellings.begin(), spellings.end());
  }
  keep_best(all);
  for (Interaction& interaction : all) std::ranges::sort(interaction);
  return all;
}

void blame(Fault& fault, std::span<const Interaction> reduced_interactions, const FeatureModel& model,
           const ReducedModel& reduced) {
  fault.equivalents = spell_out(reduced_interactions, model, reduced);
  fault.interaction = fault.equivalents.front();
  fault.equivalents.erase(fault.equivalents.begin());
}

}  // namespace faultline::isolation
