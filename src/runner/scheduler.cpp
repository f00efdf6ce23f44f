#include "runner/scheduler.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "model/notation.hpp"
#include "project/variables.hpp"
#include "runner/observation.hpp"
#include "runner/ordered/ordered_dispatcher.hpp"
#include "runner/slurm/slurm_dispatcher.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace faultline::runner {
namespace {

bool is_begun(const store::Run& run) { return run.build.has_value(); }

/// The store keeps them as they are, for the next hunt.
void leave_out_tests(std::vector<store::Run>& runs) {
  std::erase_if(runs, std::not_fn(is_begun));
  for (store::Run& run : runs) {
    run = {.id = run.id,
           .configuration = run.configuration,
           .wanted = std::set<std::string>(),
           .clean = run.clean,
           .rebuild = run.rebuild,
           .build = run.build,
           .facts = run.facts,
           .finished = true};
  }
}

}  // namespace

// What is known of a test is only a precaution, so it outlasts changes to the project.
Precautions stored_precautions(store::Store& store, const std::string& build_key) {
  Precautions precautions{.always_clean = store.notes("always clean").contains(build_key)};
  for (const auto& [test, value] : store.notes("sensitive tests")) precautions.sensitive_tests.insert(test);
  for (const auto& [test, value] : store.notes("stateful tests")) precautions.stateful_tests.insert(test);
  return precautions;
}

void store_precautions(store::Store& store, const std::string& build_key, const Precautions& precautions) {
  if (precautions.always_clean) store.set_notes("always clean", {{build_key, ""}});
  for (const std::string& test : precautions.sensitive_tests) store.add_notes("sensitive tests", {{test, ""}});
  for (const std::string& test : precautions.stateful_tests) store.add_notes("stateful tests", {{test, ""}});
}

Scheduler::Scheduler(const project::Project& project, const project::Fingerprint& fingerprint,
                     const store::StateFolder& state, store::Store& store, Executor& executor,
                     const RunOptions& options)
    : project_(project),
      store_(store),
      executor_(executor),
      budget_(options),
      options_(options),
      key_{fingerprint.build, fingerprint.test},
      rules_key_(fingerprint.rules),
      inputs_(store, key_.build),
      records_(store.track_records(options.orders_tests())),
      runner_(project, executor, store, records_, budget_, options.jobs == 1) {
  options_.stop = budget_.stop();
  const build_systems::BuildSystem* system = build_systems::system_of(project);
  runner_.spares_tests = !fingerprint.files_read_configuration && !project::commands_read_options(project) &&
                         !options.orders_tests() && (!project.test.by_preset || system->tests_are_programs);
  runner_.on_outside_files = [this](const std::set<std::string>& files) { inputs_.add_outside_files(files); };
  load(fingerprint);
  if (options.on_slurm) {
    dispatcher_ = std::make_unique<SlurmDispatcher>(project, fingerprint, state, options_, runner_);
  } else {
    dispatcher_ = std::make_unique<ThreadDispatcher>(runner_, executor, options_);
  }
  if (options.orders_tests() && project.test.any())
    ordered_ = std::make_unique<OrderedDispatcher>(project, state, options_, records_, runner_, budget_);
}

Scheduler::~Scheduler() = default;

void Scheduler::load(const project::Fingerprint& fingerprint) {
  Strings changed = inputs_.replace_fingerprint(fingerprint);
  const Strings outside = inputs_.retire_if_outside_files_changed();
  changed.insert(changed.end(), outside.begin(), outside.end());
  if (!changed.empty()) options_.progress.stage({.kind = Stage::Kind::inputs_changed, .subjects = changed});

  unfinished_ = store_.load(key_);
  if (options_.fresh || !outside.empty()) forget();
  if (options_.fresh) {
    for (const char* topic : {"sensitive tests", "stateful tests"}) store_.set_notes(topic, {});
  }
  if (options_.builds_only) leave_out_tests(unfinished_);
  runner_.take_precautions(stored_precautions(store_, key_.build));
  for (store::Run& run : unfinished_) {
    runner_.recall(run);
    if (run.strict && !run.finished) store_.start_over(run);
  }
  if (std::ranges::any_of(unfinished_, [this](const store::Run& run) { return runner_.shows_fault(run); }))
    budget_.note_failure();
  if (const std::size_t begun = std::ranges::count_if(unfinished_, is_begun); begun > 0)
    options_.progress.stage({Stage::Kind::resuming, begun});
  move_to_history(&store::Run::finished);
  executor_.adopt_trees(unfinished_);
}

