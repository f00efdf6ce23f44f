#pragma once

#include <string>
#include <vector>

namespace faultline::process {

/// What [slurm] in faultline.toml says.
struct SlurmSettings {
  std::vector<std::string> options;  ///< for sbatch, such as "--partition=short"
  std::size_t jobs = 32;             ///< the most that are pending or running at once
  std::size_t attempts = 5;          ///< of one job, not counting those that were pre-empted
  std::string scratch;  ///< a folder on each node to build in, or "$NAME" for one; empty for the shared folder
};

}  // namespace faultline::process
