#include "isolation/simulated_hunt.hpp"

#include <algorithm>

#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::testing {
namespace {

/// The pairs that no passing product has had, in products without the known faults and unlike those that failed.
Sample sample_around_faults(const FeatureModel& model, const SimulatedHunt& hunt, std::uint64_t seed) {
  Cnf cnf = encode(model);
  for (const isolation::Fault& fault : hunt.conclusion.faults) cnf.forbid(fault.interaction);
  sampling::SamplingGoal goal{2, sampling::features_to_cover(model, sampling::Scope::concrete)};
  for (const isolation::Observation& run : hunt.runs) {
    if (run.symptoms.empty() && !run.checked.tests) goal.already_covering.push_back(run.configuration);
    const auto explains = [&](const isolation::Fault& fault) { return run.configuration.contains(fault.interaction); };
    if (!run.symptoms.empty() && std::ranges::none_of(hunt.conclusion.faults, explains))
      cnf.forbid(run.configuration.literals());
  }
  constexpr std::uint64_t shrinking_steps = 2000;
  return sampling::sample_t_wise(cnf, goal, {.seed = seed, .steps = shrinking_steps}).rows;
}

}  // namespace

SimulatedHunt simulate_hunt(const FeatureModel& model, const RunProduct& run, std::uint64_t seed, std::size_t jobs) {
  constexpr std::size_t most_runs = 600;
  const ReducedModel reduced(encode(model));
  const auto strategy = isolation::make_strategy(isolation::StrategyKind::even_odds, model, reduced,
                                                 {.probe_masking = false, .seed = seed});
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    std::vector<isolation::Observation> answers;
    answers.reserve(requests.size());
    for (const isolation::Request& request : requests) answers.push_back(run(request.configuration, request.tests));
    return answers;
  };
  SimulatedHunt hunt;
  while (!hunt.complete && hunt.runs.size() < most_runs) {
    const Sample sample = sample_around_faults(model, hunt, seed);
    for (const Configuration& product : sample) hunt.runs.push_back(run(product, std::nullopt));
    hunt.complete = sample.empty();
    const std::size_t left = most_runs - std::min(most_runs, hunt.runs.size());
    if (!hunt.complete) hunt.conclusion = isolation::ask_until_done(*strategy, hunt.runs, {jobs, left}, answer);
  }
  return hunt;
}

}  // namespace faultline::testing
