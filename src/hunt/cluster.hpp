#pragma once

#include "hunt/measurement.hpp"
#include "process/slurm/job_queue.hpp"

namespace faultline {

struct JobOrder;

/// Has Slurm do a hunt's builds and tests, one configuration to a job. Only this process writes to the store, since
/// SQLite cannot be shared between machines.
class Cluster {
 public:
  /// Keeps references to all but the key. Throws InputError without Slurm, or for options that jobs cannot honour.
  Cluster(const Project& project, const StateFolder& state, const RunKey& key, const HuntOptions& options,
          Runner& runner);

  /// Does what is left of the runs, and tells `ended` of each. Returns early on a stop request.
  void finish(std::span<Run> runs, const std::function<void(const Run&)>& ended);
  /// The same for measuring; `ended` is told the witness's position.
  void measure(std::span<const Witness> witnesses, const std::function<void(std::size_t, const Measurement&)>& ended);

 private:
  [[nodiscard]] std::string job_name(std::string_view work, const Run& run) const;
  [[nodiscard]] JobOrder order_for(const Run& run) const;
  void keep_files(const Run& run, const std::string& log) const;

  const Project& project_;
  const StateFolder& state_;
  RunKey key_;
  const HuntOptions& options_;
  Runner& runner_;
  std::string settings_;
  process::JobQueue queue_;
};

}  // namespace faultline
