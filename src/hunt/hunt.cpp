// The order of a hunt's stages. Each stage is a function from the history of runs to values: the configurations to run
// next, or findings. Only this file and the scan hand those to the scheduler and the store.

#include "hunt/hunt.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <ranges>

#include "build_systems/build_system.hpp"
#include "hunt/commands/reproduce.hpp"
#include "hunt/findings/acceptance.hpp"
#include "hunt/findings/classification.hpp"
#include "hunt/findings/effects.hpp"
#include "hunt/findings/identity.hpp"
#include "hunt/findings/missing_commands.hpp"
#include "hunt/findings/narrowing.hpp"
#include "hunt/findings/patches.hpp"
#include "hunt/findings/skips.hpp"
#include "hunt/isolating.hpp"
#include "hunt/locate/locating.hpp"
#include "hunt/sample/known_faults.hpp"
#include "hunt/sample/obvious.hpp"
#include "hunt/sample/risk.hpp"
#include "hunt/sample/sample.hpp"
#include "hunt/scan/scan_evidence.hpp"
#include "hunt/scan/scan_stage.hpp"
#include "hunt/since/change_sample.hpp"
#include "hunt/since/changed_lines.hpp"
#include "hunt/since/novelty.hpp"
#include "hunt/verifying.hpp"
#include "runner/local/local_executor.hpp"
#include "runner/observation.hpp"
#include "runner/scheduler.hpp"

namespace faultline::hunt {
namespace {

/// An old fault must not end the hunt, and the scheduler cannot tell it from a new one.
HuntOptions for_the_scheduler(HuntOptions options) {
  options.fail_fast &= !options.since;
  return options;
}

/// What the steps of these runs took.
double seconds_of(std::span<const store::Run> runs) {
  double seconds = 0;
  for (const store::Run& run : runs) {
    seconds += run.build ? run.build->seconds : 0;
    for (const store::TestResult& result : run.results) seconds += result.step.seconds;
  }
  return seconds;
}

class Hunt {
 public:
  Hunt(const project::Project& project, const HuntOptions& options, runner::Executor* executor)
      : options_(options),
        setup_{project, for_the_scheduler(options), encode(project.model)},
        reduced_(setup_.cnf),

        state_(project.folder, options.state),
        lock_(state_.claim()),
        store_(state_.store(), project.model),
        fingerprint_(project::take_fingerprint(project, state_.path())),
        local_(executor == nullptr
                   ? std::make_unique<runner::LocalExecutor>(project, state_, state_, fingerprint_.build,
                                                             options.progress.warn, options.tracing)
                   : nullptr),
        executor_(executor == nullptr ? *local_ : *executor),
        scheduler_(project, fingerprint_, state_, store_, executor_, setup_.options),
        history_(scheduler_.history()),
        impact_(options.since ? std::optional(impact_of(project, state_.path(), *options.since)) : std::nullopt) {
    setup_.options.stop = scheduler_.stop();
  }

  HuntResult run() {
    state_.remove_reports();
    std::size_t tests_reused = 0;
    for (const store::Run& run : history_.runs()) tests_reused += run.results.size();
    const double start = processor_seconds() - seconds_of(history_.runs());

    bool came_to_its_end = false;
    until_stopped([&] {
      if (impact_ && impact_->is_empty()) return void(came_to_its_end = true);
      scheduler_.resume();
      if (!setup_.options.builds_only && !impact_) try_known_faults();
      setup_.defaults = nearest_product(setup_.cnf, scheduler_.defaults());
      if (setup_.options.shard) return test_share(*setup_.options.shard);
      came_to_its_end = impact_ ? check_changes() : search_all();
    });
    scan_.end();
    HuntResult result = collect_findings(came_to_its_end);
    if (came_to_its_end) locate(result, processor_seconds() - start);
    if (impact_) add_changed_lines(setup_.project, *options_.since, result);

    result.tests_reused = tests_reused;
    result.builds = scheduler_.builds() + (novelty_ ? novelty_->builds() : 0);
    result.dry_runs = scheduler_.dry_runs();
    result.replays = scheduler_.replays();
    result.tests_run = scheduler_.tests_run() + (novelty_ ? novelty_->tests_run() : 0);
    if (!impact_ || !impact_->is_empty()) result.shortfall = scheduler_.shortfall();
    if (has_failed_fast_) result.shortfall.stopped_by = runner::StopCause::failure;
    if (novelty_) novelty_->close();
    // When nothing builds, the cure usually lies outside the project, where not every change is noticed.
    if (came_to_its_end && !history_.has_built_any() && !is_narrow()) scheduler_.forget();
    if (came_to_its_end) scheduler_.close();
    return result;
  }

