#include "hunt/findings/classification.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "build_systems/own_command.hpp"
#include "hunt/verifying.hpp"
#include "model/option_names.hpp"
#include "runner/observation.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

enum class FindingKind { fault, missing_constraint, unjudged };

/// The diagnostic behind a symptom of the build, in the first of the runs that has one.
const toolchain::Diagnostic* diagnostic_of(const runner::RunHistory& history, const isolation::Fault& fault) {
  for (const std::size_t at : fault.observations) {
    const std::vector<toolchain::Diagnostic>& diagnostics = history.runs()[at].build->diagnostics;
    const auto found = std::ranges::find(diagnostics, fault.symptom.signature, &toolchain::Diagnostic::signature);
    if (found != diagnostics.end()) return &*found;
  }
  return nullptr;
}

/// A refusal is a missing constraint only if the project means it for a combination of options.
bool is_deliberate(const HuntSetup& setup, const runner::RunHistory& history, const isolation::Fault& fault) {
  // A project that rejects everything is broken, or so is the way in which it is built.
  if (fault.interaction.empty() && fault.masked_by.empty()) return false;
  const auto has_defaults = [&](std::size_t at) { return history.runs()[at].configuration == setup.defaults; };
  if (std::ranges::any_of(fault.observations, has_defaults)) return false;
  const toolchain::Diagnostic* refusal = diagnostic_of(history, fault);
  const bool is_stuck =
      refusal != nullptr && refusal->kind == toolchain::Diagnostic::Kind::overridden_option && fault.confirmed &&
      fault.interaction.size() == 1 && fault.masked_by.empty() &&
      option_of(setup.project.model[fault.interaction[0].feature()].name) == option_of(refusal->symbol);
  return !is_stuck;
}

/// A check that succeeds in another configuration did not fail for want of a dependency.
bool is_found_elsewhere(const runner::RunHistory& history, const isolation::Fault& fault) {
  const toolchain::Diagnostic* lack = diagnostic_of(history, fault);
  return lack != nullptr && std::ranges::any_of(history.runs(), [&](const store::Run& run) {
           return run.facts.passed_checks.contains(lack->failed_check);
         });
}

FindingKind kind_of(const HuntSetup& setup, const runner::RunHistory& history, const isolation::Fault& fault) {
  if (fault.symptom.kind == isolation::Symptom::Kind::rejection)
    return is_deliberate(setup, history, fault) ? FindingKind::missing_constraint : FindingKind::fault;
  if (fault.symptom.kind == isolation::Symptom::Kind::missing_dependency && is_found_elsewhere(history, fault))
    return FindingKind::fault;
  return runner::escapes_judgement(fault.symptom) ? FindingKind::unjudged : FindingKind::fault;
}

std::vector<std::string> tests_of(const isolation::Fault& fault) {
  if (fault.symptom.test.empty() || fault.symptom == runner::no_test_ran) return {};
  std::set<std::string> others;
  for (const isolation::Symptom& companion : fault.companions) {
    if (companion.judged && !companion.test.empty() && companion.test != fault.symptom.test)
      others.insert(companion.test);
  }
  std::vector<std::string> tests{fault.symptom.test};
  tests.insert(tests.end(), others.begin(), others.end());
  return tests;
}

/// The build's errors in one run that are not among the fault's own.
std::set<std::string> errors_of_others(const isolation::Observation& seen, const isolation::Fault& fault) {
  std::set<isolation::Symptom> own{isolation::without_values(fault.symptom)};
  for (const isolation::Symptom& companion : fault.companions) own.insert(isolation::without_values(companion));
  std::set<std::string> others;
  bool shows_it = false;
  for (const isolation::Symptom& symptom : seen.symptoms) {
    const bool is_own = own.contains(isolation::without_values(symptom));
    shows_it |= is_own;
    if (!is_own && symptom.test.empty()) others.insert(symptom.signature);
  }
  return shows_it ? others : std::set<std::string>();
}

