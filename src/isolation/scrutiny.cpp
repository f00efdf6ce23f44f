#include "isolation/scrutiny.hpp"

#include <algorithm>
#include <bit>

namespace faultline::isolation {
namespace {

constexpr std::size_t pair_window = 128;

/// Which of a suspect's failures, real and pending, have each literal.
class Variety {
 public:
  Variety(const Inquiry& inquiry, const Suspect& suspect) : rows_with_(2 * suspect.candidates.common.size()) {
    Bits unseen = suspect.candidates.common;
    for (const Trial* trial : suspect.failing) add_row(trial->configuration);
    for (const Configuration& test : inquiry.pending) {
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
std::optional<Configuration> vary(Inquiry& inquiry, std::span<const Literal> required,
                                  std::span<const Variety> varieties, std::span<const FeatureId> order,
                                  bool rare_first) {
  Propagator& propagator = inquiry.search.propagator();
  propagator.reset();
  if (!propagator.assume(required)) return std::nullopt;
  std::vector<Literal> wishes;
  for (const Variety& variety : varieties) wishes = joined(std::move(wishes), variety.flips());
  inquiry.random.shuffle(wishes);
  std::erase_if(wishes, [&](Literal flip) { return !propagator.assume(flip); });
  // A second fault would lie in literals that nearly all failures have, so those are the first to be left out.
  for (const FeatureId feature : order.first(rare_first ? order.size() : 0)) {
    const Literal selected(feature, true);
    for (const Literal rare : {selected, !selected}) {
      const Variety& first = varieties.front();
      if (4 * first.rows_with(rare) <= first.rows_with(!rare) && propagator.is_open(rare) && propagator.assume(rare))
        wishes.push_back(rare);
    }
  }
  for (const FeatureId feature : order) {
    const auto pairs = [&](Literal literal) {
      std::size_t total = 0;
      for (const Variety& variety : varieties) total += variety.new_pairs(literal, wishes);
      return std::pair(total, -varieties.front().rows_with(literal));
    };
    Literal choice(feature, inquiry.random.chance(0.5));
    if (propagator.is_open(choice) && pairs(!choice) > pairs(choice)) choice = !choice;
    if (!propagator.assume(choice)) propagator.assume(choice = !choice);
    wishes.push_back(choice);
  }
  return inquiry.search.find(required, wishes, Configuration(order.size()));
}

struct Varied {
  std::optional<Configuration> configuration;
  std::size_t gain = 0;
};

/// The best of several attempts, among those that gain something for the first variety.
Varied most_varied(Inquiry& inquiry, const Suspect& first, std::span<const Literal> required,
                   std::span<const Variety> varieties) {
  const std::size_t features = inquiry.search.feature_count();
  std::vector<FeatureId> order;
  order.reserve(features);
  for (std::size_t index = 0; index < features; ++index) order.push_back(feature_at(index));
  Varied best;
  for (std::size_t attempts = std::clamp<std::size_t>(4000 / (features + 1), 2, 48); attempts > 0; --attempts) {
    inquiry.random.shuffle(order);
    std::optional<Configuration> product = vary(inquiry, required, varieties, order, attempts % 2 == 0);
    if (!product) break;
    std::vector<Literal> literals;
    literals.reserve(order.size());
    for (const FeatureId feature : order) literals.push_back(product->literal(feature));
    std::size_t gain = varieties.front().gain(literals, *product);
    if (gain == 0 || !inquiry.is_untried(first, *product)) continue;
    for (const Variety& variety : varieties.subspan(1)) gain += variety.gain(literals, *product);
    if (gain > best.gain) best = {std::move(product), gain};
  }
  return best;
}

}  // namespace

std::optional<Configuration> test_inside(Inquiry& inquiry, std::span<const Suspect* const> suspects) {
  const Suspect& first = *suspects.front();
  for (const Domain& domain : inquiry.testable_domains(first)) {
    std::vector<Literal> required = joined(domain, first.best_guess());
    std::vector<Variety> varieties{{inquiry, first}};
    Varied best = most_varied(inquiry, first, required, varieties);
    if (!best.configuration) continue;
    for (const Suspect* other : suspects.subspan(1)) {
      std::vector<Literal> both = joined(joined(required, inquiry.domain(*other)), other->best_guess());
      varieties.emplace_back(inquiry, *other);
      if (Varied shared = most_varied(inquiry, first, both, varieties); shared.gain > best.gain) {
        best = std::move(shared);
        required = std::move(both);
      } else {
        varieties.pop_back();
      }
    }
    return best.configuration;
  }
  return std::nullopt;
}

}  // namespace faultline::isolation