 private:
  /// An interruption, a spent budget or a first failure ends a stage, and what is known by then is reported.
  void until_stopped(const std::function<void()>& stage) {
    try {
      stage();
    } catch (const Stopped&) {
      refuse_missing_commands();
    }
  }

  void announce(const runner::Stage& stage) const { setup_.options.progress.stage(stage); }

  /// A command that is never found is a fault of the machine or of faultline.toml, so its runs are forgotten.
  void refuse_missing_commands() {
    const std::optional<Notice> missing = find_missing_command(setup_.project, history_);
    if (!missing) return;
    scan_.end();
    scheduler_.forget();
    throw InputError(missing->place, missing->message, missing->fix);
  }

  void try_known_faults() {
    std::vector<store::Run> runs = known_fault_runs(setup_, history_, store_.notes(known_faults_topic));
    if (runs.empty()) return;
    announce({runner::Stage::Kind::known_faults, runs.size()});
    scheduler_.run(std::move(runs));
  }

  bool search_all() { return setup_.options.builds_only ? scan_and_isolate() : sample_and_isolate(); }

  /// The guards come first, and then the few products that have the changed code. Returns whether that came to an end.
  bool check_changes() {
    constexpr int most_samples = 8;
    scan_.advance(1);
    widened_ = reasons_to_widen(*impact_, scan_.result() ? &*scan_.result() : nullptr);
    if (!widened_.empty())
      announce({.kind = runner::Stage::Kind::remark, .subjects = {"Checking all options, since " + widened_.front()}});
    if (!widened_.empty() && !search_all()) return false;
    for (int round = 0; round < most_samples; ++round) {
      refuse_missing_commands();
      scan_.advance();
      const isolation::Conclusion known = isolate();
      const bool has_failed = has_new_fault(known);
      if (has_failed && (setup_.options.builds_only || !setup_.project.test.any())) return true;
      scanning::SampleWishes wishes = wishes_for_changes(setup_, history_, known);
      if (has_failed) wishes.most_for_variants = 0;
      scanning::ChangeSample sample = scan_.sample_changes(wishes);
      is_blocked_ = sample.is_blocked;
      if (sample.products.empty() && widened_.empty())
        sample.products = sample_options(setup_, impact_->options, wishes);
      if (sample.products.empty()) return true;
      announce({runner::Stage::Kind::change_sample, sample.products.size()});
      scheduler_.test_sample(std::move(sample.products));
    }
    return false;
  }

  [[nodiscard]] bool is_narrow() const { return impact_ && widened_.empty(); }

  bool is_new(const isolation::Fault& fault, const isolation::Conclusion& known) {
    if (!novelty_) {
      HuntOptions options = options_;
      if (local_) options.tracing = local_->tracing();
      novelty_.emplace(setup_, history_, state_, std::move(options));
    }
    return novelty_->is_new(fault, fault.explained ? &standing_[*fault.explained] : nullptr, known.faults);
  }

  /// Under `--since`. It is here that `--fail-fast` ends such a hunt.
  bool has_new_fault(const isolation::Conclusion& known) {
    const bool found = std::ranges::any_of(known.faults, [&](const isolation::Fault& fault) {
      const Configuration& product = history_.runs()[fault.observations.front()].configuration;
      return fault.symptom.kind == isolation::Symptom::Kind::failure &&
             !project::is_accepted(setup_.project.accepted, product, fault.symptom.test, fault.symptom.signature) &&
             is_new(fault, known);
    });
    has_failed_fast_ = found && options_.fail_fast;
    if (has_failed_fast_) throw Stopped();
    return found;
  }

