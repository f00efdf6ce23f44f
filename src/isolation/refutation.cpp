// A candidate that fits all runs so far may still be too wide: A fits the failures of A && (B || C) until a product
// with A has neither B nor C. So before a candidate is confirmed, its failures must form a pairwise sample of the
// products that contain it. Each further test is the product with the most pairs that no failure has had, since that
// one is the likeliest to pass in spite of the candidate. The products nearest to all off and to all on come first:
// they refute an "or" of any length whose options are all selected, or all deselected.
//
// A failure speaks for a candidate only if no other one with the same message explains it. So the pairs are first
// sought outside all those others. Two candidates could then both be wrong where they overlap, and so each is also
// tested inside those that come after it.
#include "isolation/refutation.hpp"

#include <algorithm>

namespace faultline::isolation {
namespace {

/// Up to this many features, every pair is tested. Beyond it the last few would double the cost.
constexpr std::size_t most_features_for_all_pairs = 128;
constexpr double share_of_pairs_left = 0.002;
/// Suspects with one message cannot share their tests, so each is asked for less.
constexpr double share_of_pairs_left_by_siblings = 0.02;
/// Features that exclude each other make for thousands of products, each with few new pairs.
constexpr std::size_t most_failures_of_a_large_model = 64;
/// A missing dependency or a product that cannot be judged accuses nobody and is never green, so it is worth few
/// builds.
constexpr std::size_t most_runs_without_a_verdict = 8;

/// Pairs are kept within blocks of so many literals, so that memory grows linearly on the largest models.
constexpr std::size_t block_size = 2048;

/// A set of literals, in blocks.
class LiteralSet {
 public:
  LiteralSet(std::size_t features, std::span<const Literal> literals) {
    for (std::size_t start = 0; start < 2 * features; start += block_size)
      blocks_.emplace_back(std::min(block_size, 2 * features - start));
    for (const Literal literal : literals) add(literal);
  }

  void add(Literal literal) { blocks_[literal.code() / block_size].set(literal.code() % block_size); }
  [[nodiscard]] const Bits& block_of(Literal literal) const { return blocks_[literal.code() / block_size]; }

 private:
  std::vector<Bits> blocks_;
};

/// The pairs of literals that no failure has had. A literal paired with itself stands for that literal alone.
class OpenPairs {
 public:
  explicit OpenPairs(std::size_t features) : features_(features) {
    const LiteralSet none(features, {});
    for (std::size_t code = 0; code < 2 * features; ++code)
      partners_.push_back(~none.block_of(Literal::from_code(code)));
  }

  void close(const Configuration& failure) {
    const Interaction literals = failure.literals();
    const LiteralSet present(features_, literals);
    for (const Literal literal : literals) partners_[literal.code()] -= present.block_of(literal);
    ++failures_;
  }

  /// Of the other features, only the single literals stay open.
  void keep_pairs_of(const Bits& features) {
    LiteralSet kept(features_, {});
    features.for_each([&](std::size_t feature) {
      for (const bool on : {true, false}) kept.add({feature_at(feature), on});
    });
    for (std::size_t code = 0; code < partners_.size(); ++code) {
      const Literal literal = Literal::from_code(code);
      partners_[code] &= kept.block_of(literal);
      if (!features.test(index_of(literal.feature()))) partners_[code] -= kept.block_of(literal);
      partners_[code].set(code % block_size);
    }
  }

  [[nodiscard]] std::size_t failures() const { return failures_; }
  [[nodiscard]] bool is_unseen(Literal literal) const {
    return partners_[literal.code()].test(literal.code() % block_size);
  }
  [[nodiscard]] std::size_t count(Literal literal) const { return partners_[literal.code()].count(); }
  [[nodiscard]] std::size_t count_with(Literal literal, const LiteralSet& others) const {
    return partners_[literal.code()].count_common(others.block_of(literal));
  }

