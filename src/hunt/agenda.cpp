#include "hunt/agenda.hpp"

#include <algorithm>

namespace faultline {

Agenda::Agenda(std::vector<Run> runs, TestCatalogue& catalogue, const History& history, const HuntOptions& options)
    : runs_(std::move(runs)), catalogue_(catalogue), history_(history), options_(options), standings_(runs_.size()) {
  for (std::size_t run = 0; run < runs_.size(); ++run) {
    standings_[run].due.insert(runs_[run].listed.begin(), runs_[run].listed.end());
    for (const TestResult& result : runs_[run].results) note_result(run, result);
  }
}

std::optional<Agenda::Identity> Agenda::identity_of(std::size_t run, const std::string& test) {
  const auto source = catalogue_.source(runs_[run].configuration, test);
  if (!source || !source->as_compiled) return std::nullopt;
  return Identity(source->fingerprint, test);
}

void Agenda::note_result(std::size_t run, const TestResult& result) {
  standings_[run].due.erase(result.name);
  costs_have_changed_ |= timed_.insert(result.name).second;
  const std::optional<Identity> identity = identity_of(run, result.name);
  if (identity && result.step.passed() && result.flaky_signature.empty()) passed_.insert(*identity);
}

bool Agenda::is_needless(const Turn& turn) {
  const Run& run = runs_[turn.run];
  if (run.finished) return true;
  if (!run.listing) return false;
  if (!standings_[turn.run].due.contains(turn.test)) return true;
  const std::optional<Identity> identity = identity_of(turn.run, turn.test);
  return options_.skip_repeats && identity && passed_.contains(*identity);
}

bool Agenda::can_afford_to_reorder() const {
  constexpr std::chrono::milliseconds unnoticed(200);
  return spent_ordering_ < unnoticed + (Clock::now() - start_) / 20;
}

void Agenda::reorder() {
  const Clock::time_point start = Clock::now();
  const reduction::OrderMethod method = options_.order.value_or(reduction::OrderMethod::search);
  const reduction::Suites suites = forecast_suites(runs_, catalogue_, history_, method);
  turns_.clear();
  for (Standing& standing : standings_) standing.ordered.clear();
  for (const reduction::ScheduledTest& scheduled :
       reduction::order_tests(suites, {.method = method, .seed = options_.seed})) {
    const reduction::TestEntry& entry = suites.entries[scheduled.entry];
    turns_.push_back({entry.product, entry.test});
    standings_[entry.product].ordered.insert(entry.test);
  }
  tests_are_missing_ = costs_have_changed_ = false;
  spent_ordering_ += Clock::now() - start;
}

std::optional<Agenda::Turn> Agenda::take(std::size_t horizon) {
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
    } else if (std::exchange(standings_[turn->run].busy, true)) {
      ++turn;
      --horizon;
    } else if (!runs_[turn->run].listing) {
      return Turn{turn->run, the_build};
    } else {
      standings_[turn->run].due.erase(turn->test);
      return *turn;
    }
  }
  return std::nullopt;
}

void Agenda::complete(const Turn& turn, const Run& run) {
  Standing& standing = standings_[turn.run];
  standing.busy = false;
  runs_[turn.run] = run;
  if (turn.test == the_build) {
    standing.due.insert(run.listed.begin(), run.listed.end());
    tests_are_missing_ |= !std::ranges::includes(standing.ordered, standing.due);
    costs_have_changed_ = true;
    just_built_.insert(turn.run);
  } else if (!run.results.empty()) {
    note_result(turn.run, run.results.back());
  }
}

bool Agenda::is_idle() const { return std::ranges::none_of(standings_, &Standing::busy); }

}  // namespace faultline
