#include "report/outcome.hpp"

#include <fmt/core.h>

#include "runner/observation.hpp"
#include "support/wording.hpp"

namespace faultline::report {

std::string outcome_text(const runner::RunOutcome& outcome) {
  if (outcome.measured_tests) return "measured " + counted(*outcome.measured_tests, "test");
  if (!outcome.symptom) return outcome.passed_tests == 0 ? "built" : "passed " + counted(outcome.passed_tests, "test");
  const isolation::Symptom& symptom = *outcome.symptom;
  if (runner::escapes_judgement(symptom)) return symptom.signature;
  if (symptom.test.empty())
    return (symptom.kind == isolation::Symptom::Kind::rejection ? "rejected: " : "failed: ") + symptom.signature;
  return fmt::format("failed {}: {}", symptom.test, symptom.signature);
}

std::string stage_text(const runner::Stage& stage) {
  const std::string configurations = counted(stage.count, "configuration");
  switch (stage.kind) {
    case runner::Stage::Kind::inputs_changed:
      return "Changed since the last hunt: " + some_of(stage.subjects, ", ", 1);
    case runner::Stage::Kind::resuming:
      return "Resuming with the verdicts of " + counted(stage.count, "earlier run");
    case runner::Stage::Kind::finding_defaults:
      return "Asking the build system for its defaults";
    case runner::Stage::Kind::known_faults:
      return "Trying the known faults in " + configurations;
    case runner::Stage::Kind::first_build:
      return "Building a first configuration";
    case runner::Stage::Kind::surveying:
      return "Learning how the options reach the code, from dry runs of the build";
    case runner::Stage::Kind::reading:
      return fmt::format("Reading the guards of {}, and replaying what they put in doubt",
                         counted(stage.count, "unit"));
    case runner::Stage::Kind::proving:
      return "Proving the suspects in " + counted(stage.count, "build") + " from clean";
    case runner::Stage::Kind::proven:
      return fmt::format("Proven under {}: {}", stage.subjects.at(0), stage.subjects.at(1));
    case runner::Stage::Kind::first_sample:
      return "Testing a sample of " + configurations;
    case runner::Stage::Kind::further_sample:
      return "Testing a sample of " + configurations + " for what is still untested";
    case runner::Stage::Kind::shard:
      return fmt::format("Testing {} as shard {} of {}", configurations, stage.subjects.at(0), stage.subjects.at(1));
    case runner::Stage::Kind::verifying:
      return "Verifying a failure from clean";
    case runner::Stage::Kind::isolating:
      return "Isolating the failures";
    case runner::Stage::Kind::checking_effects:
      return "Checking that every option reaches the build";
    case runner::Stage::Kind::measuring:
      return "Measuring coverage in " + configurations;
    case runner::Stage::Kind::experimenting:
      return "Trying small changes to the failing code, in a copy";
    case runner::Stage::Kind::change_sample:
      return "Trying the changes in " + configurations;
    case runner::Stage::Kind::checking_revision:
      return "Looking for the same faults in " + stage.subjects.at(0);
    case runner::Stage::Kind::remark:
      break;
  }
  return stage.subjects.at(0);
}

}  // namespace faultline::report