  /// Visits the open pairs that propagation allows beside `required`, each once, until `visit` returns false.
  template <typename Visit>
  void for_each_plausible(Propagator& propagator, std::span<const Literal> required, Visit visit) const {
    propagator.reset();
    if (!propagator.assume(required)) return;
    const std::size_t start = propagator.trail().size();
    for (std::size_t code = 0; code < partners_.size(); ++code) {
      const Literal first = Literal::from_code(code);
      if (!propagator.assume(first)) continue;
      bool go_on = true;
      partners_[code].for_each([&](std::size_t offset) {
        const Literal second = Literal::from_code(code - code % block_size + offset);
        if (go_on && second >= first && !propagator.holds(!second)) go_on = visit(first, second);
      });
      if (!go_on) return;
      propagator.undo(start);
    }
  }

 private:
  std::size_t features_;
  std::vector<Bits> partners_;  ///< by literal
  std::size_t failures_ = 0;
};

/// What is left to try for one suspect, in one part of the products.
struct Challenge {
  std::vector<Literal> required;  ///< the best guess and the domain
  OpenPairs open;
  double share_left;                       ///< of the pairs of a large model
  std::size_t fewest_selected = SIZE_MAX;  ///< in any failure
  std::size_t most_selected = 0;
  std::vector<Literal> next;  ///< open literals that some product has together