/// Numbers follow from what was found and not from when, so that they are the same for every seed. The first fault of
/// each cause comes before all further branches, so that the entries which people see are numbered without gaps.
std::vector<std::size_t> numbering(std::span<const isolation::Fault> faults, std::span<const FindingKind> kinds) {
  std::vector<std::size_t> order(faults.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) {
    return std::tuple(kinds[at], !faults[at].symptom.test.empty(), faults[at].interaction.size(),
                      faults[at].interaction, faults[at].symptom, at);
  });
  std::set<std::size_t> causes;
  std::vector<bool> is_branch(faults.size());
  for (const std::size_t at : order)
    is_branch[at] = kinds[at] == FindingKind::fault && !causes.insert(faults[at].cause).second;
  std::ranges::stable_sort(order, {},
                           [&](std::size_t at) { return std::pair(kinds[at], static_cast<bool>(is_branch[at])); });
  return order;
}

/// Gives the finding the build's error lines and diagnostics, without the errors that have one of these signatures.
void add_own_errors(const toolchain::Step& build, const std::set<std::string>& others, Finding& finding) {
  std::size_t done = 0;
  bool is_foreign = false;
  for (const toolchain::Diagnostic& diagnostic : build.diagnostics) {
    // A note belongs to the error before it.
    if (!diagnostic.signature.empty()) is_foreign = others.contains(diagnostic.signature);
    if (!is_foreign) finding.diagnostics.push_back(diagnostic);
    const std::size_t start = is_foreign ? build.error_lines.find(diagnostic.excerpt, done) : std::string::npos;
    if (start == std::string::npos) continue;
    finding.error_lines.append(build.error_lines, done, start - done);
    done = start + diagnostic.excerpt.size();
  }
  finding.error_lines.append(build.error_lines, done);
}

Finding describe(const runner::RunHistory& history, const isolation::Conclusion& conclusion,
                 const isolation::Fault& fault, std::size_t number) {
  // The best example is built from clean, has no other fault, and selects little.
  const auto distractions = [&](std::size_t at) {
    const store::Run& run = history.runs()[at];
    const auto is_there = [&](const isolation::Fault& other) { return run.configuration.contains(other.interaction); };
    const bool silent =
        std::ranges::count(history.observations()[at].symptoms, fault.symptom.test, &isolation::Symptom::test) == 0;
    return std::tuple(silent, std::ranges::count_if(conclusion.faults, is_there), !run.clean,
                      run.configuration.bits().count());
  };
  const std::size_t best = std::ranges::min(fault.observations, {}, distractions);
  const store::Run& example = history.runs()[best];
  std::set<Configuration> failing;
  for (const std::size_t at : fault.observations) failing.insert(history.runs()[at].configuration);

  Finding finding{.fault = fault,
                  .number = number,
                  .phase = example.build->passed() ? Phase::test : Phase::build,
                  .tests = tests_of(fault),
                  .example = example.configuration,
                  .run = example.id,
                  .failing_configurations = failing.size()};
  add_own_errors(example.listing.value_or(*example.build), errors_of_others(history.observations()[best], fault),
                 finding);
  finding.fault.confirmed &= is_verified(history, fault);
  // The same product may have had another run, for other tests.
  std::erase_if(finding.fault.observations,
                [&](std::size_t at) { return history.observations()[at].symptoms.empty(); });
  const auto result = std::ranges::find(example.results, fault.symptom.test, &store::TestResult::name);
  if (result != example.results.end()) finding.error_lines = result->step.error_lines;
  return finding;
}

