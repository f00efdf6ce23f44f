#include "hunt/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hunt/cluster.hpp"
#include "hunt/ordered_testing.hpp"
#include "hunt/symptoms.hpp"
#include "project/fingerprint.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

/// Also tells the user what has changed since the last hunt, because that is why everything is built again.
RunKey current_key(const Project& project, const StateFolder& state, Store& store, const HuntProgress& progress) {
  const Store::Notes before = store.notes("inputs");
  const Fingerprint now = take_fingerprint(project, state.path());
  if (before == now.inputs) return {now.build, now.test};
  if (!before.empty()) progress.stage("Changed since the last hunt: " + changed_inputs(before, now));
  store.set_notes("inputs", now.inputs);
  return {now.build, now.test};
}

}  // namespace

Campaign::Campaign(const Project& project, const HuntOptions& options)
    : project_(project),
      allowance_(options),
      options_(options),
      state_(project.folder, options.state),
      lock_(state_.claim()),
      store_(state_.store(), project.model),
      key_(current_key(project, state_, store_, options.progress)),
      history_(store_.history(options.orders_tests())),
      runner_(project, state_, store_, key_.build, history_, allowance_),
      unfinished_(store_.load(key_)),
      always_clean_(store_.notes("always clean").contains(key_.build)) {
  options_.stop = allowance_.stop();
  if (options.fresh) forget();
  for (const Run& run : unfinished_) runner_.recall(run);
  if (std::ranges::any_of(unfinished_, [this](const Run& run) { return runner_.shows_fault(run); }))
    allowance_.note_failure();
  const auto begun = std::ranges::count_if(unfinished_, [](const Run& run) { return run.build.has_value(); });
  if (begun > 0) options.progress.stage("Resuming with the verdicts of " + counted(begun, "earlier run"));
  file(&Run::finished);
  runner_.adopt_build_trees(unfinished_);
  if (options.on_slurm) cluster_ = std::make_unique<Cluster>(project, state_, key_, options_, runner_);
  if (options.orders_tests() && project.test.any())
    ordered_ = std::make_unique<OrderedTesting>(project, state_, options, history_, runner_, allowance_);
}

Campaign::~Campaign() = default;

void Campaign::plan(std::vector<Run> planned) {
  for (Run& run : planned) run.clean |= always_clean_;
  store_.plan(planned, key_);
  std::ranges::move(planned, std::back_inserter(unfinished_));
}

void Campaign::test_sample(Sample sample) {
  std::vector<Run> runs;
  for (Configuration& configuration : sample) runs.push_back({.configuration = std::move(configuration)});
  plan(std::move(runs));
  if (ordered_) work_off_in_order();
  carry_out({});
}

void Campaign::carry_out(std::vector<Run> planned) {
  plan(std::move(planned));
  do {
    work_off();
    reopen([this](const TestResult& result) { return runner_.is_doubtful(result); });
  } while (!unfinished_.empty());
  distrust_warm_trees_if_they_mislead();
}

void Campaign::work_off() {
  std::mutex reporting;
  std::size_t ended = finished_.size();
  // Where all runs start at once, as in a round of isolation, none that ends says how long the others take.
  const auto advance = [&] {
    if (unfinished_.size() > options_.jobs) options_.progress.advance(ended - finished_.size(), unfinished_.size());
  };
  advance();
  const auto report = [&](const Run& run) {
    const std::scoped_lock lock(reporting);
    options_.progress.run(++ended, outcome_of(run, observe(run)));
    advance();
  };
  if (cluster_) {
    cluster_->finish(unfinished_, report);
  } else {
    run_in_parallel(unfinished_.size(), options_.jobs, options_.stop,
                    [&](std::size_t item, std::size_t worker, const std::stop_token& stop) {
                      if (runner_.finish(unfinished_[item], worker, stop)) report(unfinished_[item]);
                    });
  }
  file(&Run::finished);
  stop_if_due();
}