  void count_failure(const Configuration& failure) {
    open.close(failure);
    fewest_selected = std::min(fewest_selected, failure.bits().count());
    most_selected = std::max(most_selected, failure.bits().count());
  }
};

bool are_enough_pairs_closed(ProductSearch& search, const Challenge& challenge) {
  const std::size_t features = search.feature_count();
  if (features <= most_features_for_all_pairs) return false;
  if (challenge.open.failures() >= most_failures_of_a_large_model) return true;
  const double all = static_cast<double>(features) * static_cast<double>(std::min(2 * features, block_size));
  auto allowed = static_cast<std::ptrdiff_t>(challenge.share_left * all);
  challenge.open.for_each_plausible(search.propagator(), challenge.required,
                                    [&](Literal, Literal) { return --allowed >= 0; });
  return allowed >= 0;
}

/// An open literal or pair that some product of the challenge has; empty if there is none.
std::vector<Literal> find_open_pair(ProductSearch& search, const Challenge& challenge) {
  const std::size_t features = search.feature_count();
  std::vector<Literal> unseen;
  for (std::size_t code = 0; code < 2 * features; ++code) {
    if (challenge.open.is_unseen(Literal::from_code(code))) unseen.push_back(Literal::from_code(code));
  }
  if (const auto product = search.counterexample(challenge.required, negated(unseen)); product && !unseen.empty())
    return {*std::ranges::find_if(unseen, [&](Literal literal) { return product->has(literal); })};
  if (are_enough_pairs_closed(search, challenge)) return {};

  std::set<std::vector<Literal>> impossible;
  while (true) {
    std::vector<Literal> pair;
    challenge.open.for_each_plausible(search.propagator(), challenge.required, [&](Literal first, Literal second) {
      const bool hopeless =
          challenge.open.is_unseen(first) || challenge.open.is_unseen(second) || impossible.contains({first, second});
      if (!hopeless) pair = {first, second};
      return hopeless;
    });
    if (pair.empty() || search.find(joined(challenge.required, pair), {}, Configuration(features))) return pair;
    impossible.insert(pair);
  }
}

/// For the products with the best guess that lie outside some other suspects.
Challenge challenge_outside(SearchState& state, const Suspect& suspect, std::span<const Interaction> siblings,
                            double share_left) {
  Challenge challenge{joined(state.reachable_domain(suspect), suspect.best_guess()),
                      OpenPairs(state.search.feature_count()), share_left};
  const auto reach = state.reach.find(state.verdicts.symptoms[suspect.symptom].test);
  if (reach != state.reach.end()) challenge.open.keep_pairs_of(reach->second);
  for (const Interaction& sibling : siblings) challenge.required.push_back(state.search.forbidding(sibling));
  const auto count_if_inside = [&](const Configuration& product) {
    const auto explains = [&](const Interaction& sibling) { return product.contains(sibling); };
    if (product.contains(suspect.best_guess()) && std::ranges::none_of(siblings, explains))
      challenge.count_failure(product);
  };
  for (const Trial& trial : state.verdicts.trials) {
    if (!trial.tied && trial.shown.test(suspect.symptom)) count_if_inside(trial.configuration);
  }
  std::ranges::for_each(state.pending, count_if_inside);
  const Symptom::Kind kind = state.verdicts.symptoms[suspect.symptom].kind;
  const bool is_verdict = kind == Symptom::Kind::failure || kind == Symptom::Kind::rejection;
  if (is_verdict || challenge.open.failures() < most_runs_without_a_verdict)
    challenge.next = find_open_pair(state.search, challenge);
  return challenge;
}

/// The first challenge that the suspect has not met, or else the last.
Challenge current_challenge(SearchState& state, const Suspect& suspect) {
  std::vector<Interaction> others;
  std::vector<Interaction> earlier;
  for (std::size_t at = 0; at < state.suspects.size(); ++at) {
    const Suspect& other = state.suspects[at];
    const bool masks = std::ranges::count(suspect.maskers, at) > 0;
    if (other.symptom == suspect.symptom) {
      if (masks || (other.failing != suspect.failing && other.is_settled())) others.push_back(other.best_guess());
      if (masks) earlier.push_back(other.best_guess());
    } else if (masks && state.is_fault(other) && state.masked_region(other, suspect) != other.best_guess()) {
      // The suspect has shown inside this masker, so one of the two is too wide. That shows best where they are apart.
      others.push_back(other.best_guess());
    }
  }
  const double share_left = suspect.shares_symptom ? share_of_pairs_left_by_siblings : share_of_pairs_left;
  if (earlier.size() < others.size()) {
    Challenge alone = challenge_outside(state, suspect, others, share_left);
    if (!alone.next.empty()) return alone;
  }
  return challenge_outside(state, suspect, earlier, share_left);
}

/// The product nearest to all off or to all on, if no failure has come as near.
std::optional<Configuration> untried_extreme(SearchState& state, const Suspect& suspect,
                                             std::span<const Challenge> challenges, std::span<const Literal> required) {
  const std::size_t features = state.search.feature_count();
  for (const bool on : {false, true}) {
    const Configuration extreme(Bits(features, on));
    const Challenge& first = challenges.front();
    const auto alone = state.search.find(first.required, {}, extreme);
    if (!alone) break;
    // Sharing a test with other suspects costs a few options, which must not make for a second test.
    const std::size_t slack = features / 8;
    const std::size_t selected = alone->bits().count();
    if (on ? selected <= first.most_selected + slack : selected + slack >= first.fewest_selected) continue;
    auto shared = state.search.find(required, {}, extreme);
    const bool near = shared && differing(*shared, *alone, Bits(features, true)).count() <= slack;
    if (const auto& product = near ? shared : alone; state.is_untried(suspect, *product)) return product;
  }
  return std::nullopt;
}

/// Builds products with many open pairs, one feature at a time.
class PairCollector {
 public:
  PairCollector(SearchState& state, std::span<const Challenge> challenges)
      : state_(state), challenges_(challenges), features_(state.search.feature_count()), open_(2 * features_) {
    for (std::size_t code = 0; code < open_.size(); ++code) {
      const Literal literal = Literal::from_code(code);
      for (const Challenge& challenge : challenges) open_[code] += challenge.open.count(literal);
    }
  }

  /// The best of several attempts.
  std::optional<Configuration> best_product(std::span<const Literal> required) {
    std::optional<Configuration> best;
    std::size_t most = 0;
    for (std::size_t attempts = std::clamp<std::size_t>(1000 / (features_ + 1), 1, 16); attempts > 0; --attempts) {
      std::optional<Configuration> product = attempt(required);
      if (!product) break;
      const Interaction literals = product->literals();
      const LiteralSet present(features_, literals);
      std::size_t gain = 0;
      for (const Literal literal : literals) gain += pairs_with(literal, present);
      if (gain > most) best = std::move(product);
      most = std::max(most, gain);
    }
    return best;
  }

