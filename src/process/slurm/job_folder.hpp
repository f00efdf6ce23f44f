#pragma once

#include <filesystem>

namespace faultline::process {

/// The folder through which the coordinator and one attempt at a job talk. No other attempt uses it, because a node
/// that Slurm has given up may still be at work.
struct JobFolder {
  std::filesystem::path path;  ///< ends in the name of the job array and the index in it

  /// Says which job this is. A folder without it is void.
  [[nodiscard]] std::filesystem::path name() const { return path / "name"; }
  [[nodiscard]] std::filesystem::path order() const { return path / "order"; }
  /// Appears whole, as the worker's last act.
  [[nodiscard]] std::filesystem::path report() const { return path / "report"; }
  /// What the worker printed.
  [[nodiscard]] std::filesystem::path output() const { return path / "output"; }
};

}  // namespace faultline::process
