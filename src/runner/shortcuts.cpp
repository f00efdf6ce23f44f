#include "runner/shortcuts.hpp"

#include <algorithm>
#include <map>

namespace faultline::runner {
namespace {

bool is_undisturbed(const store::TestResult& result) { return result.in_order && result.alone; }

/// Compares a run with a later one of its configuration that started from clean.
void compare_runs(const store::Run& quick, const store::Run& clean, Precautions& precautions) {
  precautions.always_clean |= !quick.clean && quick.build->passed() != clean.build->passed();
  for (const store::TestResult& result : clean.strict ? quick.results : std::vector<store::TestResult>()) {
    const store::TestResult* verified = clean.result_of(result.name);
    if (verified == nullptr || result.step.verdict != toolchain::Verdict::failed) continue;
    // Out of order, a test may fail for another reason than it does in order.
    const bool fails_otherwise =
        !result.in_order && isolation::without_values({toolchain::signature_of(result.step)}) !=
                                isolation::without_values({toolchain::signature_of(verified->step)});
    if (verified->step.failed() && !fails_otherwise) continue;
    if (is_undisturbed(result)) {
      precautions.always_clean |= !quick.clean;
    } else {
      precautions.sensitive_tests.insert(result.name);
    }
  }
}

}  // namespace

bool passed_on_repeat(const store::Run& run, const std::string& test) {
  const store::TestResult* result = run.result_of(test);
  return result != nullptr && !result->flaky_signature.empty() && result->attempts == 2;
}

Precautions precautions_for(const RunHistory& history, Precautions known) {
  std::map<Configuration, std::vector<const store::Run*>> earlier;
  std::map<std::pair<Configuration, std::string>, std::size_t> sightings;
  for (const store::Run& run : history.runs()) {
    std::vector<const store::Run*>& same = earlier[run.configuration];
    if (run.clean && run.finished) {
      for (const store::Run* quick : same) compare_runs(*quick, run, known);
    }
    same.push_back(&run);
    for (const std::string& test : run.strict ? *run.wanted : std::set<std::string>()) {
      if (passed_on_repeat(run, test) && ++sightings[{run.configuration, test}] == sightings_of_state)
        known.stateful_tests.insert(test);
    }
  }
  return known;
}

bool is_tainted(const store::Run& run, const Precautions& precautions) {
  if (precautions.always_clean && !run.clean) return true;
  return std::ranges::any_of(run.results, [&](const store::TestResult& result) {
    const bool was_disturbed = result.step.verdict == toolchain::Verdict::failed && !is_undisturbed(result);
    const bool may_have_found_state = result.attempts > 1 || !run.clean || !result.in_order;
    return (was_disturbed && precautions.sensitive_tests.contains(result.name)) ||
           (may_have_found_state && precautions.stateful_tests.contains(result.name));
  });
}

}  // namespace faultline::runner
