#include "runner/ordered/ordered_dispatcher.hpp"

#include <algorithm>
#include <condition_variable>
#include <numeric>

#include "runner/observation.hpp"
#include "runner/ordered/test_queue.hpp"
#include "support/parallel.hpp"

namespace faultline::runner {
namespace {

std::size_t tests_in_all(std::span<const store::Run> runs) {
  std::size_t tests = shortfall_of(runs).tests;
  for (const store::Run& run : runs) tests += run.results.size();
  return tests;
}

bool is_worth_a_line(const TestQueue::Turn& turn, const store::Run& run) {
  const auto failed = [](const store::TestResult& result) { return result.step.failed(); };
  const auto failures = std::ranges::count_if(run.results, failed);
  return turn.test == store::the_build || (failures == 0 ? run.finished : failures == 1 && failed(run.results.back()));
}

}  // namespace

// Source that does not parse costs only some of the order's quality, so it draws no warning in a hunt.
OrderedDispatcher::OrderedDispatcher(const project::Project& project, const store::StateFolder& state,
                                     const RunOptions& options, const store::TrackRecords& records, Runner& runner,
                                     Budget& budget)
    : has_sources_(!project.source.code.empty()),
      options_(options),
      records_(records),
      runner_(runner),
      budget_(budget),
      catalogue_(project, state.path(), [](const Notice&) {}) {}

/// It does if only the time to a failure counts, and nothing is known yet that the order could use.
bool OrderedDispatcher::head_start_pays(std::span<store::Run* const> runs) const {
  return has_sources_ && options_.fail_fast && !options_.budget && !options_.order && !options_.skip_repeats &&
         std::ranges::none_of(runs, [](const store::Run* run) { return run->build.has_value(); }) &&
         std::ranges::none_of(records_.by_test, [](const auto& test) { return test.second.failures > 0; });
}

/// Reading the sources of all products takes as long as a build or two, and the first product often fails anyway. So
/// those with the most features go first, and their tests run until they have taken as long as the build.
void OrderedDispatcher::give_head_start(std::span<store::Run* const> runs) {
  std::vector<std::size_t> richest(runs.size());
  std::iota(richest.begin(), richest.end(), 0);
  std::ranges::stable_sort(richest, std::greater(),
                           [&](std::size_t at) { return runs[at]->configuration.bits().count(); });
  std::mutex reporting;
  const auto work = [&](std::size_t item, std::size_t, const std::stop_token& stop) {
    store::Run& run = *runs[richest[item]];
    if (!runner_.take_step(run, store::the_build, stop)) return;
    double seconds = 0;
    for (const std::string& test : std::vector(run.listed)) {
      if (run.finished || seconds > run.build->seconds || !runner_.take_step(run, test, stop)) break;
      seconds += run.results.back().step.seconds;
    }
    const std::scoped_lock lock(reporting);
    options_.progress.run(run.id, outcome_of(run));
  };
  const std::size_t workers = std::min(options_.jobs, runs.size());
  run_in_parallel(workers, workers, budget_.stop(), work);
}

void OrderedDispatcher::run(std::span<store::Run* const> runs) {
  if (head_start_pays(runs)) give_head_start(runs);
  if (!budget_.cause()) follow_queue(runs);
}

void OrderedDispatcher::follow_queue(std::span<store::Run* const> runs) {
  std::vector<store::Run> copies;
  Sample configurations;
  for (const store::Run* run : runs) {
    copies.push_back(*run);
    configurations.push_back(run->configuration);
  }
  budget_.set_whole(tests_in_all(copies));
  if (std::ranges::all_of(copies, &store::Run::finished)) return;
  if (!catalogue_.read(configurations, options_.jobs, budget_.stop())) return;
  TestQueue queue(std::move(copies), catalogue_, records_, options_);

  std::mutex mutex;
  std::condition_variable_any turn_is_over;
  std::size_t tests_under_way = 0;
  std::size_t steps = 0;
  const auto advance = [&] {
    const Shortfall left = shortfall_of(queue.runs());
    options_.progress.advance(steps, steps + std::min(left.tests + left.unbuilt, budget_.tests_left()));
  };
  advance();
  const auto work = [&](std::size_t, std::size_t, const std::stop_token& stop) {
    for (std::unique_lock lock(mutex);; turn_is_over.notify_all()) {
      std::optional<TestQueue::Turn> turn;
      turn_is_over.wait(lock, stop, [&] {
        if (budget_.cause()) return true;
        // No product is built for a test that the budget will not reach.
        const std::size_t left = budget_.tests_left();
        turn = queue.take(std::max<std::size_t>(queue.is_idle() ? 1 : 0, left - std::min(left, tests_under_way)));
        return turn || queue.is_idle();
      });
      if (!turn) return;
      store::Run& run = *runs[turn->run];
      const std::size_t tests = turn->test == store::the_build ? 0 : 1;
      tests_under_way += tests;
      lock.unlock();
      const bool done = runner_.take_step(run, turn->test, stop);
      lock.lock();
      tests_under_way -= tests;
      queue.complete(*turn, run);
      if (turn->test == store::the_build) budget_.set_whole(tests_in_all(queue.runs()));
      if (done && is_worth_a_line(*turn, run)) options_.progress.run(run.id, outcome_of(run));
      ++steps;
      advance();
      if (stop.stop_requested()) return;
    }
  };
  const std::size_t workers = std::min(options_.jobs, runs.size());
  run_in_parallel(workers, workers, budget_.stop(), work);
  options_.progress.advance(steps, steps);
}

}  // namespace faultline::runner
