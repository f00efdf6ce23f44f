// A conjunction explains the verdicts if every failing product contains it and no passing product does. So it takes its
// literals from those that the failures share, and at least one from each passing product's difference to them. The
// candidates are thus the hitting sets of those differences, and can be counted, drawn and searched without a list.
#include "isolation/candidates.hpp"

#include <algorithm>
#include <utility>

namespace faultline::isolation {
namespace {

/// Searches for hitting sets by branching on the narrowest difference. A branch leaves out the features of the
/// branches before it, so no set comes twice.
struct MinimalSearch {
  const Candidates& candidates;
  const std::function<bool(const Interaction&)>& visit;
  Interaction chosen;

  bool descend(Bits allowed, std::span<const Bits* const> missed, std::size_t left) {
    if (missed.empty()) {
      Interaction found = chosen;
      std::ranges::sort(found);
      return candidates.pruned(found).size() < found.size() || visit(found);
    }
    if (left == 0) return true;
    for (const std::size_t feature : narrowest(allowed, missed, left).indexes()) {
      allowed.reset(feature);
      chosen.push_back(candidates.anchor.literal(feature_at(feature)));
      const bool go_on = descend(allowed, missed_by(feature, missed), left - 1);
      chosen.pop_back();
      if (!go_on) return false;
    }
    return true;
  }
};

}  // namespace

Bits differing(const Configuration& a, const Configuration& b, const Bits& among) {
  Bits result = among;
  const auto words = result.words();
  for (std::size_t at = 0; at < words.size(); ++at) words[at] &= a.bits().words()[at] ^ b.bits().words()[at];
  return result;
}

std::vector<const Bits*> missed_by(std::size_t feature, std::span<const Bits* const> differences) {
  std::vector<const Bits*> missed;
  for (const Bits* difference : differences) {
    if (!difference->test(feature)) missed.push_back(difference);
  }
  return missed;
}

Bits in_all(Bits allowed, std::span<const Bits* const> differences) {
  for (const Bits* difference : differences) {
    allowed &= *difference;
    if (!allowed.any()) break;
  }
  return allowed;
}

Bits narrowest(const Bits& allowed, std::span<const Bits* const> differences, std::size_t most) {
  if (most == 1) return in_all(allowed, differences);
  const Bits* best = nullptr;
  std::size_t fewest = allowed.size() + 1;
  Bits taken(allowed.size());
  std::size_t disjoint = 0;  // each needs a feature of its own
  for (const Bits* difference : differences) {
    if (!difference->intersects(taken)) {
      taken |= *difference & allowed;
      ++disjoint;
    }
    if (const std::size_t count = difference->count_common(allowed); count < fewest) {
      best = difference;
      fewest = count;
    }
  }
  return disjoint > most ? Bits(allowed.size()) : *best & allowed;
}

Candidates::Candidates(Configuration failing, Bits common_features, std::span<const Configuration* const> passing)
    : anchor(std::move(failing)), common(std::move(common_features)) {
  std::vector<std::pair<std::size_t, Bits>> by_size;
  for (const Configuration* configuration : passing) {
    Bits difference = differing(anchor, *configuration, common);
    const std::size_t size = difference.count();
    by_size.emplace_back(size, std::move(difference));
  }
  std::ranges::sort(by_size);
  for (auto& entry : by_size) {
    const auto says_more = [&](const Bits& kept) { return kept.is_subset_of(entry.second); };
    if (std::ranges::none_of(differences, says_more)) differences.push_back(std::move(entry.second));
  }
}

Interaction Candidates::literals(const Bits& features) const {
  Interaction result;
  features.for_each([&](std::size_t feature) { result.push_back(anchor.literal(feature_at(feature))); });
  return result;
}

bool Candidates::agrees(std::span<const Literal> interaction) const {
  return std::ranges::all_of(differences, [&](const Bits& difference) {
    return std::ranges::any_of(interaction, [&](Literal l) { return difference.test(index_of(l.feature())); });
  });
}

Interaction Candidates::pruned(Interaction interaction) const {
  for (std::size_t at = interaction.size(); at-- > 0;) {
    std::swap(interaction[at], interaction.back());
    if (agrees(std::span(interaction).first(interaction.size() - 1))) interaction.pop_back();
  }
  std::ranges::sort(interaction);
  return interaction;
}

void Candidates::for_each_minimal(std::size_t most, const std::function<bool(const Interaction&)>& visit) const {
  std::vector<const Bits*> all;
  all.reserve(differences.size());
  for (const Bits& difference : differences) all.push_back(&difference);
  MinimalSearch{*this, visit}.descend(common, all, most);
}

bool Candidates::any_within(std::size_t most) const {
  bool found = false;
  for_each_minimal(most, [&](const Interaction&) {
    found = true;
    return false;
  });
  return found;
}

}  // namespace faultline::isolation
