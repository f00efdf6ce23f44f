#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <set>

#include "process/slurm/job_folder.hpp"
#include "process/slurm/slurm.hpp"
#include "process/slurm/slurm_settings.hpp"

namespace faultline::process {

/// Work for `faultline worker`. Jobs go by their position in `names`.
struct Jobs {
  /// A job has the same name in every process that would accept its report.
  std::vector<std::string> names;
  /// Asked whenever the job is submitted.
  std::function<std::string(std::size_t)> order;
  /// Told once for each job.
  std::function<void(std::size_t, const std::string& report)> receive;
};

/// Has Slurm do jobs, over a folder that all nodes share. A job that Slurm ends, for whatever reason, is submitted
/// again. All that is known of the jobs under way is in the folder, so a queue takes over from one that was killed.
class JobQueue {
 public:
  using Say = std::function<void(const std::string&)>;

  /// The folder must be this queue's alone.
  JobQueue(SlurmSettings settings, std::filesystem::path folder, Say say);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  /// Cancels what is left and removes the folder, unless Slurm does not answer.
  ~JobQueue();

  /// Adopts the jobs of these names that an earlier queue left, and cancels its others. Returns when all reports are
  /// in, or on a stop request. Throws UnfinishedError if a job has used up its attempts or Slurm stays silent.
  void run_jobs(const Jobs& jobs, const std::stop_token& stop);

 private:
  using Clock = std::chrono::steady_clock;

  struct Attempt {
    JobFolder folder;
    std::size_t job = 0;
    Clock::time_point submitted = Clock::now();
    std::optional<Clock::time_point> completed;
  };

  void adopt(const Jobs& jobs);
  void submit(const Jobs& jobs, const std::stop_token& stop);
  void pause(const std::stop_token& stop) const;
  void collect(const Jobs& jobs);
  /// Returns whether the attempt is over.
  bool settle(Attempt& attempt, const SlurmTask& task, const Jobs& jobs);
  void retry(const Attempt& attempt, const SlurmTask& task);
  void cancel(std::vector<Attempt>& attempts);
  static SlurmTasks query(std::span<const Attempt> attempts);

  SlurmSettings settings_;
  std::filesystem::path folder_;
  std::filesystem::path program_;
  Say say_;
  std::size_t array_limit_;
  std::size_t room_;  ///< for jobs in Slurm's queue, as far as the site has allowed it
  std::deque<std::size_t> waiting_;
  std::vector<Attempt> under_way_;
  std::map<std::size_t, std::size_t> setbacks_;  ///< by job
  std::set<std::string> reasons_told_;
  Clock::time_point last_progress_;
};

}  // namespace faultline::process