void Campaign::work_off_in_order() {
  std::vector<Run*> suites;
  for (Run& run : finished_) {
    if (!run.wanted) suites.push_back(&run);
  }
  std::map<Configuration, std::int64_t> taken;
  for (Run& run : unfinished_) {
    if (!run.wanted && taken.emplace(run.configuration, run.id).second) suites.push_back(&run);
  }
  std::ranges::sort(suites, {}, &Run::id);
  ordered_->work_off(suites);
  stop_if_due();
  file([&](const Run& run) { return !run.wanted && taken.at(run.configuration) == run.id; });
}

/// What the unfinished runs have shown so far counts, but for time-outs that are now known to have come too soon.
void Campaign::stop_if_due() {
  if (!allowance_.cause()) return;
  const auto is_begun = [](const Run& run) { return run.build.has_value(); };
  file(is_begun);
  reopen([this](const TestResult& result) { return runner_.limits().was_hasty(result); });
  file(is_begun);
  throw Stopped();
}

Shortfall Campaign::shortfall() const {
  Shortfall left = shortfall_of(finished_, unfinished_);
  left.stopped_by = allowance_.cause();
  return left;
}

void Campaign::close() {
  if (shortfall().configurations == 0) runner_.remove_build_trees();
}

/// Runs keep the order in which they were planned, whichever ends first, so that a seed repeats a hunt.
template <typename Predicate>
void Campaign::file(Predicate matches) {
  std::erase_if(unfinished_, [&](Run& run) {
    if (!std::invoke(matches, run)) return false;
    const auto at = std::ranges::upper_bound(finished_, run.id, {}, &Run::id) - finished_.begin();
    observations_.insert(observations_.begin() + at, observe(run));
    finished_.insert(finished_.begin() + at, std::move(run));
    return true;
  });
}

template <typename Predicate>
std::vector<Run> Campaign::take_out(Predicate matches) {
  std::vector<Run> taken;
  for (std::size_t at = finished_.size(); at-- > 0;) {
    if (!matches(finished_[at])) continue;
    taken.insert(taken.begin(), std::move(finished_[at]));
    finished_.erase(finished_.begin() + static_cast<std::ptrdiff_t>(at));
    observations_.erase(observations_.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return taken;
}

template <typename Predicate>
void Campaign::reopen(Predicate is_doubtful) {
  for (Run& run : take_out([&](const Run& each) { return std::ranges::any_of(each.results, is_doubtful); })) {
    for (const TestResult& result : run.results) {
      if (is_doubtful(result)) store_.remove_result(run, result.name);
    }
    std::erase_if(run.results, is_doubtful);
    run.finished = false;
    unfinished_.push_back(std::move(run));
  }
}

void Campaign::distrust_warm_trees_if_they_mislead() {
  const auto failed = [this](std::size_t at) {
    return std::ranges::any_of(observations_[at].symptoms, &isolation::Symptom::judged);
  };
  bool misled = false;
  for (std::size_t warm = 0; warm < finished_.size(); ++warm) {
    for (std::size_t clean = warm + 1; !finished_[warm].clean && clean < finished_.size(); ++clean) {
      const Run& run = finished_[clean];
      if (!run.clean || !run.finished || run.configuration != finished_[warm].configuration) continue;
      misled |= run.build->passed() != finished_[warm].build->passed() ||
                (run.wanted == finished_[warm].wanted && failed(warm) != failed(clean));
    }
  }
  if (!misled) return;
  options_.progress.warn({"a configuration behaved differently in a reused build tree than from clean",
                          "all builds now start from clean, and the verdicts from reused trees are dropped"});
  always_clean_ = true;
  store_.set_notes("always clean", {{key_.build, ""}});
  for (const Run& run : take_out([](const Run& each) { return !each.clean; })) store_.remove(run);
}

void Campaign::forget() {
  for (const Run& run : take_out([](const Run&) { return true; })) store_.remove(run);
  for (const Run& run : std::exchange(unfinished_, {})) store_.remove(run);
  runner_.remove_build_trees();
}

}  // namespace faultline
