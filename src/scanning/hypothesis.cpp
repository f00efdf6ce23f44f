#include "scanning/hypothesis.hpp"

#include <algorithm>

#include "isolation/rounds.hpp"

namespace faultline::scanning {

bool Inquiry::has_passed(Condition where) const {
  return std::ranges::any_of(builds,
                             [&](const RealBuild& build) { return build.passed && where.holds_in(build.product); });
}

std::vector<Interaction> Inquiry::terms_of(Condition where, const Demand& within) const {
  constexpr std::size_t most_terms = 24;
  std::vector<Interaction> terms;
  solver.extend_terms(where, within, terms, most_terms);
  return terms;
}

void Inquiry::cover_builds(Hypothesis& hypothesis) const {
  for (const RealBuild& build : builds) {
    const auto covers = [&](const Interaction& term) { return build.product.contains(term); };
    const auto is_its = [&](const toolchain::Diagnostic& error) {
      return hypothesis.errors.contains(identity_of(error));
    };
    if (hypothesis.where.holds_in(build.product) && std::ranges::none_of(hypothesis.terms, covers) &&
        std::ranges::any_of(build.errors, is_its))
      hypothesis.terms.push_back(solver.term_at(hypothesis.where, build.product));
  }
}

std::vector<Condition> Inquiry::neighbours(const Interaction& term, Condition where) {
  std::vector<Condition> all;
  for (std::size_t at = 0; at < term.size(); ++at) {
    Interaction flipped = term;
    flipped[at] = !flipped[at];
    all.push_back(Condition::of(flipped) - where);
  }
  return all;
}

std::vector<Interaction> Inquiry::isolate(std::size_t unit, Condition bound, bool needs_object,
                                          const std::function<bool(const Replay&)>& fails) const {
  constexpr std::size_t most_tests = 150;
  const auto observed = [&](const Configuration& product, const Replay* replay) {
    isolation::Observation observation{product};
    if (replay != nullptr && needs_object && !replay->passed()) {
      observation.symptoms.push_back({"no object", "", false, isolation::Symptom::Kind::not_judged});
    } else if (replay != nullptr && fails(*replay)) {
      observation.symptoms.push_back({"fails"});
    }
    return observation;
  };
  std::vector<isolation::Observation> observations;
  for (const Replay& replay : replays.of(unit)) {
    if (replay.has_object || !needs_object)
      observations.push_back(observed(replay.product, bound.holds_in(replay.product) ? &replay : nullptr));
  }
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    const Configuration& product = requests.front().configuration;
    const Replay* replay = bound.holds_in(product) ? replays.at(unit, product, needs_object) : nullptr;
    return replay == nullptr && bound.holds_in(product) ? std::vector<isolation::Observation>()
                                                        : std::vector{observed(product, replay)};
  };
  isolation::IsolationOptions options{.probe_masking = false, .seed = seed};
  Bits features = sources.units[unit].features;
  bound.add_features_to(features);
  features.for_each([&](std::size_t feature) { options.preferences[feature_at(feature)] = 10; });
  const auto strategy = isolation::make_strategy(isolation::StrategyKind::even_odds, model, reduced, options);
  std::vector<Interaction> terms;
  for (const isolation::Fault& fault :
       isolation::ask_until_done(*strategy, observations, {1, most_tests}, answer).faults) {
    if (fault.confirmed) terms.push_back(fault.interaction);
  }
  return terms;
}

}  // namespace faultline::scanning
