// A candidate that fits all runs so far may still be too wide: A fits the failures of A && (B || C) until a product
// with A has neither B nor C. So before a candidate is confirmed, it is tested in the products that are most likely to
// pass in spite of it, which are those with the most literals and pairs of literals that none of its failures has had.
#include "isolation/refutation.hpp"

#include <algorithm>
#include <bit>

namespace faultline::isolation {
namespace {

constexpr std::size_t pair_window = 128;

/// Which of a suspect's failures, real and pending, have each literal.
class FailureCoverage {
 public:
  FailureCoverage(const SearchState& state, const Suspect& suspect) : rows_with_(2 * suspect.candidates.common.size()) {
    Bits unseen = suspect.candidates.common;
    for (const Trial* trial : suspect.failing) add_row(trial->configuration);
    for (const Configuration& test : state.pending) {
      if (!test.contains(suspect.best_guess())) continue;
      add_row(test);
      unseen -= differing(suspect.candidates.anchor, test, unseen);
    }
    flips_ = negated(suspect.candidates.literals(unseen));
  }

  /// The literals that no failure has had.
  [[nodiscard]] const std::vector<Literal>& flips() const { return flips_; }

  /// How many pairs of `literal` with the last of `others` no failure has had.
  [[nodiscard]] std::size_t new_pairs(Literal literal, std::span<const Literal> others) const {
    if (rows_ >= most_rows) return 0;
    const auto is_new = [&](Literal other) { return (rows_with_[literal.code()] & rows_with_[other.code()]) == 0; };
    return std::ranges::count_if(others.last(std::min(pair_window, others.size())), is_new);
  }

  /// A flip is needed to confirm, so it outweighs the pairs that one literal can make. After ten failures, which hold
  /// nearly all pairs of a small model, the last few pairs of a large one are not worth a test.
  [[nodiscard]] std::size_t gain(std::span<const Literal> literals, const Configuration& configuration) const {
    const std::size_t flipped = std::ranges::count_if(flips_, [&](Literal flip) { return configuration.has(flip); });
    std::size_t pairs = 0;
    std::size_t new_ones = 0;
    for (std::size_t at = 0; at < literals.size(); ++at) {
      pairs += std::min(at, pair_window);
      new_ones += new_pairs(literals[at], literals.first(at));
    }
    const bool negligible = flipped == 0 && rows_ >= 10 && 20 * new_ones < pairs;
    return negligible ? 0 : 2 * pair_window * flipped + new_ones;
  }

  /// In how many failures the literal was.
  [[nodiscard]] int rows_with(Literal literal) const { return std::popcount(rows_with_[literal.code()]); }

 private:
  static constexpr std::size_t most_rows = 64;

  void add_row(const Configuration& row) {
    for (std::size_t index = 0; rows_ < most_rows && index < row.size(); ++index) {
      rows_with_[row.literal(feature_at(index)).code()] |= std::uint64_t{1} << rows_;
    }
    ++rows_;
  }

  std::vector<Literal> flips_;
  std::vector<std::uint64_t> rows_with_;
  std::size_t rows_ = 0;
};

/// Decides the flips first, then every other feature by the pairs that it adds.
std::optional<Configuration> vary(SearchState& state, std::span<const Literal> required,
                                  std::span<const FailureCoverage> coverages, std::span<const FeatureId> order,
                                  bool rare_first) {
  Propagator& propagator = state.search.propagator();
  propagator.reset();
  if (!propagator.assume(required)) return std::nullopt;
  std::vector<Literal> wishes;
  for (const FailureCoverage& coverage : coverages) wishes = joined(std::move(wishes), coverage.flips());
  state.random.shuffle(wishes);
  std::erase_if(wishes, [&](Literal flip) { return !propagator.assume(flip); });
  // A second fault would lie in literals that nearly all failures have, so those are the first to be left out.
  for (const FeatureId feature : order.first(rare_first ? order.size() : 0)) {
    const Literal selected(feature, true);
    for (const Literal rare : {selected, !selected}) {
      const FailureCoverage& first = coverages.front();
      if (4 * first.rows_with(rare) <= first.rows_with(!rare) && propagator.is_open(rare) && propagator.assume(rare))
        wishes.push_back(rare);
    }
  }
  for (const FeatureId feature : order) {
    const auto pairs = [&](Literal literal) {
      std::size_t total = 0;
      for (const FailureCoverage& coverage : coverages) total += coverage.new_pairs(literal, wishes);
      return std::pair(total, -coverages.front().rows_with(literal));
    };
    Literal choice(feature, state.random.chance(0.5));
    if (propagator.is_open(choice) && pairs(!choice) > pairs(choice)) choice = !choice;
    if (!propagator.assume(choice)) propagator.assume(choice = !choice);
    wishes.push_back(choice);
  }
  return state.search.find(required, wishes, Configuration(order.size()));
}

struct Varied {
  std::optional<Configuration> configuration;
  std::size_t gain = 0;
};

/// The best of several attempts, among those that gain something for the first suspect.
Varied most_varied(SearchState& state, const Suspect& first, std::span<const Literal> required,
                   std::span<const FailureCoverage> coverages) {
  const std::size_t features = state.search.feature_count();
  std::vector<FeatureId> order;
  order.reserve(features);
  for (std::size_t index = 0; index < features; ++index) order.push_back(feature_at(index));
  Varied best;
  for (std::size_t attempts = std::clamp<std::size_t>(4000 / (features + 1), 2, 48); attempts > 0; --attempts) {
    state.random.shuffle(order);
    std::optional<Configuration> product = vary(state, required, coverages, order, attempts % 2 == 0);
    if (!product) break;
    std::vector<Literal> literals;
    literals.reserve(order.size());
    for (const FeatureId feature : order) literals.push_back(product->literal(feature));
    std::size_t gain = coverages.front().gain(literals, *product);
    if (gain == 0 || !state.is_untried(first, *product)) continue;
    for (const FailureCoverage& coverage : coverages.subspan(1)) gain += coverage.gain(literals, *product);
    if (gain > best.gain) best = {std::move(product), gain};
  }
  return best;
}

}  // namespace

std::optional<Configuration> try_to_refute(SearchState& state, std::span<const Suspect* const> suspects) {
  const Suspect& first = *suspects.front();
  for (const Domain& domain : state.testable_domains(first)) {
    std::vector<Literal> required = joined(domain, first.best_guess());
    std::vector<FailureCoverage> coverages{{state, first}};
    Varied best = most_varied(state, first, required, coverages);
    if (!best.configuration) continue;
    for (const Suspect* other : suspects.subspan(1)) {
      std::vector<Literal> both = joined(joined(required, state.domain(*other)), other->best_guess());
      coverages.emplace_back(state, *other);
      if (Varied shared = most_varied(state, first, both, coverages); shared.gain > best.gain) {
        best = std::move(shared);
        required = std::move(both);
      } else {
        coverages.pop_back();
      }
    }
    return best.configuration;
  }
  return std::nullopt;
}

}  // namespace faultline::isolation
