#include "hunt/symptoms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "execution/signature.hpp"
#include "support/wording.hpp"

namespace faultline {

bool escapes_judgement(const isolation::Symptom& symptom) {
  return symptom == unjudged_build || symptom == no_test_ran || symptom.signature.starts_with(not_installed_mark);
}

bool is_fault_of_the_build(const isolation::Symptom& symptom) {
  return symptom.test.empty() && !escapes_judgement(symptom) && !is_rejection(symptom.signature);
}

isolation::Observation observe(const Run& run) {
  isolation::Observation observation{run.configuration};
  std::vector<isolation::Symptom>& symptoms = observation.symptoms;
  if (run.build->verdict == Verdict::unjudged || (run.listing && run.listing->verdict == Verdict::unjudged)) {
    symptoms.push_back(run.build->ending.starts_with(not_installed_mark) ? isolation::Symptom{run.build->ending}
                                                                         : unjudged_build);
  } else if (run.build->failed()) {
    for (std::string& signature : build_signatures(*run.build)) symptoms.push_back({std::move(signature)});
  } else if (run.listing && run.listing->failed()) {
    symptoms.push_back({std::string(listing_prefix) + test_signature(*run.listing)});
  }
  if (!symptoms.empty()) return observation;

  bool any_judged = false;
  for (const TestResult& result : run.results) {
    if (result.step.failed()) symptoms.push_back({test_signature(result.step), result.name});
    if (result.step.verdict == Verdict::unjudged) symptoms.push_back({result.step.ending, result.name, false});
    any_judged |= result.step.verdict != Verdict::unjudged;
  }
  observation.tests = run.wanted;
  if (!run.finished) {
    observation.tests.emplace();
    for (const TestResult& result : run.results) observation.tests->insert(result.name);
  }
  if (observation.tests && any_judged) observation.tests->insert(no_test_ran.test);
  if (!observation.tests && run.listing && !any_judged) symptoms.push_back(no_test_ran);
  return observation;
}

std::string outcome_of(const Run& run, const isolation::Observation& observation) {
  const auto symptom = std::ranges::find_if(observation.symptoms, &isolation::Symptom::judged);
  if (symptom == observation.symptoms.end()) {
    const std::size_t passed = std::ranges::count_if(run.results, &Step::passed, &TestResult::step);
    return passed == 0 ? "built" : "passed " + counted(passed, "test");
  }
  if (escapes_judgement(*symptom)) return symptom->signature;
  if (symptom->test.empty()) return (is_rejection(symptom->signature) ? "rejected: " : "failed: ") + symptom->signature;
  return fmt::format("failed {}: {}", symptom->test, symptom->signature);
}

}  // namespace faultline
