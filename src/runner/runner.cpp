#include "runner/runner.hpp"

#include <algorithm>

#include "runner/observation.hpp"

namespace faultline::runner {
namespace {

constexpr std::size_t usual_attempts = 2;
constexpr std::size_t attempts_if_flaky = 20;

/// The attempts of a test that keeps failing. A flaky error may come before a real one, so the commonest counts.
class FailedAttempts {
 public:
  /// Keeps the step only if it is the first with its message.
  void add(toolchain::Step step) {
    const isolation::Symptom message = isolation::without_values({toolchain::signature_of(step)});
    const auto same = std::ranges::find(seen_, message, &Failure::message);
    ++(same == seen_.end() ? seen_.emplace_back(Failure{message, std::move(step)}) : *same).count;
    std::ranges::stable_sort(seen_, std::greater(), &Failure::count);
  }

  [[nodiscard]] bool are_tied() const { return seen_.size() == 2 && seen_[0].count == seen_[1].count; }
  [[nodiscard]] const toolchain::Step& commonest() const { return seen_.front().step; }

 private:
  struct Failure {
    isolation::Symptom message;
    toolchain::Step step;
    std::size_t count = 0;
  };
  std::vector<Failure> seen_;
};

}  // namespace

Runner::Runner(const project::Project& project, Executor& executor, store::Store& store,
               const store::TrackRecords& records, Budget& budget, bool one_at_a_time)
    : project_(project),
      executor_(executor),
      store_(store),
      budget_(budget),
      one_at_a_time_(one_at_a_time),
      limits_(project.build.timeout, project.test.timeout) {
  for (const auto& [test, record] : records.by_test) {
    if (record.failures > 0) failed_before_.insert(test);
  }
}

void Runner::recall(const store::Run& run) {
  if (run.build) limits_.note_build(*run.build);
  for (const store::TestResult& result : run.results) learn(result);
}

void Runner::learn(const store::TestResult& result) {
  limits_.note_test(result.name, result.step);
  const std::scoped_lock lock(mutex_);
  if (!result.flaky_signature.empty()) flaky_.insert(result.name);
  if (result.step.failed()) failed_.insert(result.name);
}

TestStatistics Runner::statistics() const {
  const std::scoped_lock lock(mutex_);
  return {limits_.durations(), flaky_, failed_, failed_before_, precautions_};
}

void Runner::take_over(TestStatistics statistics) {
  limits_.set_durations(std::move(statistics.durations));
  flaky_ = std::move(statistics.flaky);
  failed_ = std::move(statistics.failed);
  failed_before_ = std::move(statistics.failed_before);
  take_precautions(std::move(statistics.precautions));
}

void Runner::take_precautions(Precautions precautions) { precautions_ = std::move(precautions); }

void Runner::accept(store::Run& run, store::Run advanced, std::size_t builds, std::size_t tests) {
  builds_ += builds;
  budget_.count_tests(tests);
  run.clean = advanced.clean;
  run.listing = std::move(advanced.listing);
  run.listed = std::move(advanced.listed);
  if (advanced.build) keep_build(run, std::move(*advanced.build), std::move(advanced.facts));
  std::set<std::string> known;
  for (const store::TestResult& result : run.results) known.insert(result.name);
  for (store::TestResult& result : advanced.results) {
    if (!known.contains(result.name)) add_result(run, std::move(result));
  }
  run.finished = advanced.finished;
  store_.update(run);
  if (shows_fault(run)) budget_.note_failure();
}

void Runner::add_result(store::Run& run, store::TestResult result) {
  learn(result);
  store_.add_result(run, result);
  if (is_new_failure(run, result)) budget_.note_failure();
  run.results.push_back(std::move(result));
}

/// Any failure is repeated once. A test that has both failed and passed in one product must fail so often that
/// chance cannot explain it.
std::size_t Runner::attempts_needed(const std::string& test) const {
  if (precautions_.stateful_tests.contains(test)) return 1;
  const std::scoped_lock lock(mutex_);
  return flaky_.contains(test) ? attempts_if_flaky : usual_attempts;
}

/// A test's very first failure gets one more, since all that follows depends on whether the test is flaky.
std::size_t Runner::attempts_wanted(const std::string& test) const {
  const std::size_t needed = attempts_needed(test);
  const std::scoped_lock lock(mutex_);
  return needed == usual_attempts && !failed_.contains(test) ? needed + 1 : needed;
}

bool Runner::has_failed(const std::string& test) const {
  const std::scoped_lock lock(mutex_);
  return flaky_.contains(test) || failed_.contains(test);
}

bool Runner::is_doubtful(const store::TestResult& result) const {
  return limits_.was_hasty(result) ||
         (result.step.verdict == toolchain::Verdict::failed && result.attempts < attempts_needed(result.name));
}

bool Runner::is_new_failure(const store::Run& run, const store::TestResult& result) const {
  if (!result.step.failed()) return false;
  const bool may_be_slow = result.step.verdict == toolchain::Verdict::timed_out &&
                           ((!project_.test.timeout && !limits_.has_passed(result.name)) || limits_.was_hasty(result));
  return !may_be_slow &&
         !project::is_accepted(project_.accepted, run.configuration, result.name, toolchain::signature_of(result.step));
}

bool Runner::shows_fault(const store::Run& run) const {
  const auto is_new_error = [&](const isolation::Symptom& symptom) {
    return is_fault_of_the_build(symptom) &&
           !project::is_accepted(project_.accepted, run.configuration, "", symptom.signature);
  };
  return run.build &&
         (std::ranges::any_of(observe(run).symptoms, is_new_error) ||
          std::ranges::any_of(run.results, [&](const store::TestResult& each) { return is_new_failure(run, each); }));
}

bool Runner::finish(store::Run& run, std::size_t worker, const std::stop_token& stop) {
  return advance(run, worker, std::nullopt, stop);
}

bool Runner::take_step(store::Run& run, const std::string& test, const std::stop_token& stop) {
  return advance(run, std::nullopt, test, stop);
}

/// A stop ends only this run, so that a spent budget lets the tests under way elsewhere finish.
bool Runner::advance(store::Run& run, std::optional<std::size_t> worker, std::optional<std::string> only,
                     const std::stop_token& stop) {
  for (;;) {
    try {
      budget_.require(1);
      work_in(*executor_.open(run, worker, stop), run, only);
      return true;
    } catch (const Stopped&) {
      return false;
    } catch (const SourcesChanged&) {
      store_.start_over(run);
      only.reset();
    }
  }
}

void Runner::work_in(Workspace& workspace, store::Run& run, const std::optional<std::string>& only) {
  build(run, workspace);
  const bool has_tests =
      run.build->passed() && project_.test.any_in(run.configuration) && (!run.wanted || !run.wanted->empty());
  const bool is_done = !has_tests || test(run, only, workspace);
  workspace.release(!is_done);
  if (!is_done) return;
  run.finished = true;
  store_.update(run);
  if (shows_fault(run)) budget_.note_failure();
}

void Runner::build(store::Run& run, Workspace& workspace) {
  run.clean = workspace.is_clean();
  if (workspace.is_built()) {
    run.build = run.build.value_or(toolchain::Step());
    return;
  }
  ++builds_;
  const std::shared_lock beside_others(machine_);
  Workspace::Build built = workspace.build(limits_.for_build());
  run.finished = !built.step.passed();
  keep_build(run, std::move(built.step), std::move(built.facts));
}

void Runner::keep_build(store::Run& run, toolchain::Step step, store::BuildFacts facts) {
  if (on_outside_files) on_outside_files(std::exchange(facts.outside_files, {}));
  limits_.note_build(step);
  run.build = std::move(step);
  run.facts = std::move(facts);
  store_.update(run);
}

bool Runner::needs_order(const store::Run& run) const {
  const auto is_due = [&](const std::string& test) { return !run.wanted || run.wanted->contains(test); };
  return run.strict || std::ranges::any_of(precautions_.sensitive_tests, is_due) ||
         std::ranges::any_of(precautions_.stateful_tests, is_due);
}

/// Where the order matters, it is all tests up to the last that is wanted. They run again if this is another tree than
/// the one in which they ran.
Strings Runner::tests_left(const store::Run& run) const {
  std::set<std::string_view> done;
  for (const store::TestResult& result : run.results) done.insert(result.name);
  const bool in_order = needs_order(run);
  const auto is_wanted = [&](const std::string& name) { return !run.wanted || run.wanted->contains(name); };
  const auto end = std::find_if(run.listed.rbegin(), run.listed.rend(), is_wanted).base();
  Strings left;
  for (const std::string& name : std::span(run.listed.begin(), end)) {
    if ((in_order || is_wanted(name)) && done.insert(name).second) left.push_back(name);
  }
  if (!in_order)
    std::ranges::stable_partition(left, [this](const std::string& name) { return failed_before_.contains(name); });
  return left;
}

bool Runner::test(store::Run& run, std::optional<std::string> only, Workspace& workspace) {
  if (!run.listing) {
    build_systems::Listing listing = workspace.list_tests(limits_.for_build());
    run.listing = std::move(listing.step);
    run.listed = std::move(listing.tests);
    store_.update(run);
  }
  if (executor_.too_many_trees_wait() || needs_order(run)) only.reset();
  // A build that took no time was another run's, whose tests have been in the tree.
  bool in_order = workspace.is_built()
                      ? run.build->seconds > 0 && std::ranges::all_of(run.results, &store::TestResult::in_order)
                      : run.results.empty();
  bool all_ran = true;
  for (const std::string& name : tests_left(run)) {
    if (only && name != *only) {
      all_ran = false;
      continue;
    }
    in_order = in_order && name == run.listed[run.results.size()];
    const bool is_spared =
        spares_tests && run.facts.seen && !needs_order(run) && !has_failed(name) && workspace.has_passed_before(name);
    in_order = in_order && !is_spared;
    store::TestResult result = is_spared ? store::TestResult{name} : attempt(run, name, workspace);
    result.in_order = in_order;
    add_result(run, std::move(result));
  }
  return all_ran;
}

store::TestResult Runner::attempt(const store::Run& run, const std::string& name, Workspace& workspace) {
  const bool is_sensitive = precautions_.sensitive_tests.contains(name);
  const auto once = [&](double time_limit) {
    budget_.spend_test();
    std::unique_lock by_itself(machine_, std::defer_lock);
    std::shared_lock beside_others(machine_, std::defer_lock);
    is_sensitive ? by_itself.lock() : beside_others.lock();
    return workspace.run_test(name, time_limit);
  };
  const bool is_patient = run.strict && run.wanted->contains(name);
  store::TestResult result{name, once(is_patient ? limits_.generous_for_test(name) : limits_.for_test(name))};
  if (result.step.verdict == toolchain::Verdict::timed_out && !is_patient) {
    if (const auto longer = limits_.for_second_chance(name)) result.step = once(*longer);
  }
  FailedAttempts failures;
  while (result.step.verdict == toolchain::Verdict::failed) {
    failures.add(std::move(result.step));
    result.step = failures.commonest();
    if (result.attempts >= attempts_wanted(name) && !failures.are_tied()) break;
    toolchain::Step again;
    try {
      again = once(limits_.for_test(name));
    } catch (const Stopped&) {
      // The failure is reported, and the next hunt finds it doubtful and repeats it.
      if (attempts_needed(name) > usual_attempts) throw;
      break;
    }
    ++result.attempts;
    if (again.passed()) result.flaky_signature = toolchain::signature_of(result.step);
    result.step = std::move(again);
  }
  const bool was_cut_short =
      result.step.verdict == toolchain::Verdict::timed_out && !is_patient && !project_.test.timeout;
  result.alone = (one_at_a_time_ || run.strict || is_sensitive) && !was_cut_short;
  return result;
}

}  // namespace faultline::runner