/// Verdicts on sources that have no fingerprint serve this hunt alone, so they get a key that no other has.
void Scheduler::prepare() {
  if (!options_.on_slurm && !executor_.prepare()) key_.build += " edited";
}

void Scheduler::plan(std::vector<store::Run> planned) {
  if (planned.empty() && unfinished_.empty()) return;
  prepare();
  const Precautions& precautions = runner_.precautions();
  for (store::Run& run : planned) {
    if (options_.builds_only) run.wanted.emplace();
    run.rebuild |= !precautions.stateful_tests.empty() || !precautions.sensitive_tests.empty();
    run.clean |= precautions.always_clean || !precautions.stateful_tests.empty();
  }
  store_.plan(planned, key_);
  std::ranges::move(planned, std::back_inserter(unfinished_));
}

void Scheduler::test_sample(Sample sample) {
  std::vector<store::Run> runs;
  for (Configuration& configuration : sample) runs.push_back({.configuration = std::move(configuration)});
  plan(std::move(runs));
  if (ordered_) dispatch_in_order();
  run({});
}

void Scheduler::run(std::vector<store::Run> planned) {
  plan(std::move(planned));
  do {
    dispatch();
    reopen([this](const store::TestResult& result) { return runner_.is_doubtful(result); });
  } while (!unfinished_.empty());
  give_up_bad_shortcuts();
}

void Scheduler::dispatch() {
  if (!unfinished_.empty()) prepare();
  std::size_t ended = 0;
  // Where all runs start at once, as in a round of isolation, none that ends says how long the others take.
  const auto advance = [&] {
    if (unfinished_.size() > options_.jobs) options_.progress.advance(ended, unfinished_.size());
  };
  advance();
  dispatcher_->finish(unfinished_, [&](const store::Run& run) {
    ++ended;
    options_.progress.run(run.id, outcome_of(run));
    advance();
  });
  move_to_history(&store::Run::finished);
  stop_if_due();
}

void Scheduler::dispatch_in_order() {
  // The runs that are over show the order what has been tried.
  std::vector<store::Run> over = history_.take_out([](const store::Run& run) { return !run.wanted; });
  std::vector<store::Run*> suites;
  suites.reserve(over.size());
  for (store::Run& run : over) suites.push_back(&run);
  std::map<Configuration, std::int64_t> taken;
  for (store::Run& run : unfinished_) {
    if (!run.wanted && taken.emplace(run.configuration, run.id).second) suites.push_back(&run);
  }
  std::ranges::sort(suites, {}, &store::Run::id);
  ordered_->run(suites);
  for (store::Run& run : over) history_.add(std::move(run));
  stop_if_due();
  move_to_history([&](const store::Run& run) { return !run.wanted && taken.at(run.configuration) == run.id; });
}

/// What the unfinished runs have shown so far counts, but for time-outs that are now known to have come too soon.
void Scheduler::stop_if_due() {
  if (!budget_.cause()) return;
  move_to_history(is_begun);
  reopen([this](const store::TestResult& result) { return runner_.limits().was_hasty(result); });
  move_to_history(is_begun);
  throw Stopped();
}

void Scheduler::move_to_history(const std::function<bool(const store::Run&)>& matches) {
  std::erase_if(unfinished_, [&](store::Run& run) {
    if (!matches(run)) return false;
    history_.add(std::move(run));
    return true;
  });
}

void Scheduler::reopen(const std::function<bool(const store::TestResult&)>& is_doubtful) {
  for (store::Run& run :
       history_.take_out([&](const store::Run& each) { return std::ranges::any_of(each.results, is_doubtful); })) {
    for (const store::TestResult& result : run.results) {
      if (is_doubtful(result)) store_.remove_result(run, result.name);
    }
    std::erase_if(run.results, is_doubtful);
    run.finished = false;
    // What the test needs around it is there only in a run from the start.
    if (run.strict || !runner_.precautions().sensitive_tests.empty()) store_.start_over(run);
    unfinished_.push_back(std::move(run));
  }
}

void Scheduler::give_up_bad_shortcuts() {
  const Precautions before = runner_.precautions();
  const Precautions now = precautions_for(history_, before);
  if (now == before) return;
  if (now.always_clean != before.always_clean) {
    options_.progress.warn({"a configuration behaved differently in a reused build tree than from clean",
                            "all builds now start from clean, and the verdicts from reused trees are dropped"});
  }
  for (const std::string& test : now.sensitive_tests) {
    if (before.sensitive_tests.contains(test)) continue;
    options_.progress.warn(
        {"the test " + test + " failed beside other jobs or out of order, but not by the project's rules",
         "it now runs alone and after the tests before it, and its earlier failures are dropped"});
  }
  runner_.take_precautions(now);
  store_precautions(store_, key_.build, now);
  // Each configuration that loses its run gets another, for its other verdicts were paid for with a reason.
  std::vector<store::Run> again;
  for (const store::Run& run : history_.take_out([&](const store::Run& each) { return is_tainted(each, now); })) {
    store_.remove(run);
    if (!run.wanted) again.push_back({.configuration = run.configuration});
  }
  run(std::move(again));
}

