#include "hunt/sample/known_faults.hpp"

#include <fmt/format.h>

#include "model/notation.hpp"
#include "model/validity.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {

store::Store::Notes known_faults_after(const FeatureModel& model, const HuntResult& result, store::Store::Notes known) {
  if (result.complete && !result.is_scan && !result.changes) known.clear();
  for (const Finding& finding : result.faults) {
    const std::vector<std::string> selected = selected_names(model, finding.example);
    std::string& tests = known[fmt::to_string(fmt::join(selected, "\n"))];
    const std::string& test = finding.fault.symptom.test;
    if (!test.empty() && std::ranges::count(split_lines(tests), test) == 0) tests += test + '\n';
  }
  return known;
}

std::vector<store::Run> known_fault_runs(const HuntSetup& setup, const runner::RunHistory& history,
                                         const store::Store::Notes& known) {
  if (setup.options.fresh) return {};
  const FeatureModel& model = setup.project.model;
  const Shard shard = setup.options.shard.value_or(Shard());
  std::vector<store::Run> runs;
  std::size_t dealt = 0;
  for (const auto& [selected, tests] : known) {
    if (dealt++ % shard.count != shard.number - 1) continue;
    store::Run run{.configuration = Configuration(model.size())};
    for (const std::string_view name : split_lines(selected)) {
      if (const auto feature = model.find(name)) run.configuration.set({*feature, true});
    }
    // Whole suites spare the sample some builds, but could use up a budget.
    if (setup.options.orders_tests() && setup.project.test.any()) {
      run.wanted.emplace();
      for (const std::string_view test : split_lines(tests)) run.wanted->emplace(test);
    }
    const bool tried = std::ranges::count(history.runs(), run.configuration, &store::Run::configuration) > 0;
    if (!tried && !find_violation(model, run.configuration)) runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace faultline::hunt
