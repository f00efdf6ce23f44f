// There are too many candidates to keep a chance for each, so 1,024 of them are drawn by their prior chance and stand
// for all. The share of these guesses that a product contains is its chance to fail. Each literal has a bit set of the
// guesses that name it, so that this share costs a few word operations.
#include "isolation/belief.hpp"

#include <algorithm>
#include <utility>

#include "isolation/candidate_draws.hpp"

namespace faultline::isolation {

Belief::Belief(const Candidates& candidates, const Prior& prior, std::optional<std::size_t> most, std::uint64_t seed)
    : positions_(2 * candidates.common.size()) {
  Random random(seed);
  std::vector<Interaction> draws = draw_candidates(candidates, prior, most, guesses, random);
  std::map<Interaction, double> shares;
  for (std::size_t guess = 0; guess < guesses; ++guess) {
    for (const Literal literal : draws[guess]) {
      std::uint32_t& position = positions_[literal.code()];
      if (position == 0) {
        by_literal_.emplace_back(literal, Bits(guesses));
        position = static_cast<std::uint32_t>(by_literal_.size());
      }
      by_literal_[position - 1].second.set(guess);
    }
    shares[candidates.pruned(std::move(draws[guess]))] += 1.0 / guesses;
  }
  for (const auto& [interaction, share] : shares) favourites_.push_back({interaction, share});
  std::ranges::stable_sort(favourites_, [](const Favourite& a, const Favourite& b) {
    return a.share != b.share ? a.share > b.share : a.interaction.size() < b.interaction.size();
  });
}

const Bits* Belief::guesses_with(Literal literal) const {
  const std::uint32_t position = positions_[literal.code()];
  return position == 0 ? nullptr : &by_literal_[position - 1].second;
}

Bits Belief::guesses_in(const Configuration& configuration) const {
  Bits contained(guesses, true);
  for (const auto& [literal, having] : by_literal_) {
    if (!configuration.has(literal)) contained -= having;
  }
  return contained;
}

std::shared_ptr<const Belief> BeliefCache::belief_in(const Candidates& candidates, std::optional<std::size_t> most) {
  constexpr std::size_t most_recent = 64;
  const Key key{candidates.anchor.bits() & candidates.common, candidates.common, candidates.differences, most};
  if (const auto known = recent_.find(key); known != recent_.end()) return known->second;
  const auto older = older_.find(key);
  const auto belief =
      older != older_.end() ? older->second : std::make_shared<const Belief>(candidates, prior_, most, seed_);
  if (recent_.size() == most_recent) older_ = std::exchange(recent_, {});
  return recent_[key] = belief;
}

}  // namespace faultline::isolation
