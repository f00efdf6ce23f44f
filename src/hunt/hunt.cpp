#include "hunt/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "hunt/acceptance.hpp"
#include "hunt/isolating.hpp"
#include "hunt/known_faults.hpp"
#include "hunt/locating.hpp"
#include "hunt/measuring_cost.hpp"
#include "hunt/missing_commands.hpp"
#include "hunt/narrowing.hpp"
#include "hunt/reproduce.hpp"
#include "hunt/risk.hpp"
#include "hunt/sorting_out.hpp"
#include "hunt/untested.hpp"
#include "project/behavior_tests.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

bool has_built_any(const Campaign& campaign) {
  return std::ranges::any_of(campaign.runs(), [](const Run& run) { return run.build->passed(); });
}

/// Takes the first few rows off a large sample, and tests them. If nothing builds, the cause is best isolated first.
bool seems_to_build(Campaign& campaign, Sample& sample) {
  const std::size_t few = std::max<std::size_t>(8, campaign.options().jobs);
  if (campaign.orders_tests() || sample.size() <= 3 * few || has_built_any(campaign)) return true;
  const auto rest = sample.begin() + static_cast<std::ptrdiff_t>(few);
  campaign.test_sample({sample.begin(), rest});
  sample.erase(sample.begin(), rest);
  return has_built_any(campaign);
}

void build_and_test(Campaign& campaign, Sample sample) {
  const bool first = campaign.runs().empty();
  campaign.options().progress.stage(fmt::format("Testing a sample of {}{}", counted(sample.size(), "configuration"),
                                                first ? "" : " for what is still untested"));
  if (seems_to_build(campaign, sample)) campaign.test_sample(std::move(sample));
}

/// Faults mask each other, so after each is isolated the hunt samples again around it. Returns whether that came to
/// an end: failures that follow no pattern would otherwise go on for ever.
bool find_faults(Campaign& campaign, const Cnf& cnf, isolation::Strategy& strategy) {
  constexpr std::size_t most_fruitless_samples = 8;
  if (Sample riskiest = riskiest_products(campaign); !riskiest.empty()) build_and_test(campaign, std::move(riskiest));
  std::size_t most_faults = 0;
  for (std::size_t fruitless = 0; fruitless < most_fruitless_samples; ++fruitless) {
    refuse_missing_commands(campaign);
    const isolation::Conclusion known = isolate_failures(campaign, strategy);
    if (known.faults.size() > most_faults) fruitless = 0;
    most_faults = std::max(most_faults, known.faults.size());
    Sample sample = sample_untested(campaign, cnf, known);
    if (sample.empty()) sample = sample_spare_triples(campaign, cnf, known);
    if (sample.empty()) sample = sample_accepted_faults(campaign, cnf, known);
    if (sample.empty()) return true;
    build_and_test(campaign, std::move(sample));
  }
  return false;
}

/// Every shard draws the same sample, whatever its state holds. Isolation waits for the merge, since it gains from
/// all their verdicts and would otherwise be done once in each.
void test_share(Campaign& campaign, Shard shard) {
  const Project& project = campaign.project();
  Sample all = project.test.behavior ? project.test.behavior->products : Sample();
  std::ranges::move(first_sample(project.model, campaign.options()), std::back_inserter(all));
  Sample share = share_of(all, shard);
  for (const Run& run : campaign.runs()) {
    if (!run.wanted) std::erase(share, run.configuration);
  }
  if (!share.empty()) {
    campaign.options().progress.stage(
        fmt::format("Testing {} as shard {} of {}", counted(share.size(), "configuration"), shard.number, shard.count));
    campaign.test_sample(std::move(share));
  }
  refuse_missing_commands(campaign);
  campaign.close();
}

void find_lines(Campaign& campaign, HuntResult& result) {
  require_budget_for_spectra(campaign, result);
  audit_and_locate(campaign, result);
}

/// An interruption, a spent budget or a first failure ends a stage, and what is known by then is reported.
template <typename Stage>
void until_stopped(Campaign& campaign, Stage stage) {
  try {
    stage();
  } catch (const Stopped&) {
    refuse_missing_commands(campaign);
  }
}

}  // namespace

HuntResult hunt(const Project& project, const HuntOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const Cnf cnf = encode(project.model);
  const ReducedModel reduced(cnf);
  const auto strategy =
      isolation::make_strategy(isolation::StrategyKind::even_odds, project.model, reduced,
                               {.preferences = project.preferences, .probe_masking = false, .seed = options.seed});
  Campaign campaign(project, options);
  campaign.state().remove_reports();
  std::size_t tests_reused = 0;
  for (const Run& run : campaign.runs()) tests_reused += run.results.size();

  bool complete = false;
  until_stopped(campaign, [&] {
    campaign.resume();
    try_known_faults(campaign);
    if (options.shard) return test_share(campaign, *options.shard);
    complete = find_faults(campaign, cnf, *strategy);
  });
  HuntResult result = sort_out(campaign, strategy->conclude(campaign.observations()));
  result.complete = complete && campaign.shortfall().configurations == 0;
  result.risk = risk_covered(campaign);
  result.tests_reused = tests_reused;
  account_for_untested(campaign, cnf, result);
  apply_acceptance(project, cnf, result);
  trace_narrowing(reduced, campaign.observations(), result);

  remember_findings(campaign.store(), project.model, result);
  remember_known_faults(campaign, result);
  if (complete) until_stopped(campaign, [&] { find_lines(campaign, result); });
  result.shortfall = campaign.shortfall();

  // When nothing builds, the cure usually lies outside the project, where no change would be noticed.
  if (complete && !has_built_any(campaign)) campaign.forget();
  if (complete) campaign.close();
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  result.own_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return result;
}

}  // namespace faultline
