// The order of a hunt's stages. Each stage is a function from the history of runs to values: the configurations to run
// next, or findings. Only this file hands those to the scheduler and the store.

#include "hunt/hunt.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

#include "hunt/commands/reproduce.hpp"
#include "hunt/findings/acceptance.hpp"
#include "hunt/findings/classification.hpp"
#include "hunt/findings/effects.hpp"
#include "hunt/findings/identity.hpp"
#include "hunt/findings/missing_commands.hpp"
#include "hunt/findings/narrowing.hpp"
#include "hunt/findings/skips.hpp"
#include "hunt/isolating.hpp"
#include "hunt/locate/locating.hpp"
#include "hunt/sample/known_faults.hpp"
#include "hunt/sample/obvious.hpp"
#include "hunt/sample/risk.hpp"
#include "hunt/sample/sample.hpp"
#include "hunt/verifying.hpp"
#include "runner/local/local_executor.hpp"
#include "runner/scheduler.hpp"
#include "hunt/scan/scan_evidence.hpp"
#include "hunt/scan/scan_notes.hpp"
#include "scanning/scanner.hpp"
#include "model/notation.hpp"

namespace faultline::hunt {
namespace {

class Hunt {
 public:
  Hunt(const project::Project& project, const HuntOptions& options, runner::Executor* executor)
      : setup_{project, options, encode(project.model)},
        reduced_(setup_.cnf),
        
        state_(project.folder, options.state),
        lock_(state_.claim()),
        store_(state_.store(), project.model),
        fingerprint_(project::take_fingerprint(project, state_.path())),
        local_(executor == nullptr ? std::make_unique<runner::LocalExecutor>(project, state_, state_,
                                                                             fingerprint_.build, options.progress.warn)
                                   : nullptr),
        executor_(executor == nullptr ? *local_ : *executor),
        scheduler_(project, fingerprint_, state_, store_, executor_, options),
        history_(scheduler_.history()) {
    setup_.options.stop = scheduler_.stop();
  }

  HuntResult run() {
    state_.remove_reports();
    std::size_t tests_reused = 0;
    for (const store::Run& run : history_.runs()) tests_reused += run.results.size();

    bool came_to_its_end = false;
    scan_ = load_scan(store_, key_of_scan());
    until_stopped([&] {
      scheduler_.resume();
      if (!setup_.options.builds_only) try_known_faults();
      setup_.defaults = nearest_product(setup_.cnf, scheduler_.defaults());
      if (setup_.options.shard) return test_share(*setup_.options.shard);
      came_to_its_end = setup_.options.builds_only ? scan_and_isolate() : sample_and_isolate();
    });
    end_scan();
    HuntResult result = collect_findings(came_to_its_end);
    if (came_to_its_end) until_stopped([&] { audit_and_locate(setup_, history_, state_, measure(), result); });

    result.tests_reused = tests_reused;
    result.builds = scheduler_.builds();
    result.dry_runs = scheduler_.dry_runs();
    result.replays = scheduler_.replays();
    result.tests_run = scheduler_.tests_run();
    result.shortfall = scheduler_.shortfall();
    // When nothing builds, the cure usually lies outside the project, where not every change is noticed.
    if (came_to_its_end && !history_.has_built_any()) scheduler_.forget();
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
    scheduler_.forget();
    throw InputError(missing->place, missing->message, missing->fix);
  }

  void try_known_faults() {
    std::vector<store::Run> runs = known_fault_runs(setup_, history_, store_.notes(known_faults_topic));
    if (runs.empty()) return;
    announce({runner::Stage::Kind::known_faults, runs.size()});
    scheduler_.run(std::move(runs));
  }

  [[nodiscard]] std::string key_of_scan() const { return scan_key(scheduler_.build_key(), setup_.project.model, setup_.cnf); }

  /// A run that only a scan asks for. Its tests come with it, unless they are to be ordered across the sample.
  [[nodiscard]] store::Run run_for_scan(const Configuration& product, bool is_proof) const {
    store::Run run{.configuration = product, .clean = is_proof, .rebuild = is_proof};
    if (setup_.options.orders_tests() && setup_.project.test.any()) run.wanted.emplace();
    return run;
  }

  /// A product whose build has reached a compiler that the trace knows. The first few `candidates` are built for that.
  std::optional<Configuration> first_compiled(std::span<const Configuration> candidates) {
    const auto has_compiled = [](const store::Run& run) { return run.facts.seen; };
    for (const Configuration& product : candidates) {
      if (std::ranges::count(history_.runs(), product, &store::Run::configuration) == 0) {
        announce({runner::Stage::Kind::first_build});
        scheduler_.run({run_for_scan(product, false)});
      }
      if (history_.has_built_any() || std::ranges::any_of(history_.runs(), has_compiled)) break;
    }
    const auto run = std::ranges::find_if(history_.runs(), has_compiled);
    return run == history_.runs().end() ? std::nullopt : std::optional(run->configuration);
  }

  scanning::ScanHost scan_host() {
    const auto build = [this](const Sample& products) {
      std::vector<store::Run> runs;
      for (const Configuration& product : products) runs.push_back(run_for_scan(product, true));
      scheduler_.run(std::move(runs));
    };
    const auto explain_stop = [this](const Configuration& product) {
      scheduler_.run({run_for_scan(product, false)});
      return stops_before_compiling(history_, isolate());
    };
    const auto announce_step = [this](scanning::ScanHost::Step step, std::size_t count) {
      constexpr std::array kinds{runner::Stage::Kind::surveying, runner::Stage::Kind::reading, runner::Stage::Kind::proving};
      announce({kinds.at(static_cast<std::size_t>(step)), count});
    };
    return {[this] { return real_builds(history_); }, build, explain_stop, announce_step, [this] { take_scan_result(); },
            scheduler_.stop(), setup_.options.seed};
  }

