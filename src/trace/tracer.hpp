// Sees into a build with no help from the project. A preloaded library notices each start of a compiler, and starts a
// small stand-in, which runs the compiler and appends a record to a file. The PATH and CC stay as they are, so the
// build finds the same compilers, and nothing of ours is written into its tree.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "process/process.hpp"
#include "support/temporary_folder.hpp"
#include "trace/action.hpp"

namespace faultline::trace {

/// What real actions get after the project's own arguments. A command that compiles and links gets both lists. The
/// build system does not know of them, so it rebuilds nothing when they change.
struct Flags {
  std::vector<std::string> compile;
  std::vector<std::string> link;
};

struct ReplayOptions {
  process::Environment environment;  ///< on top of ours, and below the action's variables
  std::optional<double> time_limit;  ///< in seconds
};

/// Threads may share it.
class Tracer {
 public:
  /// Installs the library and the stand-in in `folder`, which it makes.
  explicit Tracer(const std::filesystem::path& folder);

  /// `base` with the variables under which a command appends its actions to the file `records`. Makes the file's
  /// folder; the caller removes an old file. With an `object_cache`, no unit is compiled twice for the same input.
  [[nodiscard]] process::Environment environment(const std::filesystem::path& records, const Flags& flags,
                                                 process::Environment base = {},
                                                 const std::filesystem::path& object_cache = {}) const;

  /// Runs an action again, perhaps with changed `arguments` or `delivered`, and returns what it did this time. It
  /// writes `output`, and leaves the build's own output, dependency files and link map alone.
  [[nodiscard]] Action replay(const Action& action, const std::filesystem::path& output,
                              const ReplayOptions& options = {}, const std::stop_token& stop = {}) const;

 private:
  std::optional<TemporaryFolder> plain_folder_;  ///< used if LD_PRELOAD cannot spell the given one
  std::filesystem::path folder_;
};

}  // namespace faultline::trace
