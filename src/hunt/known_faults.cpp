#include "hunt/known_faults.hpp"

#include <fmt/format.h>

#include "model/notation.hpp"
#include "model/validity.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

/// Each note is named by a product's selected features, and holds the tests that failed there.
constexpr const char* known_faults_topic = "known faults";

}  // namespace

void remember_known_faults(Campaign& campaign, const HuntResult& result) {
  Store::Notes known = result.complete ? Store::Notes() : campaign.store().notes(known_faults_topic);
  for (const Finding& finding : result.faults) {
    const std::vector<std::string> selected = selected_names(campaign.project().model, finding.example);
    std::string& tests = known[fmt::to_string(fmt::join(selected, "\n"))];
    const std::string& test = finding.fault.symptom.test;
    if (!test.empty() && std::ranges::count(split_lines(tests), test) == 0) tests += test + '\n';
  }
  campaign.store().set_notes(known_faults_topic, known);
}

void try_known_faults(Campaign& campaign) {
  if (campaign.options().fresh) return;
  const FeatureModel& model = campaign.project().model;
  const Shard shard = campaign.options().shard.value_or(Shard());
  std::vector<Run> runs;
  std::size_t dealt = 0;
  for (const auto& [selected, tests] : campaign.store().notes(known_faults_topic)) {
    if (dealt++ % shard.count != shard.number - 1) continue;
    Run run{.configuration = Configuration(model.size())};
    for (const std::string_view name : split_lines(selected)) {
      if (const auto feature = model.find(name)) run.configuration.set({*feature, true});
    }
    // Whole suites spare the sample some builds, but could use up a budget.
    if (campaign.orders_tests()) {
      run.wanted.emplace();
      for (const std::string_view test : split_lines(tests)) run.wanted->emplace(test);
    }
    const bool tried = std::ranges::count(campaign.runs(), run.configuration, &Run::configuration) > 0;
    if (!tried && !find_violation(model, run.configuration)) runs.push_back(std::move(run));
  }
  if (runs.empty()) return;
  campaign.options().progress.stage(
      fmt::format("Trying the known faults in {}", counted(runs.size(), "configuration")));
  campaign.carry_out(std::move(runs));
}

}  // namespace faultline
