#include "hunt/ordered_testing.hpp"

#include <algorithm>
#include <condition_variable>
#include <numeric>

#include "hunt/agenda.hpp"
#include "hunt/symptoms.hpp"
#include "support/parallel.hpp"

namespace faultline {
namespace {

std::size_t tests_in_all(std::span<const Run> runs) {
  std::size_t tests = shortfall_of(runs).tests;
  for (const Run& run : runs) tests += run.results.size();
  return tests;
}

bool is_worth_a_line(const Agenda::Turn& turn, const Run& run) {
  const auto failed = [](const TestResult& result) { return result.step.failed(); };
  const auto failures = std::ranges::count_if(run.results, failed);
  return turn.test == the_build || (failures == 0 ? run.finished : failures == 1 && failed(run.results.back()));
}

}  // namespace

// Source that does not parse costs only some of the order's quality, so it draws no warning in a hunt.
OrderedTesting::OrderedTesting(const Project& project, const StateFolder& state, const HuntOptions& options,
                               const History& history, Runner& runner, Allowance& allowance)
    : has_sources_(!project.source.code.empty()),
      options_(options),
      history_(history),
      runner_(runner),
      allowance_(allowance),
      catalogue_(project, state.path(), [](const Notice&) {}) {}

/// It does if only the time to a failure counts, and nothing is known yet that the order could use.
bool OrderedTesting::head_start_pays(std::span<Run* const> runs) const {
  return has_sources_ && options_.fail_fast && !options_.budget && !options_.order && !options_.skip_repeats &&
         std::ranges::none_of(runs, [](const Run* run) { return run->build.has_value(); }) &&
         std::ranges::none_of(history_.by_test, [](const auto& test) { return test.second.failures > 0; });
}

/// Reading the sources of all products takes as long as a build or two, and the first product often fails anyway. So
/// those with the most features go first, and their tests run until they have taken as long as the build.
void OrderedTesting::give_head_start(std::span<Run* const> runs) {
  std::vector<std::size_t> richest(runs.size());
  std::iota(richest.begin(), richest.end(), 0);
  std::ranges::stable_sort(richest, std::greater(),
                           [&](std::size_t at) { return runs[at]->configuration.bits().count(); });
  std::mutex reporting;
  const auto work = [&](std::size_t item, std::size_t, const std::stop_token& stop) {
    Run& run = *runs[richest[item]];
    if (!runner_.take_step(run, the_build, stop)) return;
    double seconds = 0;
    for (const std::string& test : std::vector(run.listed)) {
      if (run.finished || seconds > run.build->seconds || !runner_.take_step(run, test, stop)) break;
      seconds += run.results.back().step.seconds;
    }
    const std::scoped_lock lock(reporting);
    options_.progress.run(richest[item] + 1, outcome_of(run, observe(run)));
  };
  const std::size_t workers = std::min(options_.jobs, runs.size());
  run_in_parallel(workers, workers, allowance_.stop(), work);
}

void OrderedTesting::work_off(std::span<Run* const> runs) {
  if (head_start_pays(runs)) give_head_start(runs);
  if (!allowance_.cause()) follow_agenda(runs);
}

void OrderedTesting::follow_agenda(std::span<Run* const> runs) {
  std::vector<Run> copies;
  Sample configurations;
  for (const Run* run : runs) {
    copies.push_back(*run);
    configurations.push_back(run->configuration);
  }
  allowance_.set_whole(tests_in_all(copies));
  if (std::ranges::all_of(copies, &Run::finished)) return;
  if (!catalogue_.read(configurations, options_.jobs, allowance_.stop())) return;
  Agenda agenda(std::move(copies), catalogue_, history_, options_);

  std::mutex mutex;
  std::condition_variable_any turn_is_over;
  std::size_t tests_under_way = 0;
  std::size_t steps = 0;
  const auto advance = [&] {
    const Shortfall left = shortfall_of(agenda.runs());
    options_.progress.advance(steps, steps + std::min(left.tests + left.unbuilt, allowance_.tests_left()));
  };
  advance();
  const auto work = [&](std::size_t, std::size_t, const std::stop_token& stop) {
    for (std::unique_lock lock(mutex);; turn_is_over.notify_all()) {
      std::optional<Agenda::Turn> turn;
      turn_is_over.wait(lock, stop, [&] {
        if (allowance_.cause()) return true;
        // No product is built for a test that the budget will not reach.
        const std::size_t left = allowance_.tests_left();
        turn = agenda.take(std::max<std::size_t>(agenda.is_idle() ? 1 : 0, left - std::min(left, tests_under_way)));
        return turn || agenda.is_idle();
      });
      if (!turn) return;
      Run& run = *runs[turn->run];
      const std::size_t tests = turn->test == the_build ? 0 : 1;
      tests_under_way += tests;
      lock.unlock();
      const bool done = runner_.take_step(run, turn->test, stop);
      lock.lock();
      tests_under_way -= tests;
      agenda.complete(*turn, run);
      if (turn->test == the_build) allowance_.set_whole(tests_in_all(agenda.runs()));
      if (done && is_worth_a_line(*turn, run)) options_.progress.run(turn->run + 1, outcome_of(run, observe(run)));
      ++steps;
      advance();
      if (stop.stop_requested()) return;
    }
  };
  const std::size_t workers = std::min(options_.jobs, runs.size());
  run_in_parallel(workers, workers, allowance_.stop(), work);
  options_.progress.advance(steps, steps);
}

}  // namespace faultline
