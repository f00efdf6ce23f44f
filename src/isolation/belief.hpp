#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "isolation/candidates.hpp"
#include "isolation/prior.hpp"

namespace faultline::isolation {

/// Which candidate is the fault, as a crowd of equally likely guesses. The share of guesses that a configuration
/// contains is its chance to fail.
class Belief {
 public:
  static constexpr std::size_t guesses = 1024;

  struct Favourite {
    Interaction interaction;
    double share = 0;  ///< of the guesses that come down to it once needless literals are dropped
  };

  Belief() = default;
  Belief(const Candidates& candidates, const Prior& prior, std::optional<std::size_t> most, std::uint64_t seed);

  /// The minimal candidates among the guesses, likeliest first; never none.
  [[nodiscard]] const std::vector<Favourite>& favourites() const { return favourites_; }
  /// The guesses that have the literal, or null if none has.
  [[nodiscard]] const Bits* guesses_with(Literal literal) const;
  [[nodiscard]] Bits guesses_in(const Configuration& configuration) const;

 private:
  std::vector<Favourite> favourites_;
  std::vector<std::pair<Literal, Bits>> by_literal_;
  std::vector<std::uint32_t> positions_;  ///< in by_literal_, plus one, by literal code
};

/// Most runs change the candidates of few suspects, so beliefs are kept from round to round.
class BeliefCache {
 public:
  BeliefCache(Prior prior, std::uint64_t seed) : prior_(std::move(prior)), seed_(seed) {}

  std::shared_ptr<const Belief> belief_in(const Candidates& candidates, std::optional<std::size_t> most);

 private:
  using Key = std::tuple<Bits, Bits, std::vector<Bits>, std::optional<std::size_t>>;

  Prior prior_;
  std::uint64_t seed_;
  std::map<Key, std::shared_ptr<const Belief>> recent_;
  std::map<Key, std::shared_ptr<const Belief>> older_;
};

}  // namespace faultline::isolation