 private:
  [[nodiscard]] std::size_t pairs_with(Literal literal, const LiteralSet& others) const {
    std::size_t pairs = 0;
    for (const Challenge& challenge : challenges_) pairs += challenge.open.count_with(literal, others);
    return pairs;
  }

  /// Those with the most open pairs tend to come first, while the constraints still leave room for them.
  std::vector<Literal> neediest_first() {
    std::vector<std::pair<double, Literal>> keyed;
    for (std::size_t index = 0; index < features_; ++index) {
      Literal literal(feature_at(index), state_.random.chance(0.5));
      if (open_[(!literal).code()] > open_[literal.code()]) literal = !literal;
      keyed.emplace_back(-static_cast<double>(open_[literal.code()]) * (1 + state_.random.real()), literal);
    }
    std::ranges::sort(keyed);
    std::vector<Literal> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), &std::pair<double, Literal>::second);
    return order;
  }

  std::optional<Configuration> attempt(std::span<const Literal> required) {
    Propagator& propagator = state_.search.propagator();
    propagator.reset();
    if (!propagator.assume(required)) return std::nullopt;
    std::vector<Literal> wishes;
    LiteralSet chosen(features_, {});
    std::size_t noted = 0;
    for (Literal literal : neediest_first()) {
      for (; noted < propagator.trail().size(); ++noted) {
        if (index_of(propagator.trail()[noted].feature()) < features_) chosen.add(propagator.trail()[noted]);
      }
      if (!propagator.is_open(literal)) continue;
      // A pair with a feature that is still undecided comes about half of the time.
      const double undecided = 1 - static_cast<double>(std::min(noted, features_)) / static_cast<double>(features_);
      const auto worth = [&](Literal each) {
        return static_cast<double>(pairs_with(each, chosen)) + undecided * static_cast<double>(open_[each.code()]) / 2;
      };
      if (!challenges_.front().open.is_unseen(literal) && worth(!literal) > worth(literal)) literal = !literal;
      if (!propagator.assume(literal)) propagator.assume(literal = !literal);
      wishes.push_back(literal);
    }
    return state_.search.find(required, wishes, Configuration(features_));
  }

  SearchState& state_;
  std::span<const Challenge> challenges_;
  std::size_t features_;
  std::vector<std::size_t> open_;  ///< pairs, by literal
};

}  // namespace

std::optional<Configuration> try_to_refute(SearchState& state, std::span<const Suspect* const> suspects) {
  const Suspect& first = *suspects.front();
  std::vector<Challenge> challenges;
  challenges.push_back(current_challenge(state, first));
  if (challenges.front().next.empty()) return std::nullopt;
  std::vector<Literal> required = challenges.front().required;
  std::vector<Literal> with_pairs = joined(required, challenges.front().next);
  for (const Suspect* other : suspects.subspan(1)) {
    const auto fits = [&](const std::vector<Literal>& more) {
      return state.search.find(joined(with_pairs, more), {}, first.candidates.anchor).has_value();
    };
    if (!fits(other->best_guess())) continue;
    Challenge challenge = current_challenge(state, *other);
    if (challenge.next.empty() || !fits(challenge.required)) continue;
    required = joined(std::move(required), challenge.required);
    with_pairs = joined(std::move(with_pairs), challenge.required);
    if (fits(challenge.next)) with_pairs = joined(std::move(with_pairs), challenge.next);
    challenges.push_back(std::move(challenge));
  }
  if (auto extreme = untried_extreme(state, first, challenges, required)) return extreme;
  auto product = PairCollector(state, challenges).best_product(with_pairs);
  return product && state.is_untried(first, *product) ? product : std::nullopt;
}

bool has_withstood_refutation(SearchState& state, const Suspect& suspect) {
  return current_challenge(state, suspect).next.empty();
}

}  // namespace faultline::isolation
