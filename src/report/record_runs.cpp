#include "report/record_runs.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "report/outcome.hpp"
#include "runner/observation.hpp"

namespace faultline::report {
namespace {

/// Four features to a hexadecimal digit, the first in its lowest bit.
std::string packed(const Configuration& configuration) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (std::size_t at = 0; at < configuration.size(); at += 4)
    text += digits[(configuration.bits().words()[at / Bits::word_bits] >> (at % Bits::word_bits)) % digits.size()];
  return text;
}

const char* verdict_of_run(const store::Run& run, const isolation::Observation& seen, bool has_tests) {
  const auto symptom = std::ranges::find_if(seen.symptoms, &isolation::Symptom::judged);
  if (symptom == seen.symptoms.end()) {
    if (std::ranges::any_of(run.results, [](const store::TestResult& each) { return !each.flaky_signature.empty(); }))
      return "flaky";
    if (!seen.symptoms.empty()) return "skipped";
    const bool whole = !has_tests || (run.listing && run.results.size() == run.listed.size());
    return whole ? "passed" : "partial";
  }
  const bool has_error = std::ranges::any_of(seen.symptoms, runner::is_fault_of_the_build);
  if (runner::escapes_judgement(*symptom) && !has_error) return "unjudged";
  return !symptom->test.empty() || has_error ? "failed" : "rejected";
}

struct StepTally {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t flaky = 0;
  std::size_t unjudged = 0;
  double seconds = 0;

  void add(const toolchain::Step& step) {
    ++(step.passed() ? passed : step.failed() ? failed : unjudged);
    seconds += step.seconds;
  }
};

}  // namespace

Record runs_record(const hunt::HuntResult& result) {
  Record rows = Record::array();
  for (const store::Run& run : result.runs) {
    const isolation::Observation seen = runner::observe(run);
    rows.push_back({{"id", run.id},
                    {"selected", packed(run.configuration)},
                    {"verdict", verdict_of_run(run, seen, result.has_tests)},
                    {"outcome", outcome_text(runner::outcome_of(run))}});
  }
  return rows;
}

Record tests_record(const hunt::HuntResult& result) {
  std::map<std::string, StepTally> tallies;
  for (const store::Run& run : result.runs) {
    tallies[""].add(*run.build);
    for (const store::TestResult& test : run.results) {
      StepTally& tally = tallies[test.name];
      tally.add(test.step);
      // It has passed in the end, but that was not its first answer.
      if (test.flaky_signature.empty() || !test.step.passed()) continue;
      --tally.passed;
      ++tally.flaky;
    }
  }
  Record rows = Record::array();
  for (const auto& [name, tally] : tallies) {
    rows.push_back({{"name", name},
                    {"passed", tally.passed},
                    {"failed", tally.failed},
                    {"flaky", tally.flaky},
                    {"unjudged", tally.unjudged},
                    {"seconds", tally.seconds}});
  }
  return rows;
}

Record saved_record(const hunt::HuntResult& result) {
  std::size_t not_concerned = 0;
  for (const store::Run& run : result.runs) {
    if (run.wanted)
      not_concerned += std::ranges::count_if(run.listed, [&](const auto& test) { return !run.wanted->contains(test); });
  }
  return {{"earlier", result.tests_reused},
          {"not_concerned", not_concerned},
          {"repeats", result.shortfall.only_repeats() ? result.shortfall.tests : 0}};
}

}  // namespace faultline::report