void Scheduler::measure(std::span<const CoverageRequest> requests, const Spectra& blank,
                        const Dispatcher::Measured& ended) {
  if (requests.empty()) return;
  std::size_t tests = 0;
  for (const CoverageRequest& request : requests)
    tests += request.run->listed.size() + request.unlisted.size() + (request.unlisted.empty() ? 0 : 1);
  budget_.require(tests);
  prepare();
  options_.progress.stage({Stage::Kind::measuring, requests.size()});
  options_.progress.advance(0, requests.size());
  std::size_t done = 0;
  std::set<std::string> warned;
  dispatcher_->measure(requests, blank, [&](std::size_t item, const Measurement& measurement) {
    ended(item, measurement);
    ++measured_builds_;
    budget_.count_tests(measurement.tests);
    ++done;
    options_.progress.run(requests[item].run->id, {.measured_tests = measurement.tests});
    options_.progress.advance(done, requests.size());
    for (const Notice& warning : measurement.warnings) {
      if (warned.insert(warning.message).second) options_.progress.warn(warning);
    }
  });
  if (options_.stop.stop_requested()) throw Stopped();
}

std::optional<Interaction> Scheduler::defaults() {
  const FeatureModel& model = project_.model;
  const store::Store::Notes noted = store_.notes("defaults");
  Interaction literals;
  if (const auto found = noted.find(key_.build); found != noted.end() && !options_.fresh) {
    for (const std::string_view line : split_lines(found->second)) {
      if (!line.empty()) literals.emplace_back(model.require(line.substr(1)), line.starts_with('+'));
    }
  } else if (executor_.has_defaults()) {
    if (!executor_.prepare()) key_.build += " edited";
    options_.progress.stage({Stage::Kind::finding_defaults});
    literals = executor_.find_defaults(options_.stop);
    std::string lines;
    for (const Literal literal : literals)
      lines += (literal.selected() ? '+' : '-') + model[literal.feature()].name + '\n';
    store_.set_notes("defaults", {{key_.build, lines}});
  }
  // Earlier literals count for more. The first product should have the tests, even if they are off by default.
  literals.insert(literals.begin(), project_.defaults.begin(), project_.defaults.end());
  if (!literals.empty()) literals.insert(literals.begin(), project_.test.needs.begin(), project_.test.needs.end());
  return literals.empty() ? std::nullopt : std::optional(literals);
}

std::unique_ptr<scanning::Workbench> Scheduler::open_workbench(bool reuses_surveys) {
  prepare();
  return executor_.open_workbench({options_.jobs, runner_.limits().for_build(), options_.stop, [this] { ++dry_runs_; },
                                   [this](std::size_t count) { replays_ += count; }, rules_key_,
                                   reuses_surveys && !options_.fresh});
}

std::unique_ptr<experiments::Lab> Scheduler::open_lab(const Configuration& product) {
  if (options_.on_slurm) return nullptr;
  prepare();
  ++measured_builds_;
  return executor_.open_lab(
      product, runner_.limits(), [this] { ++replays_; }, options_.stop);
}

std::vector<toolchain::Step> Scheduler::check(const Sample& products) {
  prepare();
  std::vector<toolchain::Step> steps(products.size());
  run_in_parallel(products.size(), options_.jobs, options_.stop,
                  [&](std::size_t item, std::size_t worker, const std::stop_token& stop) {
                    steps[item] = executor_.check(products[item], worker, runner_.limits().for_build(), stop);
                  });
  if (options_.stop.stop_requested()) throw Stopped();
  replays_ += products.size();
  return steps;
}

Shortfall Scheduler::shortfall() const {
  Shortfall left = shortfall_of(history_.runs(), unfinished_);
  left.stopped_by = budget_.cause();
  return left;
}

void Scheduler::close() {
  if (shortfall().configurations == 0) executor_.remove_trees();
}

void Scheduler::forget() {
  for (const store::Run& run : history_.take_out([](const store::Run&) { return true; })) store_.remove(run);
  for (const store::Run& run : std::exchange(unfinished_, {})) store_.remove(run);
  for (const char* topic : {"defaults", scan_topic}) store_.set_notes(topic, {});
  executor_.remove_trees();
}

}  // namespace faultline::runner