  bool scan_and_isolate() {
    constexpr std::size_t most_first_builds = 3;
    scan_.advance(most_first_builds);
    refuse_missing_commands();
    isolate();
    return true;
  }

  /// Faults mask each other, so after each is isolated the hunt samples again around it. Returns whether that came to
  /// an end: failures that follow no pattern would otherwise go on for ever.
  bool sample_and_isolate() {
    constexpr std::size_t most_fruitless_samples = 8;
    build_and_test(riskiest_products(setup_.project, history_));
    scan_.advance(1);
    std::size_t most_faults = 0;
    for (std::size_t fruitless = 0; fruitless < most_fruitless_samples; ++fruitless) {
      refuse_missing_commands();
      scan_.advance();
      const isolation::Conclusion known = isolate();
      if (impact_ && options_.fail_fast) has_new_fault(known);
      if (known.faults.size() > most_faults) fruitless = 0;
      most_faults = std::max(most_faults, known.faults.size());
      if (!build_and_test(next_sample(setup_, history_, known)) && !check_effects(known)) return true;
    }
    return false;
  }

  /// Returns false if the sample is empty.
  bool build_and_test(Sample sample) {
    if (sample.empty()) return false;
    announce({history_.runs().empty() ? runner::Stage::Kind::first_sample : runner::Stage::Kind::further_sample,
              sample.size()});
    // If the first few rows of a large sample do not build, the cause is best isolated first.
    const std::size_t few = std::max<std::size_t>(8, setup_.options.jobs);
    const bool is_ordered = setup_.options.orders_tests() && setup_.project.test.any();
    if (!is_ordered && sample.size() > 3 * few && !history_.has_built_any() && history_.runs().size() < few) {
      const auto rest = sample.begin() + static_cast<std::ptrdiff_t>(few);
      scheduler_.test_sample({sample.begin(), rest});
      sample.erase(sample.begin(), rest);
      if (!history_.has_built_any()) return true;
    }
    scheduler_.test_sample(std::move(sample));
    return true;
  }

  /// It goes around the faults that the scan has explained.
  isolation::Strategy& strategy() {
    standing_ = scan_.result() ? standing_faults(*scan_.result(), history_) : std::vector<scanning::ProvenFault>();
    isolation::IsolationOptions options{.preferences = setup_.project.preferences,
                                        .probe_masking = false,
                                        .seed = setup_.options.seed,
                                        .explained = as_explained(standing_),
                                        .test_needs = setup_.project.test.needs};
    if (scan_.result()) add_reach(*scan_.result(), history_, options);
    if (strategy_ && options == isolation_options_) return *strategy_;
    isolation_options_ = std::move(options);
    strategy_ = isolation::make_strategy(isolation::StrategyKind::even_odds, setup_.project.model, reduced_,
                                         isolation_options_);
    return *strategy_;
  }

  /// Runs what the strategy asks for until every failure so far is isolated and verified.
  isolation::Conclusion isolate() {
    const std::size_t first = history_.runs().size();
    for (bool announced = false;;) {
      if (verify(runs_to_verify_tests(history_))) continue;
      std::vector<store::Run> runs = isolation_runs(setup_, history_, strategy(), executor_.reuses_trees());
      leaves_isolation_ = !runs.empty() && setup_.options.builds_only && !impact_ && !standing_.empty() &&
                          is_too_much_for_a_scan(history_.runs(), first);
      if (leaves_isolation_) runs.clear();
      if (runs.empty()) {
        isolation::Conclusion conclusion = strategy().conclude(history_.observations());
        if (verify(runs_to_verify_faults(history_, conclusion))) continue;
        return conclusion;
      }
      if (!std::exchange(announced, true)) announce({runner::Stage::Kind::isolating});
      const std::size_t before = history_.runs().size();
      scheduler_.run(std::move(runs));
      // On its way, isolation may come upon a build fault that the scan explains for less.
      const auto has_failed = [](const store::Run& run) { return run.build->failed(); };
      if (std::ranges::any_of(history_.runs() | std::views::drop(before), has_failed)) scan_.explain_new_errors();
    }
  }

