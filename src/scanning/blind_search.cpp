// The hunt's own isolation comes first. It cannot finish on a long "or", as when an optimiser drops a call unless one
// of a dozen cases of a switch is there. So each failure that it leaves is then narrowed down by itself, by bisection.

#include "scanning/blind_search.hpp"

#include <algorithm>

#include "isolation/rounds.hpp"

namespace faultline::scanning {
namespace {

class BlindSearch {
 public:
  BlindSearch(const Inquiry& inquiry, const UnitFailure& failure)
      : inquiry_(inquiry), failure_(failure), features_(inquiry.sources.units[failure.unit].features) {
    failure.bound.add_features_to(features_);
  }

  std::vector<Interaction> run() && {
    std::vector<Interaction> terms = isolate();
    Sample failing;
    for (const RealBuild& build : inquiry_.builds) {
      if (!build.passed && failure_.bound.holds_in(build.product)) failing.push_back(build.product);
    }
    for (const Replay& replay : inquiry_.replays.of(failure_.unit)) {
      if (is_failure(replay)) failing.push_back(replay.product);
    }
    for (const Configuration& product : failing) cover(product, terms);
    // Further branches of the "or" show at the ends of what is left.
    for (const bool on : {true, false}) {
      std::optional<Configuration> end;
      do {
        Demand left = inquiry_.sources.configured;
        left.push_back(failure_.bound);
        for (const Interaction& term : terms) left.push_back(~Condition::of(term));
        end = inquiry_.solver.find(left, Configuration(Bits(features_.size(), on)));
      } while (end && cover(*end, terms));
    }
    return terms;
  }

 private:
  /// Adds a term for the product if it fails and has none. Returns whether it did.
  bool cover(const Configuration& product, std::vector<Interaction>& terms) {
    constexpr std::size_t most_bisected = 24;
    constexpr std::size_t most_replays = 300;
    const auto covers = [&](const Interaction& term) { return product.contains(term); };
    if (inquiry_.replays.count() > replays_before_ + most_replays) return false;
    if (std::ranges::any_of(terms, covers) || fails_in(product) != true || ++bisected_ > most_bisected) return false;
    std::optional<Interaction> term = bisect(product);
    if (term) terms.push_back(std::move(*term));
    return term.has_value();
  }

  [[nodiscard]] bool can_tell(const Replay& replay) const {
    return !failure_.needs_object || (replay.has_object && replay.passed());
  }
  [[nodiscard]] bool is_failure(const Replay& replay) const {
    return can_tell(replay) && failure_.bound.holds_in(replay.product) && failure_.shows(replay);
  }

  /// Nothing if no replay can tell.
  [[nodiscard]] std::optional<bool> fails_in(const Configuration& product) const {
    const Replay* replay = inquiry_.replays.at(failure_.unit, product, failure_.needs_object);
    return replay == nullptr || !can_tell(*replay) ? std::nullopt : std::optional(failure_.shows(*replay));
  }

  [[nodiscard]] isolation::Observation observed(const Configuration& product, const Replay* replay) const {
    isolation::Observation observation{product};
    if (replay != nullptr && !can_tell(*replay)) {
      observation.symptoms.push_back({"no object", "", false, isolation::Symptom::Kind::not_judged});
    } else if (replay != nullptr && failure_.shows(*replay)) {
      observation.symptoms.push_back({"fails"});
    }
    return observation;
  }

  [[nodiscard]] std::vector<Interaction> isolate() const {
    constexpr std::size_t most_tests = 150;
    const Condition bound = failure_.bound;
    std::vector<isolation::Observation> observations;
    for (const Replay& replay : inquiry_.replays.of(failure_.unit)) {
      if (replay.has_object || !failure_.needs_object)
        observations.push_back(observed(replay.product, bound.holds_in(replay.product) ? &replay : nullptr));
    }
    const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
      const Configuration& product = requests.front().configuration;
      if (!bound.holds_in(product)) return std::vector{observed(product, nullptr)};
      const Replay* replay = inquiry_.replays.at(failure_.unit, product, failure_.needs_object);
      return replay == nullptr ? std::vector<isolation::Observation>() : std::vector{observed(product, replay)};
    };
    isolation::IsolationOptions options{.probe_masking = false, .seed = inquiry_.seed};
    features_.for_each([&](std::size_t feature) { options.preferences[feature_at(feature)] = 10; });
    const auto strategy =
        isolation::make_strategy(isolation::StrategyKind::even_odds, inquiry_.model, inquiry_.reduced, options);
    std::vector<Interaction> terms;
    for (const isolation::Fault& fault :
         isolation::ask_until_done(*strategy, observations, {1, most_tests}, answer).faults) {
      if (fault.confirmed) terms.push_back(fault.interaction);
    }
    return terms;
  }

  /// Whether the unit fails in the product with the literals that is nearest to `other`.
  [[nodiscard]] std::optional<bool> fails_near(const Interaction& literals, const Configuration& other) const {
    Demand demand = inquiry_.sources.configured;
    demand.push_back(Condition::of(literals));
    const std::optional<Configuration> product = inquiry_.solver.find(demand, other);
    return product ? fails_in(*product) : std::nullopt;
  }

  /// A product with the term that does not fail: one of the two ends of the space, or that of an earlier replay.
  [[nodiscard]] std::optional<Configuration> refutation_of(const Interaction& term) const {
    for (const bool on : {false, true}) {
      Configuration end(Bits(features_.size(), on));
      if (fails_near(term, end) == false) return end;
    }
    for (const Replay& replay : inquiry_.replays.of(failure_.unit)) {
      if (replay.product.contains(term) && can_tell(replay) && !failure_.shows(replay)) return replay.product;
    }
    return std::nullopt;
  }

  /// Adds, for each product that refutes the term, the one literal of the failing product that turns it into a failure.
  [[nodiscard]] std::optional<Interaction> bisect(const Configuration& failing) const {
    constexpr std::size_t most_added = 6;
    Interaction term = inquiry_.solver.term_at(failure_.bound, failing);
    Interaction added;
    while (const std::optional<Configuration> passing = refutation_of(term)) {
      Interaction rest;
      features_.for_each([&](std::size_t at) {
        const Literal literal = failing.literal(feature_at(at));
        if (!passing->has(literal) && std::ranges::count(term, literal) == 0) rest.push_back(literal);
      });
      if (rest.empty() || added.size() == most_added) return std::nullopt;
      const auto turning = std::ranges::partition_point(rest.begin(), rest.end() - 1, [&](const Literal& last) {
        Interaction tried = term;
        tried.insert(tried.end(), static_cast<const Literal*>(rest.data()), &last + 1);
        return fails_near(tried, *passing) != true;
      });
      term.push_back(*turning);
      added.push_back(*turning);
    }
    for (const Literal literal : added) {
      Interaction fewer = term;
      std::erase(fewer, literal);
      if (!refutation_of(fewer)) term = std::move(fewer);
    }
    std::ranges::sort(term);
    return term;
  }

  const Inquiry& inquiry_;
  const UnitFailure& failure_;
  Bits features_;  ///< those that reach the unit
  std::size_t bisected_ = 0;
  std::size_t replays_before_ = inquiry_.replays.count();
};

}  // namespace

std::vector<Interaction> isolate_by_replays(const Inquiry& inquiry, const UnitFailure& failure) {
  return BlindSearch(inquiry, failure).run();
}

}  // namespace faultline::scanning
