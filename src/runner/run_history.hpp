#pragma once

#include <functional>
#include <span>

#include "isolation/evidence.hpp"
#include "store/run.hpp"

namespace faultline::runner {

/// The runs that a hunt is done with, of this call and of earlier ones on the same inputs, and what each showed. Each
/// has a build, but a stop or skipped repeats can leave it unfinished. This is all that the stages of a hunt go by.
class RunHistory {
 public:
  /// In the order in which they were planned, whichever ended first, so that a seed repeats a hunt.
  [[nodiscard]] std::span<const store::Run> runs() const { return runs_; }
  [[nodiscard]] std::span<const isolation::Observation> observations() const { return observations_; }

  [[nodiscard]] bool has_built_any() const;
  /// Whether the configuration has had a run that asked for all its tests.
  [[nodiscard]] bool has_whole_run_of(const Configuration& configuration) const;

  void add(store::Run run);
  std::vector<store::Run> take_out(const std::function<bool(const store::Run&)>& matches);

 private:
  std::vector<store::Run> runs_;
  std::vector<isolation::Observation> observations_;
};

}  // namespace faultline::runner
