#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "toolchain/exit.hpp"

namespace faultline::process {

using Environment = std::map<std::string, std::string>;

/// As with `git bisect run`, this status means "cannot be judged".
inline constexpr int cannot_be_judged = 125;

struct Process {
  std::vector<std::string> arguments;  ///< the program, looked up on the PATH, and its arguments
  std::filesystem::path folder;        ///< empty for the current one
  Environment environment;             ///< on top of ours
  std::optional<double> time_limit;    ///< in seconds
  bool echo = false;                   ///< also copy the output to our standard error as it comes
  /// Keeps standard output apart and whole, for a program whose output is data.
  bool capture_result = false;
  std::size_t largest_result = std::size_t{128} << 20U;
};

struct ProcessOutcome {
  toolchain::Exit exit;
  double seconds = 0;
  std::string output;  ///< standard error and output as they came; of more than 2 MiB, the first and the last
  std::string result;  ///< standard output, if it was kept apart

  [[nodiscard]] bool exited_with(int expected) const { return exit.has_status(expected); }
};

/// The arguments that run a command line.
std::vector<std::string> shell_command(std::string command);

/// Runs a program with no input in a session of its own, and leaves nothing alive but daemons, which `Reaper` ends. At
/// the time limit or on a stop request its descendants get SIGTERM, and SIGKILL two seconds later. Throws InputError
/// if the program cannot be started, and UnfinishedError if its result is too large. Threads may call it at once.
ProcessOutcome run_process(const Process& process, const std::stop_token& stop = {});

/// The variables that this program was started with.
Environment inherited_environment();

}  // namespace faultline::process
