#pragma once

#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "support/error.hpp"

// Slurm's commands. Each function throws SlurmUnreachable if the controller does not answer.
namespace faultline::process {

class SlurmUnreachable : public UnfinishedError {
 public:
  using UnfinishedError::UnfinishedError;
};

/// The most tasks that the site allows in one array; 0 if it allows no arrays. Throws InputError without Slurm.
std::size_t slurm_array_limit();

struct SlurmArray {
  std::string name;
  std::size_t tasks = 0;             ///< 0 for a plain job, which counts as task 0
  std::vector<std::string> options;  ///< for sbatch
  std::vector<std::string> script;   ///< its path and its arguments
};

/// Returns false if the site's limit on submitted jobs leaves no room for it. Throws InputError for any other
/// refusal. After SlurmUnreachable or a stop request, the array may be in the queue or not.
bool submit_to_slurm(const SlurmArray& array, const std::stop_token& stop);

struct SlurmTask {
  std::string id;      ///< such as "4711_3"
  std::string state;   ///< as under JOB STATE CODES in squeue(1)
  std::string node;    ///< empty until it starts
  std::string reason;  ///< why it is pending

  [[nodiscard]] bool has_ended() const;
  /// Whether Slurm holds it after a mishap, until somebody releases it.
  [[nodiscard]] bool is_stranded() const;
};

/// By the name of the array and the index in it.
using SlurmTasks = std::map<std::pair<std::string, std::size_t>, SlurmTask>;

/// This user's tasks in arrays of these names. Slurm forgets a task some minutes after its end.
SlurmTasks query_slurm(std::span<const std::string> arrays);

/// The table that `query_slurm` asks for.
SlurmTasks parse_squeue(std::string_view table);

void cancel_in_slurm(std::span<const std::string> ids);

}  // namespace faultline::process