  /// Runs only the first, since it must have the machine to itself and may make the others needless.
  bool verify(std::vector<store::Run> runs) {
    if (runs.empty()) return false;
    if (std::ranges::any_of(runs, &store::Run::strict)) runs.resize(1);
    announce({runner::Stage::Kind::verifying, runs.size()});
    scheduler_.run(std::move(runs));
    return true;
  }

  /// Returns whether that took any build.
  bool check_effects(const isolation::Conclusion& known) {
    bool built = false;
    for (std::vector<store::Run> runs; !(runs = effects(known).experiments).empty(); built = true) {
      if (!built) announce({runner::Stage::Kind::checking_effects});
      scheduler_.run(std::move(runs));
    }
    return built;
  }

  [[nodiscard]] OptionEffects effects(const isolation::Conclusion& known) const {
    return judge_effects(setup_, history_, known, fingerprint_.files_read_configuration);
  }

  /// Isolation waits for the merge, since it gains from the verdicts of all shards and would otherwise be done in each.
  void test_share(Shard shard) {
    Sample share = share_of(sample_for_shards(setup_), shard);
    std::erase_if(share, [&](const Configuration& product) { return history_.has_whole_run_of(product); });
    if (!share.empty()) {
      announce({runner::Stage::Kind::shard, share.size(), {std::to_string(shard.number), std::to_string(shard.count)}});
      scheduler_.test_sample(std::move(share));
    }
    refuse_missing_commands();
    scheduler_.close();
  }

  HuntResult collect_findings(bool came_to_its_end, const Locator* locator = nullptr) {
    isolation::Conclusion conclusion = strategy().conclude(history_.observations());
    if (locator != nullptr) locator->join_twins(conclusion);
    HuntResult result = classify_findings(setup_, history_, conclusion);
    add_skipped_tests(setup_.project.model, history_, result);
    add_references(setup_, state_, result);
    add_explanations(standing_, result);
    result.scan = scan_.result();
    result.is_scan = setup_.options.builds_only;
    result.complete = came_to_its_end && !leaves_isolation_ &&
                      (scheduler_.shortfall().configurations == 0 || (impact_ && impact_->is_empty()));
    if (impact_) report_changes(conclusion, result);
    if (result.is_scan || is_narrow()) {
      result.has_tests &= !result.is_scan;
      result.judged_any_whole = std::ranges::any_of(history_.observations(), [](const isolation::Observation& run) {
        return run.checked.whole_build && std::ranges::count(run.symptoms, runner::no_test_ran) == 0;
      });
    } else {
      result.risk = risk_covered(setup_.project, history_);
      result.reach = effects(conclusion).reach;
      account_for_untested(setup_, history_, result);
    }
    assign_ids(setup_.project.model, result);
    store_.set_notes(accepted_failures_topic, apply_acceptance(setup_, store_.notes(accepted_failures_topic), result));
    add_patches(store_, fingerprint_.build, result);
    trace_narrowing(reduced_, history_.observations(), result);
    remember_findings(store_, setup_.project.model, result);
    store_.set_notes(known_faults_topic,
                     known_faults_after(setup_.project.model, result, store_.notes(known_faults_topic)));
    return result;
  }

