#include "hunt/isolating.hpp"

#include <algorithm>

#include "hunt/symptoms.hpp"

namespace faultline {
namespace {

/// Isolation needs only the tests concerned. But where a build is slow and the whole suite costs a fraction of it,
/// running the rest saves the builds that would later be needed to test the same interactions.
bool suite_is_cheap(std::span<const Run> runs) {
  constexpr double slow_build = 3;
  double build = 0;
  double suite = 0;
  for (const Run& run : runs) {
    double seconds = 0;
    for (const TestResult& result : run.results) seconds += result.step.seconds;
    build = std::max(build, run.build->seconds);
    suite = std::max(suite, seconds);
  }
  return build >= slow_build && 5 * suite <= build;
}

bool was_seen_from_clean(const Campaign& campaign, const isolation::Fault& fault) {
  return std::ranges::any_of(fault.observations, [&](std::size_t at) { return campaign.runs()[at].clean; });
}

std::vector<Run> runs_for(const Campaign& campaign, isolation::Strategy& strategy,
                          std::vector<isolation::Request> requests) {
  // A test that is expected to fail anyway can be the fault's confirmation from clean.
  std::vector<isolation::Fault> only_warm;
  if (reuses_build_trees(campaign.project()) && std::ranges::any_of(requests, &isolation::Request::likely_to_fail)) {
    only_warm = strategy.conclude(campaign.observations()).faults;
    std::erase_if(only_warm, [&](const isolation::Fault& fault) { return was_seen_from_clean(campaign, fault); });
  }
  const bool whole_suite_wanted = suite_is_cheap(campaign.runs());
  std::vector<Run> runs;
  for (isolation::Request& request : requests) {
    const auto shows = [&](const isolation::Fault& fault) { return request.configuration.contains(fault.interaction); };
    const bool confirms = request.likely_to_fail && std::erase_if(only_warm, shows) > 0;
    Run& run =
        runs.emplace_back(Run{.configuration = std::move(request.configuration), .clean = request.repeat || confirms});
    run.rebuild = request.repeat && request.tests.empty();
    if (!whole_suite_wanted && !request.tests.contains(no_test_ran.test)) run.wanted = std::move(request.tests);
  }
  return runs;
}

std::vector<Run> confirmations_from_clean(const Campaign& campaign, const isolation::Conclusion& conclusion) {
  std::vector<Run> runs;
  for (const isolation::Fault& fault : conclusion.faults) {
    if (was_seen_from_clean(campaign, fault)) continue;
    const Run& warm = campaign.runs()[fault.observations.front()];
    if (std::ranges::count(runs, warm.configuration, &Run::configuration) > 0) continue;
    runs.push_back({.configuration = warm.configuration, .wanted = warm.wanted, .clean = true, .rebuild = true});
  }
  return runs;
}

}  // namespace

isolation::Conclusion isolate_failures(Campaign& campaign, isolation::Strategy& strategy) {
  for (bool announced = false;; announced = true) {
    std::vector<Run> runs =
        runs_for(campaign, strategy, strategy.plan(campaign.observations(), campaign.options().jobs));
    if (runs.empty()) {
      isolation::Conclusion conclusion = strategy.conclude(campaign.observations());
      runs = confirmations_from_clean(campaign, conclusion);
      if (runs.empty()) return conclusion;
    }
    if (!announced) campaign.options().progress.stage("Isolating the failures");
    campaign.carry_out(std::move(runs));
  }
}

}  // namespace faultline
