#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "spectra/spectra.hpp"

namespace faultline::scanning {

struct Remark {
  FileLine place;  ///< relative to the project
  std::string text;
};

/// An interaction under which the guards say that the build fails, and under which a real build has failed so.
struct ProvenFault {
  Interaction interaction;
  std::set<std::string> signatures;
  std::string headline;  ///< the one of those that the explanation is about
  std::size_t cause = 0;
  std::vector<Remark> explanation;  ///< each a sentence with its place in it
  /// By the guards, the changes since an earlier version have no part in it.
  bool is_unchanged = false;
  /// Or else a product that has it only since then, if the guards know of one.
  std::optional<Configuration> newly_failing;
};

/// What the guards say of the changes since an earlier version.
struct ScannedChanges {
  std::size_t lines = 0;  ///< with code
  std::vector<FileLine> never_compiled;
  std::set<std::string> unfollowed;  ///< files whose effect the guards do not tell
};

struct ScanResult {
  std::vector<ProvenFault> faults;
  std::vector<FileLine> dead_code;  ///< conditionals whose branch no valid product compiles
  std::vector<Remark> unread;       ///< units that are left to the builds, and why
  /// The features that can change each program or shared library, by its path in the build tree.
  std::map<std::string, std::vector<FeatureId>> programs;
  std::size_t units = 0;
  std::size_t stretches = 0;  ///< of guarded code that some product compiles
  std::size_t stretches_left = 0;
  std::size_t unproven = 0;  ///< doubts that no replay or build has either shown or refuted
  bool finished = false;
  bool by_checks = false;  ///< no source was read; the build system's own checks stood in for the replays

  std::optional<ScannedChanges> changes;

  /// Whether it has looked at all that it set out to.
  [[nodiscard]] bool is_whole() const { return finished && unread.empty() && stretches_left == 0 && unproven == 0; }
};

}  // namespace faultline::scanning
