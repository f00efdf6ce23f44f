#include "runner/ordered/test_queue.hpp"

#include <algorithm>

namespace faultline::runner {

TestQueue::TestQueue(std::vector<store::Run> runs, TestCatalogue& catalogue, const store::TrackRecords& records,
                     const RunOptions& options)
    : runs_(std::move(runs)), catalogue_(catalogue), records_(records), options_(options), states_(runs_.size()) {
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    states_[run].due.insert(runs_[run].listed.begin(), runs_[run].listed.end());
    for (const store::TestResult& result : runs_[run].results) note_result(run, result);
  }
}

std::optional<TestQueue::Identity> TestQueue::identity_of(std::size_t run, const std::string& test) {
  const auto source = catalogue_.source(runs_[run].configuration, test);
  if (!source || !source->as_compiled) return std::nullopt;
  return Identity(source->fingerprint, test);
}

void TestQueue::note_result(std::size_t run, const store::TestResult& result) {
  states_[run].due.erase(result.name);
  costs_have_changed_ |= timed_.insert(result.name).second;
  const std::optional<Identity> identity = identity_of(run, result.name);
  if (identity && result.step.passed() && result.flaky_signature.empty()) passed_.insert(*identity);
}

bool TestQueue::is_needless(const Turn& turn) {
  const store::Run& run = runs_[turn.run];
  if (run.finished) return true;
  if (!run.listing) return false;
  if (!states_[turn.run].due.contains(turn.test)) return true;
  const std::optional<Identity> identity = identity_of(turn.run, turn.test);
  return options_.skip_repeats && identity && passed_.contains(*identity) && turn.run != run_to_judge_whole();
}

bool TestQueue::can_afford_to_reorder() const {
  constexpr std::chrono::milliseconds unnoticed(200);
  return spent_ordering_ < unnoticed + (Clock::now() - start_) / 20;
}

/// A hunt in which no configuration is judged whole decides nothing, so the first that builds skips no repeat.
std::optional<std::size_t> TestQueue::run_to_judge_whole() const {
  const auto is_whole = [](const store::Run& run) { return run.finished && run.build->passed(); };
  if (std::ranges::any_of(runs_, is_whole)) return std::nullopt;
  return std::ranges::find(runs_, false, &store::Run::finished) - runs_.begin();
}

/// Where tests may be left out, that one goes ahead of the others, unless the user has chosen an order.
std::optional<std::size_t> TestQueue::run_to_finish_first() const {
  if ((!options_.budget && !options_.skip_repeats) || options_.order || options_.fail_fast) return std::nullopt;
  return run_to_judge_whole();
}

void TestQueue::reorder() {
  const Clock::time_point start = Clock::now();
  const reduction::OrderMethod method = options_.order.value_or(reduction::OrderMethod::search);
  const reduction::Suites suites = forecast_suites(runs_, catalogue_, records_, method);
  turns_.clear();
  for (RunState& state : states_) state.ordered.clear();
  for (const reduction::ScheduledTest& scheduled :
       reduction::order_tests(suites, {.method = method, .seed = options_.seed})) {
    const reduction::TestEntry& entry = suites.entries[scheduled.entry];
    turns_.push_back({entry.product, entry.test});
    states_[entry.product].ordered.insert(entry.test);
  }
  if (const std::optional<std::size_t> first = run_to_finish_first())
    turns_.sort([&](const Turn& a, const Turn& b) { return a.run == *first && b.run != *first; });
  tests_are_missing_ = costs_have_changed_ = false;
  spent_ordering_ += Clock::now() - start;
}

std::optional<TestQueue::Turn> TestQueue::take(std::size_t horizon) {
  const bool costs_matter = options_.order.value_or(reduction::OrderMethod::search) == reduction::OrderMethod::search;
  if (tests_are_missing_ || (costs_matter && costs_have_changed_ && can_afford_to_reorder())) reorder();
  // A product was built because a test of it was due, whatever the order has become since.
  for (const std::size_t run : std::exchange(just_built_, {})) {
    const auto first =
        std::ranges::find_if(turns_, [&](const Turn& turn) { return turn.run == run && !is_needless(turn); });
    if (first != turns_.end()) turns_.splice(turns_.begin(), turns_, first);
  }
  for (auto turn = turns_.begin(); turn != turns_.end() && horizon > 0;) {
    if (is_needless(*turn)) {
      turn = turns_.erase(turn);
    } else if (std::exchange(states_[turn->run].busy, true)) {
      ++turn;
      --horizon;
    } else if (!runs_[turn->run].listing) {
      return Turn{turn->run, store::the_build};
    } else {
      states_[turn->run].due.erase(turn->test);
      return *turn;
    }
  }
  return std::nullopt;
}

void TestQueue::complete(const Turn& turn, const store::Run& run) {
  RunState& state = states_[turn.run];
  state.busy = false;
  runs_[turn.run] = run;
  if (turn.test == store::the_build) {
    state.due.insert(run.listed.begin(), run.listed.end());
    tests_are_missing_ |= !std::ranges::includes(state.ordered, state.due);
    tests_are_missing_ |= run.finished && run_to_finish_first();
    costs_have_changed_ = true;
    just_built_.insert(turn.run);
  } else if (!run.results.empty()) {
    note_result(turn.run, run.results.back());
  }
}

bool TestQueue::is_idle() const { return std::ranges::none_of(states_, &RunState::busy); }

}  // namespace faultline::runner