  /// After an interruption, a fault that the revision has not been asked about counts as new.
  void report_changes(const isolation::Conclusion& conclusion, HuntResult& result) {
    const project::Revision& revision = *options_.since;
    result.changes = {.revision = revision.name,
                      .commit = revision.commit,
                      .widened = widened_,
                      .options = impact_->options,
                      .is_narrow = is_narrow(),
                      .needs_no_build = impact_->is_empty(),
                      .is_blocked = is_blocked_};
    for (const auto& [file, version] : revision.files) result.changes->files.push_back(file);
    for (Finding& finding : result.faults) {
      // What cannot be affected has the faults of earlier hunts on these sources, and the revision has them too.
      finding.is_new = !impact_->is_empty();
      if (!impact_->is_empty() && !options_.stop.stop_requested())
        until_stopped([&] { finding.is_new = is_new(finding.fault, conclusion); });
    }
  }

  /// Coverage costs builds, so under `--since` it serves either a new fault or the question of which lines no test ran.
  void locate(HuntResult& result, double seconds_so_far) {
    constexpr double fewest_seconds = 5;
    // What is under way at the deadline is finished, and takes the rest.
    constexpr double share = 0.9;
    const bool passes = impact_ && std::ranges::none_of(result.faults, &Finding::fails_the_job);
    const double start = processor_seconds();
    Locator locator(setup_, history_, state_, passes || options_.skips_locating ? Measure() : measure(), open_lab());
    until_stopped([&] { locator.investigate(result, std::max(fewest_seconds, share * seconds_so_far)); });
    if (locator.has_found_twins()) result = collect_findings(true, &locator);
    locator.report(result);
    result.locating_seconds = processor_seconds() - start;
    if (passes && !impact_->is_empty() && result.has_tests && !options_.skips_locating)
      until_stopped([&] { find_lines_without_test(result); });
  }

  /// Experiments run thousands of tests, which a budget of tests is not meant for.
  OpenLab open_lab() {
    if (options_.budget && options_.budget->unit != reduction::Budget::Unit::seconds) return {};
    return [this, is_first = std::make_shared<bool>(true)](const Configuration& product) {
      if (!options_.on_slurm && std::exchange(*is_first, false)) announce({runner::Stage::Kind::experimenting});
      return scheduler_.open_lab(product);
    };
  }

  void find_lines_without_test(HuntResult& result) {
    constexpr std::size_t most_measured = 6;
    std::vector<const store::Run*> tested;
    for (const store::Run& run : history_.runs()) {
      if (!run.wanted && !run.results.empty() && tested.size() < most_measured) tested.push_back(&run);
    }
    result.changes->without_test = lines_without_test(setup_, state_, tested, measure());
  }

  Measure measure() {
    return [this](std::span<const runner::CoverageRequest> requests, const Spectra& blank,
                  const runner::Dispatcher::Measured& ended) { scheduler_.measure(requests, blank, ended); };
  }

  HuntOptions options_;  ///< as the user gave them
  HuntSetup setup_;
  ReducedModel reduced_;
  std::unique_ptr<isolation::Strategy> strategy_;
  store::StateFolder state_;
  Descriptor lock_;
  store::Store store_;
  project::Fingerprint fingerprint_;
  std::unique_ptr<runner::LocalExecutor> local_;
  runner::Executor& executor_;
  runner::Scheduler scheduler_;
  const runner::RunHistory& history_;
  std::optional<Impact> impact_;  ///< this and the next four are for `--since`
  Strings widened_;
  std::optional<Novelty> novelty_;
  bool is_blocked_ = false;
  bool has_failed_fast_ = false;
  bool leaves_isolation_ = false;  ///< a scan has left failures for a later one, or for a hunt
  ScanStage scan_{setup_, reduced_, scheduler_, store_, executor_, impact_ ? &*impact_ : nullptr};
  std::vector<scanning::ProvenFault> standing_;
  isolation::IsolationOptions isolation_options_;
};

}  // namespace

HuntResult hunt(const project::Project& project, const HuntOptions& options, runner::Executor* executor) {
  const auto start = std::chrono::steady_clock::now();
  HuntOptions completed = options;
  completed.trees_are_reused =
      executor == nullptr ? build_systems::reuses_build_trees(project) : executor->reuses_trees();
  HuntResult result = Hunt(project, completed, executor).run();
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  result.own_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return result;
}

}  // namespace faultline::hunt
