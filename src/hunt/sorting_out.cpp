#include "hunt/sorting_out.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "execution/signature.hpp"
#include "hunt/symptoms.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

enum class Kind { fault, missing_constraint, unjudged };

Kind kind_of(const isolation::Fault& fault) {
  if (escapes_judgement(fault.symptom)) return Kind::unjudged;
  // A project that rejects everything lacks no constraint: it is broken, or so is the way in which it is built.
  const bool everywhere = fault.interaction.empty() && fault.masked_by.empty();
  return fault.symptom.test.empty() && is_rejection(fault.symptom.signature) && !everywhere ? Kind::missing_constraint
                                                                                            : Kind::fault;
}

/// The tests that fail only where the fault is, and are no other fault's own.
std::vector<std::string> tests_of(const Campaign& campaign, const isolation::Fault& fault) {
  if (fault.symptom.test.empty() || fault.symptom == no_test_ran) return {};
  std::set<isolation::Symptom> symptoms;
  std::set<isolation::Symptom> elsewhere;
  for (std::size_t at = 0; at < campaign.observations().size(); ++at) {
    const isolation::Observation& seen = campaign.observations()[at];
    const bool looked = !seen.tests || seen.tests->contains(fault.symptom.test);
    if (std::ranges::count(fault.observations, at) > 0) {
      symptoms.insert(seen.symptoms.begin(), seen.symptoms.end());
    } else if (looked && std::ranges::count(seen.symptoms, fault.symptom.test, &isolation::Symptom::test) == 0) {
      elsewhere.insert(seen.symptoms.begin(), seen.symptoms.end());
    }
  }
  std::vector<std::string> tests{fault.symptom.test};
  for (const isolation::Symptom& symptom : symptoms) {
    if (symptom.judged && !elsewhere.contains(symptom) && std::ranges::count(tests, symptom.test) == 0)
      tests.push_back(symptom.test);
  }
  return tests;
}

/// The build's errors that also come without the fault, and so belong to others.
std::set<std::string> errors_of_others(const Campaign& campaign, const isolation::Fault& fault) {
  std::set<std::string> others;
  for (const isolation::Observation& seen : campaign.observations()) {
    const auto is_own = [&](const isolation::Symptom& each) {
      return isolation::without_values(each) == isolation::without_values(fault.symptom);
    };
    if (std::ranges::any_of(seen.symptoms, is_own) || seen.configuration.contains(fault.interaction)) continue;
    for (const isolation::Symptom& symptom : seen.symptoms) {
      if (symptom.test.empty()) others.insert(symptom.signature);
    }
  }
  return others;
}

/// Our name if the PATH leads to us, and else our path.
std::string this_program() {
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  const std::string found = process::run_process({.arguments = process::shell_command("command -v faultline")}).output;
  std::error_code missing;
  return std::filesystem::equivalent(trim(found), self, missing) ? "faultline" : shell_word(self.string());
}

std::string reproduce_command(const Campaign& campaign, std::size_t number) {
  const std::string state =
      campaign.options().state.empty() ? "" : " --state " + shell_word(campaign.state().path().string());
  static const std::string program = this_program();
  return fmt::format("{} run {}{} --fault {}", program, shell_word(campaign.project().folder.string()), state, number);
}

Finding describe(const Campaign& campaign, const isolation::Conclusion& conclusion, const isolation::Fault& fault,
                 std::size_t number) {
  // The best example is built from clean, has no other fault, and selects little.
  const auto distractions = [&](std::size_t at) {
    const Run& run = campaign.runs()[at];
    const auto is_there = [&](const isolation::Fault& other) { return run.configuration.contains(other.interaction); };
    const bool silent =
        std::ranges::count(campaign.observations()[at].symptoms, fault.symptom.test, &isolation::Symptom::test) == 0;
    return std::tuple(silent, std::ranges::count_if(conclusion.faults, is_there), !run.clean,
                      run.configuration.bits().count());
  };
  const Run& example = campaign.runs()[std::ranges::min(fault.observations, {}, distractions)];
  std::set<Configuration> failing;
  for (const std::size_t at : fault.observations) failing.insert(campaign.runs()[at].configuration);

  Finding finding{.fault = fault,
                  .number = number,
                  .phase = example.build->passed() ? Phase::test : Phase::build,
                  .tests = tests_of(campaign, fault),
                  .example = example.configuration,
                  .log = campaign.state().log(example.id),
                  .error_lines = example.listing
                                     ? example.listing->output
                                     : without_errors(example.build->output, errors_of_others(campaign, fault)),
                  .reproduce = reproduce_command(campaign, number),
                  .failing_configurations = failing.size()};
  // The same product may have had another run, for other tests.
  std::erase_if(finding.fault.observations,
                [&](std::size_t at) { return campaign.observations()[at].symptoms.empty(); });
  const auto result = std::ranges::find(example.results, fault.symptom.test, &TestResult::name);
  if (result != example.results.end()) finding.error_lines = result->step.output;
  return finding;
}

std::vector<FlakyTest> flaky_tests(const Campaign& campaign, const isolation::Conclusion& conclusion) {
  std::map<std::string, FlakyTest> by_test;
  std::set<std::pair<std::string, Configuration>> seen;
  const auto add = [&](const std::string& test, const std::string& signature, const Configuration& configuration) {
    FlakyTest& flaky = by_test.try_emplace(test, FlakyTest{test, signature, 0, configuration}).first->second;
    if (seen.emplace(test, configuration).second) ++flaky.configurations;
  };
  for (const Run& run : campaign.runs()) {
    for (const TestResult& result : run.results) {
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

HuntResult sort_out(const Campaign& campaign, const isolation::Conclusion& conclusion) {
  // Numbers follow from what was found and not from when, so that they are the same for every seed.
  const std::vector<isolation::Fault>& faults = conclusion.faults;
  std::vector<std::size_t> order(faults.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) {
    return std::tuple(kind_of(faults[at]), !faults[at].symptom.test.empty(), faults[at].interaction.size(),
                      faults[at].interaction, at);
  });

  HuntResult result{.strength = campaign.options().strength,
                    .builds = campaign.runner().builds(),
                    .tests_run = campaign.runner().tests_run(),
                    .has_tests = campaign.project().test.any(),
                    .shard = campaign.options().shard,
                    .runs = {campaign.runs().begin(), campaign.runs().end()},
                    .flaky = flaky_tests(campaign, conclusion)};
  for (std::size_t place = 0; place < order.size(); ++place) {
    const isolation::Fault& fault = faults[order[place]];
    Finding finding = describe(campaign, conclusion, fault, place + 1);
    for (std::size_t& masker : finding.fault.masked_by) masker = std::ranges::find(order, masker) - order.begin();
    std::ranges::sort(finding.fault.masked_by);
    const Kind kind = kind_of(fault);
    (kind == Kind::fault      ? result.faults
     : kind == Kind::unjudged ? result.unjudged
                              : result.missing_constraints)
        .push_back(std::move(finding));
  }
  std::set<Configuration> configurations;
  for (const Run& run : campaign.runs()) configurations.insert(run.configuration);
  result.configurations = configurations.size();
  return result;
}

}  // namespace faultline
