#include "hunt/verifying.hpp"

#include <algorithm>

#include "runner/observation.hpp"
#include "runner/shortcuts.hpp"

namespace faultline::hunt {
namespace {

bool is_beyond_doubt(const store::Run& run, const store::TestResult& result) {
  return run.clean && result.in_order && result.alone && result.step.failed();
}

bool is_about_a_test(const isolation::Symptom& symptom) {
  return !symptom.test.empty() && symptom != runner::no_test_ran;
}

bool shows(const isolation::Observation& observation, const isolation::Symptom& symptom) {
  return std::ranges::count(observation.symptoms, isolation::without_values(symptom), isolation::without_values) > 0;
}

store::Run strict_run(const Configuration& configuration, std::set<std::string> tests) {
  return {.configuration = configuration, .wanted = std::move(tests), .clean = true, .rebuild = true, .strict = true};
}

std::vector<const store::Run*> strict_runs_of(const runner::RunHistory& history, const Configuration& configuration,
                                              const std::string& test) {
  std::vector<const store::Run*> found;
  for (const store::Run& run : history.runs()) {
    if (run.strict && run.configuration == configuration && run.wanted->contains(test)) found.push_back(&run);
  }
  return found;
}

/// A test that fails and then passes is flaky, unless it does just that in one clean build after another.
std::optional<store::Run> run_to_check_repeats(const runner::RunHistory& history) {
  std::set<std::string> checked;
  for (const store::Run& run : history.runs()) {
    for (const store::TestResult& result : run.results) {
      if (result.flaky_signature.empty() || !checked.insert(result.name).second || result.attempts > 2) continue;
      const std::vector<const store::Run*> tries = strict_runs_of(history, run.configuration, result.name);
      const auto does_it_again = [&](const store::Run* each) { return runner::passed_on_repeat(*each, result.name); };
      if (tries.size() < runner::sightings_of_state && std::ranges::all_of(tries, does_it_again))
        return strict_run(run.configuration, {result.name});
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_verified(const runner::RunHistory& history, const isolation::Fault& fault) {
  return std::ranges::any_of(fault.observations, [&](std::size_t at) {
    const store::Run& run = history.runs()[at];
    const auto is_shown = [&](const isolation::Symptom& symptom) {
      return symptom.test == fault.symptom.test && shows(history.observations()[at], symptom);
    };
    if (!is_shown(fault.symptom)) return false;
    if (!is_about_a_test(fault.symptom)) return run.clean;
    const store::TestResult* result = run.result_of(fault.symptom.test);
    return result != nullptr && is_beyond_doubt(run, *result);
  });
}

std::vector<store::Run> runs_to_verify_tests(const runner::RunHistory& history) {
  // A message may differ in every configuration, so a test gets only a few such runs.
  constexpr std::size_t most_for_one_test = 2;
  const auto failure_in = [](const store::TestResult& result) {
    return isolation::without_values({toolchain::signature_of(result.step), result.name});
  };
  std::set<isolation::Symptom> settled;
  std::map<std::string, std::size_t> tries;
  for (const store::Run& run : history.runs()) {
    for (const std::string& test : run.strict ? *run.wanted : std::set<std::string>()) ++tries[test];
    for (const store::TestResult& result : run.results) {
      if (is_beyond_doubt(run, result)) settled.insert(failure_in(result));
    }
  }
  std::vector<store::Run> runs;
  for (const store::Run& run : history.runs()) {
    std::set<std::string> tests;
    for (const store::TestResult& result : run.results) {
      if (result.step.failed() && tries[result.name] < most_for_one_test && settled.insert(failure_in(result)).second &&
          strict_runs_of(history, run.configuration, result.name).empty())
        tests.insert(result.name);
    }
    if (!tests.empty()) runs.push_back(strict_run(run.configuration, std::move(tests)));
  }
  if (std::optional<store::Run> run = run_to_check_repeats(history)) runs.push_back(std::move(*run));
  return runs;
}

std::vector<store::Run> runs_to_verify_faults(const runner::RunHistory& history,
                                              const isolation::Conclusion& conclusion) {
  std::vector<store::Run> runs;
  for (const isolation::Fault& fault : conclusion.faults) {
    if (is_verified(history, fault)) continue;
    const std::string& test = fault.symptom.test;
    const auto shows_it = [&](std::size_t at) { return shows(history.observations()[at], fault.symptom); };
    const auto sighting = std::ranges::find_if(fault.observations, shows_it);
    if (sighting == fault.observations.end()) continue;
    const store::Run& seen = history.runs()[*sighting];
    const auto is_its_clean_run = [&](const store::Run& run) {
      return run.clean && run.configuration == seen.configuration && run.wanted == seen.wanted;
    };
    if (is_about_a_test(fault.symptom)) {
      if (strict_runs_of(history, seen.configuration, test).empty())
        runs.push_back(strict_run(seen.configuration, {test}));
    } else if (std::ranges::none_of(history.runs(), is_its_clean_run) && std::ranges::none_of(runs, is_its_clean_run)) {
      runs.push_back({.configuration = seen.configuration, .wanted = seen.wanted, .clean = true, .rebuild = true});
    }
  }
  return runs;
}

}  // namespace faultline::hunt
