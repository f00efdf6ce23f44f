#pragma once

#include "process/slurm/job_queue.hpp"
#include "project/fingerprint.hpp"
#include "runner/dispatcher.hpp"
#include "store/state_folder.hpp"

namespace faultline::runner {

struct JobOrder;

/// Has Slurm do a hunt's builds and tests, one configuration to a job. Only this process writes to the store, since
/// SQLite cannot be shared between machines.
class SlurmDispatcher final : public Dispatcher {
 public:
  /// Keeps references to all. Throws InputError without Slurm, or for options that jobs cannot honour.
  SlurmDispatcher(const project::Project& project, const project::Fingerprint& fingerprint,
                  const store::StateFolder& state, const RunOptions& options, Runner& runner);

  void finish(std::span<store::Run> runs, const RunEnded& ended) override;
  void measure(std::span<const CoverageRequest> requests, const Spectra& blank, const Measured& ended) override;

 private:
  [[nodiscard]] std::string job_name(std::string_view work, const store::Run& run) const;
  [[nodiscard]] JobOrder order_for(const store::Run& run) const;
  void keep_files(const store::Run& run, const std::string& log) const;

  const project::Project& project_;
  const store::StateFolder& state_;
  store::RunKey key_;
  const RunOptions& options_;
  Runner& runner_;
  project::Inputs inputs_;
  process::JobQueue queue_;
};

}  // namespace faultline::runner
