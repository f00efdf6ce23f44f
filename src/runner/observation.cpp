#include "runner/observation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace faultline::runner {
namespace {

std::vector<isolation::Symptom> symptoms_before_the_tests(const store::Run& run) {
  if (run.build->skip == toolchain::Skip::status_125 ||
      (run.listing && run.listing->verdict == toolchain::Verdict::unjudged))
    return {
        {.signature = "the build cannot be judged (exit status 125)", .kind = isolation::Symptom::Kind::not_judged}};
  std::vector<isolation::Symptom> symptoms;
  for (const toolchain::Diagnostic* failure : toolchain::failures_of(*run.build))
    symptoms.push_back(symptom_of(*failure));
  if (run.listing && run.listing->failed())
    symptoms.push_back({"listing the tests: " + toolchain::signature_of(*run.listing)});
  return symptoms;
}

void add_actions(const store::Run& run, isolation::Observation& observation) {
  std::map<std::string_view, std::size_t> positions;
  for (std::size_t at = 0; at < observation.symptoms.size(); ++at) positions[observation.symptoms[at].signature] = at;
  for (const auto& [action, signatures] : run.facts.actions) {
    std::vector<std::size_t>& printed = observation.checked.actions[action];
    for (const std::string& signature : signatures) {
      if (positions.contains(signature)) printed.push_back(positions.at(signature));
    }
  }
}

}  // namespace

bool escapes_judgement(const isolation::Symptom& symptom) {
  return symptom.kind != isolation::Symptom::Kind::failure && symptom.kind != isolation::Symptom::Kind::rejection;
}

bool is_fault_of_the_build(const isolation::Symptom& symptom) {
  return symptom.test.empty() && symptom.kind == isolation::Symptom::Kind::failure;
}

isolation::Symptom symptom_of(const toolchain::Diagnostic& failure, const std::string& test) {
  isolation::Symptom symptom{failure.signature, test};
  if (failure.is_refusal()) symptom.kind = isolation::Symptom::Kind::rejection;
  if (failure.kind == toolchain::Diagnostic::Kind::missing_dependency) {
    symptom.kind = isolation::Symptom::Kind::missing_dependency;
  } else if (failure.is_from_linker()) {
    symptom.site = failure.signature;
  } else if (failure.place.line > 0) {
    symptom.site = fmt::format("{}:{}", failure.place.file, failure.place.line);
  }
  return symptom;
}

isolation::Observation observe(const store::Run& run) {
  isolation::Observation observation{
      run.configuration, symptoms_before_the_tests(run), {.whole_build = run.build->passed()}};
  std::vector<isolation::Symptom>& symptoms = observation.symptoms;
  isolation::TestSelection& checked = observation.checked.tests;
  if (!symptoms.empty()) {
    checked.emplace();
    add_actions(run, observation);
    return observation;
  }

  // A finished run has also shown which of the wanted tests the product lacks.
  checked = run.finished ? run.wanted : std::set<std::string>();
  if (run.listing) observation.checked.listed.emplace(run.listed.begin(), run.listed.end());
  bool any_judged = false;
  for (const store::TestResult& result : run.results) {
    if (checked) checked->insert(result.name);
    if (result.step.failed()) symptoms.push_back(symptom_of(*toolchain::failures_of(result.step).at(0), result.name));
    if (result.step.verdict == toolchain::Verdict::unjudged)
      symptoms.push_back({toolchain::ending_of(result.step), result.name, false, isolation::Symptom::Kind::not_judged});
    any_judged |= result.step.verdict != toolchain::Verdict::unjudged;
  }
  if (checked && any_judged) checked->insert(no_test_ran.test);
  if (!checked && run.listing && !any_judged) symptoms.push_back(no_test_ran);
  return observation;
}

RunOutcome outcome_of(const store::Run& run) {
  const std::vector<isolation::Symptom> symptoms = observe(run).symptoms;
  const auto first = std::ranges::find_if(symptoms, &isolation::Symptom::judged);
  return {
      first == symptoms.end() ? std::nullopt : std::optional(*first),
      static_cast<std::size_t>(std::ranges::count_if(run.results, &toolchain::Step::passed, &store::TestResult::step))};
}

}  // namespace faultline::runner
