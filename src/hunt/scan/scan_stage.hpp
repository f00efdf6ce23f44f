#pragma once

#include <memory>

#include "hunt/options.hpp"
#include "hunt/scan/checking.hpp"
#include "hunt/since/impact.hpp"
#include "logic/reduced_model.hpp"
#include "runner/scheduler.hpp"
#include "scanning/scanner.hpp"

namespace faultline::hunt {

/// The products that have the compiler of this one. A unit is read and replayed with one, and the others are left to a
/// hunt's sample.
Cnf with_one_compiler(const HuntSetup& setup, const Configuration& product);

/// The scan within a hunt. Unlike other stages it has runs made as it goes, since each proof decides on the next.
class ScanStage {
 public:
  /// Keeps references to all. A finished scan of the same inputs is taken from the store. `impact` is null
  /// without `--since`.
  ScanStage(const HuntSetup& setup, const ReducedModel& reduced, runner::Scheduler& scheduler, store::Store& store,
            const runner::Executor& executor, const Impact* impact);

  /// Scans, unless that is done or cannot be. Up to `most_first_builds` products are built to reach a compiler. Later
  /// calls explain the failures of further builds, which isolation is then spared. Throws Stopped.
  void advance(std::size_t most_first_builds = 0);
  /// Only the latter, and only from guards that have been read. Throws Stopped.
  void explain_new_errors();
  /// Also after a stop. It must come before the build trees are removed.
  void end();

  /// Empty unless the guards of the changed sources were read.
  [[nodiscard]] scanning::ChangeSample sample_changes(const scanning::SampleWishes& wishes);

  /// Nothing if the build could not be seen into.
  [[nodiscard]] const std::optional<scanning::ScanResult>& result() const { return result_; }

 private:
  [[nodiscard]] store::Run run_of(const Configuration& product, bool is_proof) const;
  std::optional<Configuration> first_compiled(std::size_t most_builds);
  void prove(const Sample& products);
  scanning::ScanHost host();
  void read_guards(std::size_t most_first_builds);
  void check_products();
  std::vector<isolation::Fault> isolate_and_prove(Sample products, const Check& check);
  std::vector<Interaction> explain_stop(const Configuration& product, const Sample& surveyed);
  void take(scanning::ScanResult result);
  [[nodiscard]] std::string key() const;

  const HuntSetup& setup_;
  const ReducedModel& reduced_;
  runner::Scheduler& scheduler_;
  store::Store& store_;
  const runner::Executor& executor_;
  std::optional<scanning::Texts> earlier_;  ///< the changed sources, if there are any
  bool only_changes_;

  std::unique_ptr<scanning::Workbench> workbench_;
  Cnf scanned_;
  std::optional<scanning::Scanner> scanner_;
  std::vector<isolation::Observation> checks_;
  std::vector<scanning::ProvenFault> proven_by_checks_;
  std::optional<scanning::ScanResult> result_;
  bool is_needless_ = false;
  std::set<Interaction> announced_;
};

}  // namespace faultline::hunt
