#include "hunt/isolating.hpp"

#include <algorithm>

#include "hunt/verifying.hpp"
#include "runner/observation.hpp"

namespace faultline::hunt {
namespace {

/// Isolation needs only the tests concerned. But where a build is slow and the whole suite costs a fraction of it,
/// running the rest saves the builds that would later be needed to test the same interactions.
bool suite_is_cheap(std::span<const store::Run> runs) {
  constexpr double slow_build = 3;
  double build = 0;
  double suite = 0;
  for (const store::Run& run : runs) {
    double seconds = 0;
    for (const store::TestResult& result : run.results) seconds += result.step.seconds;
    build = std::max(build, run.build->seconds);
    suite = std::max(suite, seconds);
  }
  return build >= slow_build && 5 * suite <= build;
}

/// Once that has passed, and no build has disagreed, further repeats are about the tests and may use kept objects.
bool has_built_from_clean(const runner::RunHistory& history, const Configuration& product) {
  bool from_clean = false;
  for (const store::Run& run : history.runs()) {
    if (run.configuration != product) continue;
    if (!run.build->passed()) return false;
    from_clean |= run.clean && run.rebuild;
  }
  return from_clean;
}

}  // namespace

std::vector<store::Run> isolation_runs(const HuntSetup& setup, const runner::RunHistory& history,
                                       isolation::Strategy& strategy, bool trees_are_reused) {
  std::vector<isolation::Request> requests = strategy.plan(history.observations(), setup.options.jobs);
  // A build that is expected to fail anyway can be the fault's verification from clean.
  std::vector<isolation::Fault> only_warm;
  if (trees_are_reused && std::ranges::any_of(requests, &isolation::Request::likely_to_fail)) {
    only_warm = strategy.conclude(history.observations()).faults;
    std::erase_if(only_warm, [&](const isolation::Fault& fault) { return is_verified(history, fault); });
  }
  const bool whole_suite_wanted = suite_is_cheap(history.runs());
  std::vector<store::Run> runs;
  for (isolation::Request& request : requests) {
    const auto shows = [&](const isolation::Fault& fault) { return request.configuration.contains(fault.interaction); };
    const bool verifies = request.likely_to_fail && std::erase_if(only_warm, shows) > 0;
    const bool clean = verifies || (request.repeat && !has_built_from_clean(history, request.configuration));
    store::Run& run = runs.emplace_back(store::Run{.configuration = std::move(request.configuration), .clean = clean});
    run.rebuild = request.repeat;
    if (!whole_suite_wanted && !request.tests.contains(runner::no_test_ran.test)) run.wanted = std::move(request.tests);
  }
  return runs;
}

bool is_too_much_for_a_scan(std::span<const store::Run> runs, std::size_t first) {
  constexpr std::size_t many_builds = 12;
  constexpr double much_time = 120;
  double seconds = 0;
  for (const store::Run& run : runs.subspan(first)) seconds += run.build->seconds;
  return runs.size() - first >= many_builds && seconds >= much_time;
}

}  // namespace faultline::hunt
