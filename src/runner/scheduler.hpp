#pragma once

#include <memory>

#include "project/fingerprint.hpp"
#include "runner/dispatcher.hpp"
#include "runner/input_notes.hpp"
#include "runner/run_history.hpp"
#include "runner/shortfall.hpp"
#include "store/state_folder.hpp"

namespace faultline::runner {

class OrderedDispatcher;

/// The notes on a scan, which go when the runs that it rests on do.
inline constexpr const char* scan_topic = "scan";

/// Turns planned runs into history. It records each run before it starts, has a dispatcher finish it, repeats what has
/// become doubtful, and ends when the budget says so. What to run is for the stages of a hunt to say, and how a command
/// runs is the executor's business.
class Scheduler {
 public:
  /// Loads the runs that still hold. Keeps references to all but the options.
  Scheduler(const project::Project& project, const project::Fingerprint& fingerprint, const store::StateFolder& state,
            store::Store& store, Executor& executor, const RunOptions& options);
  ~Scheduler();

  [[nodiscard]] const RunHistory& history() const { return history_; }

  // These throw Stopped.
  /// Finishes these runs, and any that were left unfinished.
  void run(std::vector<store::Run> planned);
  /// The same for a sample, whose tests may be ordered across its products and whose repeats may be skipped.
  void test_sample(Sample sample);
  /// Finishes what earlier hunts left.
  void resume() { test_sample({}); }
  /// Half of the spectra would be of no use, so it measures nothing unless the budget pays for all.
  void measure(std::span<const CoverageRequest> requests, const Spectra& blank, const Dispatcher::Measured& ended);
  /// The values of the features if the user gives none, if the build system can tell. It is asked only once.
  std::optional<Interaction> defaults();

  /// For an executor that can scan. It must end before `forget` or `close` is called.
  std::unique_ptr<scanning::Workbench> open_workbench(bool reuses_surveys);
  /// Null if the product does not build, or the jobs run on a cluster. It must end before `close` is called.
  std::unique_ptr<experiments::Lab> open_lab(const Configuration& product);
  /// For an executor that can check. Throws Stopped.
  std::vector<toolchain::Step> check(const Sample& products);
  [[nodiscard]] const std::string& build_key() const { return key_.build; }

  /// Forgets every run, so that the next hunt starts over.
  void forget();
  /// Removes the build trees, unless tests are left for a later hunt.
  void close();

  [[nodiscard]] Shortfall shortfall() const;
  /// Also fires when the time is up, and for `fail_fast`.
  [[nodiscard]] std::stop_token stop() const { return options_.stop; }
  // By this call.
  [[nodiscard]] std::size_t builds() const { return runner_.builds() + measured_builds_ + dry_runs_; }
  [[nodiscard]] std::size_t dry_runs() const { return dry_runs_; }
  [[nodiscard]] std::size_t replays() const { return replays_; }
  [[nodiscard]] std::size_t tests_run() const { return budget_.tests_run(); }

 private:
  void load(const project::Fingerprint& fingerprint);
  void prepare();
  void plan(std::vector<store::Run> planned);
  void dispatch();
  void dispatch_in_order();
  void stop_if_due();
  void move_to_history(const std::function<bool(const store::Run&)>& matches);
  void reopen(const std::function<bool(const store::TestResult&)>& is_doubtful);
  void give_up_bad_shortcuts();

  const project::Project& project_;
  store::Store& store_;
  Executor& executor_;
  Budget budget_;
  RunOptions options_;
  store::RunKey key_;
  std::string rules_key_;
  InputNotes inputs_;
  store::TrackRecords records_;
  Runner runner_;
  std::unique_ptr<Dispatcher> dispatcher_;
  std::unique_ptr<OrderedDispatcher> ordered_;  ///< null unless tests are ordered across products
  RunHistory history_;
  std::vector<store::Run> unfinished_;
  std::size_t measured_builds_ = 0;
  std::size_t dry_runs_ = 0;
  std::size_t replays_ = 0;
};

/// The precautions that earlier hunts on these sources found to be needed.
Precautions stored_precautions(store::Store& store, const std::string& build_key);
void store_precautions(store::Store& store, const std::string& build_key, const Precautions& precautions);

}  // namespace faultline::runner
