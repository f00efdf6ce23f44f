// Counts the interactions that a sample covers, and those that any product could. There are too many to ask a SAT
// solver about each. So we go through all but the last literal of an interaction, and treat every possible last literal
// at once as a bit set: propagation removes most impossible ones, the rows remove the covered ones, and the solver sees
// only the few that remain.
#include "sampling/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "logic/product_search.hpp"
#include "sampling/all_products.hpp"
#include "support/error.hpp"

namespace faultline::sampling {
namespace {

/// Rows as sets of literals, numbered from 0 in the order of the features to cover.
class RowIndex {
 public:
  explicit RowIndex(std::size_t literals) : rows_with_(literals) {}

  [[nodiscard]] std::size_t size() const { return rows_.size(); }

  void add(Bits row) {
    if (rows_.size() == present_.size()) {
      present_.resize(present_.size() + std::max(Bits::word_bits, present_.size() / 4));
      for (Bits& rows : rows_with_) rows.resize(present_.size());
    }
    present_.set(rows_.size());
    row.for_each([this](std::size_t literal) { rows_with_[literal].set(rows_.size()); });
    rows_.push_back(std::move(row));
  }

  /// Takes out of `wanted` what some row has together with the prefix. A few rows usually have most of it, and the
  /// rest is found sooner literal by literal.
  void remove_covered(std::span<const std::size_t> prefix, Bits& wanted) {
    constexpr std::size_t few_rows = 256;
    matching_ = present_;
    for (const std::size_t literal : prefix) matching_ &= rows_with_[literal];
    const std::size_t stride = 1 + matching_.count() / few_rows;
    std::size_t seen = 0;
    matching_.for_each([&](std::size_t row) {
      if (seen++ % stride == 0) wanted -= rows_[row];
    });
    if (stride == 1) return;
    Bits(wanted).for_each([&](std::size_t literal) {
      if (rows_with_[literal].intersects(matching_)) wanted.reset(literal);
    });
  }

 private:
  std::vector<Bits> rows_;
  std::vector<Bits> rows_with_;
  Bits present_;
  Bits matching_;
};

/// Walks through all interactions but for their last literal, and settles all last literals at once: by propagation,
/// by the rows, by products found earlier, and only then by a search.
class CoverageCounter {
 public:
  CoverageCounter(const Cnf& cnf, std::span<const FeatureId> features, const Sample& sample, std::size_t most_missing)
      : propagator_(cnf),
        search_(cnf),
        features_(features.begin(), features.end()),
        positions_(cnf.variable_count, not_covered),
        most_missing_(most_missing),
        products_(2 * features.size()),
        other_rows_(2 * features.size()),
        found_products_(2 * features.size()) {
    std::ranges::sort(features_);
    for (std::size_t at = 0; at < features_.size(); ++at) positions_[index_of(features_[at])] = at;
    for (const Configuration& row : sample) (is_product(row) ? products_ : other_rows_).add(numbers_in(row));
  }

  InteractionCoverage count(std::size_t strength, const Sample& known_products) {
    for (const Configuration& product : known_products) found_products_.add(numbers_in(product));
    if (!search_.find({}, {}, Configuration(search_.feature_count()))) return {};
    if (strength == 0) {
      const bool covered = products_.size() + other_rows_.size() > 0;
      return {1, covered ? 1U : 0U, std::vector<Interaction>(covered || most_missing_ == 0 ? 0 : 1)};
    }
    Bits unrefuted(2 * features_.size(), true);
    remove_refuted(0, unrefuted);
    extend(unrefuted, strength);
    return coverage_;
  }

 private:
  static constexpr std::size_t not_covered = SIZE_MAX;

  [[nodiscard]] Literal literal_at(std::size_t number) const { return {features_[number / 2], number % 2 == 0}; }

  [[nodiscard]] std::vector<Literal> literals_at(std::span<const std::size_t> numbers) const {
    std::vector<Literal> literals;
    for (const std::size_t number : numbers) literals.push_back(literal_at(number));
    return literals;
  }

  [[nodiscard]] Bits numbers_in(const Configuration& row) const {
    Bits numbers(2 * features_.size());
    for (std::size_t at = 0; at < features_.size(); ++at) numbers.set(2 * at + (row.selects(features_[at]) ? 0 : 1));
    return numbers;
  }

  bool is_product(const Configuration& row) {
    bool consistent = true;
    for (std::size_t index = 0; consistent && index < row.size(); ++index) {
      const Literal literal = row.literal(feature_at(index));
      consistent = propagator_.holds(literal) || propagator_.assume(literal);
    }
    propagator_.reset();
    return consistent;
  }

  void remove_refuted(std::size_t trail_start, Bits& numbers) const {
    for (const Literal literal : propagator_.trail().subspan(trail_start)) {
      const std::size_t at = positions_[index_of(literal.feature())];
      if (at != not_covered) numbers.reset(2 * at + (literal.selected() ? 1 : 0));
    }
  }

