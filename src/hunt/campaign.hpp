#pragma once

#include <span>

#include "hunt/options.hpp"
#include "hunt/runner.hpp"
#include "hunt/shortfall.hpp"
#include "isolation/evidence.hpp"

namespace faultline {

class Cluster;
class OrderedTesting;

/// All the runs of a hunt, of this call and of earlier ones on the same sources, and the means to add more.
class Campaign {
 public:
  /// Claims the state folder and loads the runs that still hold.
  Campaign(const Project& project, const HuntOptions& options);
  ~Campaign();

  /// Records the runs, and finishes them and any that were left unfinished. Throws Stopped.
  void carry_out(std::vector<Run> planned);
  /// The same for a sample, whose tests may be ordered across its products and whose repeats may be skipped.
  void test_sample(Sample sample);
  /// Finishes what earlier hunts left. Throws Stopped.
  void resume() { test_sample({}); }
  /// Forgets every run, so that the next hunt starts over.
  void forget();
  /// Removes the build trees, unless tests are left for a later hunt.
  void close();

  /// The runs that this hunt is done with, oldest first, and what each showed. Each has a build, but a stop or
  /// skipped repeats can leave it unfinished.
  [[nodiscard]] std::span<const Run> runs() const { return finished_; }
  [[nodiscard]] std::span<const isolation::Observation> observations() const { return observations_; }
  [[nodiscard]] Shortfall shortfall() const;

  [[nodiscard]] const Project& project() const { return project_; }
  /// Their stop token also fires when the time is up, and for `fail_fast`.
  [[nodiscard]] const HuntOptions& options() const { return options_; }
  [[nodiscard]] const StateFolder& state() const { return state_; }
  [[nodiscard]] const Runner& runner() const { return runner_; }
  /// Null if the work is done on this machine.
  [[nodiscard]] Cluster* cluster() const { return cluster_.get(); }
  /// Whether tests are run in an order across products, for which their sources are read first.
  [[nodiscard]] bool orders_tests() const { return ordered_ != nullptr; }
  Store& store() { return store_; }
  /// Says when to stop, and counts every test that is run.
  Allowance& allowance() { return allowance_; }

 private:
  void plan(std::vector<Run> planned);
  void work_off();
  void work_off_in_order();
  void stop_if_due();
  template <typename Predicate>
  void file(Predicate matches);
  template <typename Predicate>
  void reopen(Predicate is_doubtful);
  void distrust_warm_trees_if_they_mislead();
  template <typename Predicate>
  std::vector<Run> take_out(Predicate matches);

  const Project& project_;
  Allowance allowance_;
  HuntOptions options_;
  StateFolder state_;
  Descriptor lock_;
  Store store_;
  RunKey key_;
  History history_;
  Runner runner_;
  std::unique_ptr<OrderedTesting> ordered_;
  std::unique_ptr<Cluster> cluster_;
  std::vector<Run> finished_;
  std::vector<isolation::Observation> observations_;
  std::vector<Run> unfinished_;
  bool always_clean_ = false;
};

}  // namespace faultline
