#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "support/descriptor.hpp"

namespace faultline::store {

/// Where things are in the folder in which a hunt keeps its state.
class StateFolder {
 public:
  /// An empty `chosen` means .faultline in the project.
  StateFolder(const std::filesystem::path& project, const std::filesystem::path& chosen);

  /// Makes the folder and locks it for as long as the result lives. Throws if another hunt has it.
  [[nodiscard]] Descriptor claim() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path store() const { return path_ / "store.sqlite"; }
  /// Holds a run's configuration and its log.
  [[nodiscard]] std::filesystem::path run(std::int64_t id) const { return path_ / "runs" / std::to_string(id); }
  [[nodiscard]] std::filesystem::path configuration(std::int64_t id) const { return run(id) / "selected.txt"; }
  [[nodiscard]] std::filesystem::path log(std::int64_t id) const { return run(id) / "log.txt"; }
  /// The dry runs and replays of the last scan.
  [[nodiscard]] std::filesystem::path scan_log() const { return path_ / "scan.log"; }
  /// What its dry runs showed.
  [[nodiscard]] std::filesystem::path surveys() const { return path_ / "surveys.cbor"; }
  /// Holds the copy of the project as it was at the revision of `--since`, and the state of that copy.
  [[nodiscard]] std::filesystem::path earlier() const { return path_ / "since"; }
  /// Holds the copies in which `faultline mend` tries its patches.
  [[nodiscard]] std::filesystem::path mending() const { return path_ / "mend"; }
  /// Holds the build trees, which go when the hunt is over.
  [[nodiscard]] std::filesystem::path builds() const { return path_ / "builds"; }
  /// Holds what Slurm's jobs are told and what they report.
  [[nodiscard]] std::filesystem::path jobs() const { return path_ / "slurm"; }
  /// The build tree of `faultline run`, which stays.
  [[nodiscard]] std::filesystem::path open_run() const { return path_ / "debug"; }
  /// What the last hunt found, from which the reports are written.
  [[nodiscard]] std::filesystem::path record() const { return path_ / "hunt.json"; }
  /// The page first.
  [[nodiscard]] std::vector<std::filesystem::path> reports() const;

  /// So that a hunt that breaks off leaves CI no stale results to publish.
  void remove_reports() const;

 private:
  std::filesystem::path path_;
};

}  // namespace faultline::store