  /// `later` holds the literals that may follow the prefix.
  void extend(const Bits& later, std::size_t left) {
    if (left == 1) return count_last_literals(later);
    Bits rest = later;
    Bits next;
    later.for_each([&](std::size_t number) {
      rest.reset(number);
      rest.reset(number ^ 1U);
      const std::size_t before = propagator_.trail().size();
      if (number / 2 + left > features_.size() || !propagator_.assume(literal_at(number))) return;
      next = rest;
      remove_refuted(before, next);
      prefix_.push_back(number);
      extend(next, left - 1);
      prefix_.pop_back();
      propagator_.undo(before);
    });
  }

  void count_last_literals(const Bits& last) {
    missing_ = last;
    products_.remove_covered(prefix_, missing_);
    std::size_t covered = last.count() - missing_.count();
    if (missing_.any()) {
      missing_ -= impossible_among(missing_);
      covered += missing_.count();
      other_rows_.remove_covered(prefix_, missing_);
      covered -= missing_.count();
      note_missing();
    }
    coverage_.covered += covered;
    coverage_.coverable += covered + missing_.count();
  }

  Bits impossible_among(Bits doubtful) {
    constexpr std::size_t most_kept_bits = std::size_t{1} << 32U;
    found_products_.remove_covered(prefix_, doubtful);
    const std::size_t before = propagator_.trail().size();
    Bits impossible(doubtful.size());
    // Most often a prefix has one kind of doubtful partner only, so the first tells whether probing pays.
    for (const std::size_t number : doubtful.indexes()) {
      if (propagator_.assume(literal_at(number))) break;
      impossible.set(number);
    }
    propagator_.undo(before);
    doubtful -= impossible;
    while (doubtful.any()) {
      const std::optional<Configuration> product = product_with_some(literals_at(doubtful.indexes()));
      if (!product) break;
      Bits numbers = numbers_in(*product);
      doubtful -= numbers;
      if (found_products_.size() * numbers.size() < most_kept_bits) found_products_.add(std::move(numbers));
    }
    return std::move(impossible |= doubtful);
  }

  /// One with the prefix and with as many of the literals as is easy; random otherwise, to serve later prefixes too.
  std::optional<Configuration> product_with_some(std::vector<Literal> literals) {
    const std::vector<Literal> prefix = literals_at(prefix_);
    random_.shuffle(literals);
    std::vector<Literal> wishes;
    wishes.reserve(features_.size() + literals.size());
    for (const FeatureId feature : features_) wishes.emplace_back(feature, random_.chance(0.5));
    random_.shuffle(wishes);
    wishes.insert(wishes.begin(), literals.begin(), literals.end());
    std::optional<Configuration> product = search_.find(prefix, wishes, Configuration(search_.feature_count()));
    if (!product || std::ranges::any_of(literals, [&](Literal literal) { return product->has(literal); }))
      return product;
    return search_.counterexample(prefix, negated(literals));
  }

  void note_missing() {
    if (coverage_.missing.size() == most_missing_) return;
    missing_.for_each([this](std::size_t number) {
      if (coverage_.missing.size() == most_missing_) return;
      coverage_.missing.push_back(literals_at(prefix_));
      coverage_.missing.back().push_back(literal_at(number));
    });
  }

  Propagator propagator_;  ///< holds the prefix
  ProductSearch search_;
  Random random_{default_seed};
  std::vector<FeatureId> features_;
  std::vector<std::size_t> positions_;  ///< in `features_`, by variable
  std::size_t most_missing_;
  RowIndex products_;
  RowIndex other_rows_;
  RowIndex found_products_;
  std::vector<std::size_t> prefix_;
  Bits missing_;
  InteractionCoverage coverage_;
};

void require_countable(const Cnf& cnf, std::span<const FeatureId> features, std::size_t strength) {
  constexpr double most_prefixes = 1e10;  // about an hour's work
  double feature_sets = 1;
  double values = 1;
  for (std::size_t size = 1; size < strength; ++size) {
    feature_sets *= static_cast<double>(features.size() - size) / static_cast<double>(size);
    values *= 2;
  }
  if (feature_sets * values <= most_prefixes) return;
  const auto products = distinct_products(cnf, features, most_listed_products(cnf.feature_count));
  if (products && feature_sets * static_cast<double>(products->size()) <= most_prefixes) return;
  throw UnfinishedError(
      fmt::format("{} features have too many interactions of strength {} to count", features.size(), strength),
      "lower the strength (-t), or cover fewer features (--cover leaves)");
}

}  // namespace

InteractionCoverage measure_coverage(const Cnf& cnf, std::span<const FeatureId> features, std::size_t strength,
                                     const Sample& sample, std::size_t most_missing, const Sample& known_products) {
  strength = std::min(strength, features.size());
  require_countable(cnf, features, strength);
  return CoverageCounter(cnf, features, sample, most_missing).count(strength, known_products);
}

}  // namespace faultline::sampling