  /// Announces the faults that are new.
  void take_scan_result() {
    scan_ = scanner_->result();
    for (const scanning::ProvenFault& fault : scan_->faults) {
      if (!announced_.insert(fault.interaction).second) continue;
      announce({.kind = runner::Stage::Kind::proven,
                .subjects = {to_text(setup_.project.model, fault.interaction),
                             fault.explanation.empty() ? *fault.signatures.begin() : fault.explanation[0].text}});
    }
  }

  /// Scans once. Later calls let the scan explain the failures of further builds, which isolation is then spared.
  void scan(std::span<const Configuration> candidates = {}) {
    if ((scan_ && !scanner_) || !executor_.can_scan() || setup_.options.on_slurm || !is_worth_scanning_) return;
    const std::optional<Configuration> first = first_compiled(candidates);
    if (!first) return;
    if (!scanner_) {
      workbench_ = scheduler_.open_workbench();
      scanner_.emplace(setup_.project.model, setup_.cnf, reduced_, *workbench_, scan_host());
    }
    scanner_->run(*first);
    take_scan_result();
    if (scan_->finished) save_scan(store_, key_of_scan(), *scan_);
  }

  /// A stop may have come between a proof and its notice.
  void end_scan() {
    if (scanner_) take_scan_result();
    scanner_.reset();
    workbench_.reset();
  }

  bool scan_and_isolate() {
    constexpr std::size_t most_first_builds = 3;
    const Sample obvious = obvious_products(setup_);
    scan(std::span(obvious).first(std::min(obvious.size(), most_first_builds)));
    refuse_missing_commands();
    isolate();
    return true;
  }

  /// Faults mask each other, so after each is isolated the hunt samples again around it. Returns whether that came to
  /// an end: failures that follow no pattern would otherwise go on for ever.
  bool sample_and_isolate() {
    constexpr std::size_t most_fruitless_samples = 8;
    build_and_test(riskiest_products(setup_.project, history_));
    scan(std::span<const Configuration>(obvious_products(setup_)).first(1));
    std::size_t most_faults = 0;
    for (std::size_t fruitless = 0; fruitless < most_fruitless_samples; ++fruitless) {
      refuse_missing_commands();
      scan();
      const isolation::Conclusion known = isolate();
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
    standing_ = scan_ ? standing_faults(*scan_, history_) : std::vector<scanning::ProvenFault>();
    std::vector<isolation::ExplainedFault> explained = as_explained(standing_);
    if (strategy_ && explained == explained_) return *strategy_;
    explained_ = std::move(explained);
    strategy_ = isolation::make_strategy(isolation::StrategyKind::even_odds, setup_.project.model, reduced_,
                                         {.preferences = setup_.project.preferences, .probe_masking = false, .seed = setup_.options.seed, .explained = explained_});
    return *strategy_;
  }

  /// Runs what the strategy asks for until every failure so far is isolated and verified.
  isolation::Conclusion isolate() {
    for (bool announced = false;;) {
      if (verify(runs_to_verify_tests(history_))) continue;
      std::vector<store::Run> runs = isolation_runs(setup_, history_, strategy(), executor_.reuses_trees());
      if (runs.empty()) {
        isolation::Conclusion conclusion = strategy().conclude(history_.observations());
        if (verify(runs_to_verify_faults(history_, conclusion))) continue;
        return conclusion;
      }
      if (!std::exchange(announced, true)) announce({runner::Stage::Kind::isolating});
      scheduler_.run(std::move(runs));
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

  HuntResult collect_findings(bool came_to_its_end) {
    const isolation::Conclusion conclusion = strategy().conclude(history_.observations());
    HuntResult result = classify_findings(setup_, history_, conclusion);
    add_skipped_tests(setup_.project.model, history_, result);
    add_references(setup_, state_, result);
    add_explanations(standing_, result);
    result.scan = scan_;
    result.is_scan = setup_.options.builds_only;
    result.complete = came_to_its_end && scheduler_.shortfall().configurations == 0;
    if (result.is_scan) {
      result.has_tests = false;
      result.judged_any_whole = result.built_any;
    } else {
      result.risk = risk_covered(setup_.project, history_);
      result.reach = effects(conclusion).reach;
      account_for_untested(setup_, history_, result);
    }
    assign_ids(setup_.project.model, result);
    store_.set_notes(accepted_failures_topic, apply_acceptance(setup_, store_.notes(accepted_failures_topic), result));
    trace_narrowing(reduced_, history_.observations(), result);
    remember_findings(store_, setup_.project.model, result);
    store_.set_notes(known_faults_topic,
                     known_faults_after(setup_.project.model, result, store_.notes(known_faults_topic)));
    return result;
  }

  Measure measure() {
    return [this](std::span<const runner::CoverageRequest> requests, const Spectra& blank,
                  const runner::Dispatcher::Measured& ended) { scheduler_.measure(requests, blank, ended); };
  }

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

  /// A space that is tested whole has nothing left for a scan to find.
  bool is_worth_scanning_ = setup_.options.builds_only || !is_tested_whole(setup_);
  std::unique_ptr<scanning::Workbench> workbench_;
  std::optional<scanning::Scanner> scanner_;
  std::optional<scanning::ScanResult> scan_;
  std::set<Interaction> announced_;
  std::vector<scanning::ProvenFault> standing_;
  std::vector<isolation::ExplainedFault> explained_;
};

}  // namespace

HuntResult hunt(const project::Project& project, const HuntOptions& options, runner::Executor* executor) {
  const auto start = std::chrono::steady_clock::now();
  HuntResult result = Hunt(project, options, executor).run();
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  result.own_seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return result;
}

}  // namespace faultline::hunt
