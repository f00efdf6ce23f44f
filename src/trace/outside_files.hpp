// Lists what a build took from the machine, so that a stored verdict can be dropped when any of it changes.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "trace/action.hpp"

namespace faultline::trace {

/// Asks each compiler once for the programs behind it. Threads may share it.
class OutsideFiles {
 public:
  /// The files outside `folders` that actions and probes read: headers, libraries, launchers, drivers under both their
  /// names, and cc1, as and ld. Some do not exist: they are where a missing header or library would be found.
  [[nodiscard]] std::set<std::string> of(const BuildTrace& trace, const std::vector<std::filesystem::path>& folders);

 private:
  const std::string& answer(const std::string& program, const std::string& question);
  void add_helpers(const Action& action, std::set<std::string>& files);
  void add_absent_libraries(const Action& action, std::set<std::string>& files);

  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, std::string> answers_;
};

}  // namespace faultline::trace