std::vector<FlakyTest> flaky_tests(const runner::RunHistory& history, const isolation::Conclusion& conclusion) {
  std::map<std::string, FlakyTest> by_test;
  std::set<std::pair<std::string, Configuration>> seen;
  const auto add = [&](const std::string& test, const std::string& signature, const Configuration& configuration) {
    FlakyTest& flaky = by_test.try_emplace(test, FlakyTest{test, signature, 0, configuration}).first->second;
    if (!seen.emplace(test, configuration).second) return;
    ++flaky.configurations;
    for (const store::Run& run : history.runs()) {
      const store::TestResult* result = run.result_of(test);
      const bool has_failed = test.empty()
                                  ? run.build->failed()
                                  : result != nullptr && (result->step.failed() || !result->flaky_signature.empty());
      if (has_failed && run.configuration == configuration) flaky.runs.insert(run.id);
    }
  };
  for (const store::Run& run : history.runs()) {
    for (const store::TestResult& result : run.results) {
      if (!result.flaky_signature.empty()) add(result.name, result.flaky_signature, run.configuration);
    }
  }
  for (const isolation::FlakyConfiguration& flaky : conclusion.flaky)
    add(flaky.symptom.test, flaky.symptom.signature, flaky.configuration);
  std::vector<FlakyTest> all;
  all.reserve(by_test.size());
  for (auto& [test, flaky] : by_test) all.push_back(std::move(flaky));
  return all;
}

}  // namespace

HuntResult classify_findings(const HuntSetup& setup, const runner::RunHistory& history,
                             const isolation::Conclusion& conclusion) {
  const std::vector<isolation::Fault>& faults = conclusion.faults;
  std::vector<FindingKind> kinds;
  kinds.reserve(faults.size());
  for (const isolation::Fault& fault : faults) kinds.push_back(kind_of(setup, history, fault));
  const std::vector<std::size_t> order = numbering(faults, kinds);
  std::map<std::pair<FindingKind, std::size_t>, std::size_t> causes;

  HuntResult result{.strength = setup.options.strength,
                    .has_tests = setup.project.test.any(),
                    .built_any = history.has_built_any(),
                    .shard = setup.options.shard,
                    .runs = {history.runs().begin(), history.runs().end()},
                    .flaky = flaky_tests(history, conclusion)};
  for (std::size_t place = 0; place < order.size(); ++place) {
    const isolation::Fault& fault = faults[order[place]];
    Finding finding = describe(history, conclusion, fault, place + 1);
    for (std::size_t& masker : finding.fault.masked_by) masker = std::ranges::find(order, masker) - order.begin();
    std::ranges::sort(finding.fault.masked_by);
    const FindingKind kind = kinds[order[place]];
    finding.cause = causes.try_emplace({kind, fault.cause}, finding.number).first->second;
    if (kind == FindingKind::fault && fault.symptom.kind == isolation::Symptom::Kind::missing_dependency) {
      finding.fault.symptom.signature = diagnostic_of(history, fault)->message;
      finding.fault.symptom.kind = isolation::Symptom::Kind::failure;
    }
    (kind == FindingKind::fault      ? result.faults
     : kind == FindingKind::unjudged ? result.unjudged
                                     : result.missing_constraints)
        .push_back(std::move(finding));
  }
  std::set<Configuration> configurations;
  for (const store::Run& run : history.runs()) configurations.insert(run.configuration);
  result.configurations = configurations.size();
  return result;
}

void add_references(const HuntSetup& setup, const store::StateFolder& state, HuntResult& result) {
  const std::string state_option = setup.options.state.empty() ? "" : " --state " + shell_word(state.path().string());
  for (FlakyTest& flaky : result.flaky) flaky.log = flaky.runs.empty() ? "" : state.log(*flaky.runs.begin());
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (Finding& finding : *findings) {
      finding.log = state.log(finding.run);
      if (finding.phase == Phase::build)
        finding.command = build_systems::own_command(setup.project, finding.example, setup.defaults);
      const std::string arguments =
          fmt::format("{}{} --fault {}", shell_word(setup.project.folder.string()), state_option, finding.number);
      finding.reproduce = fmt::format("{} run {}", setup.options.program, arguments);
      if (findings == &result.faults && finding.fault.confirmed && !finding.fault.interaction.empty())
        finding.mend = fmt::format("{} mend {}", setup.options.program, arguments);
    }
  }
}

}  // namespace faultline::hunt
