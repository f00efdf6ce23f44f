// What a trace holds: the compiles, links and archives of one build, as values. Paths are absolute, and are strings
// because a large build names some hundred thousand of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "process/process.hpp"
#include "toolchain/exit.hpp"
#include "trace/folders.hpp"

namespace faultline::trace {

/// One run of a compiler, a linker or an archiver.
struct Action {
  /// A command that compiles and links is a link with sources.
  enum class Kind : std::uint8_t { compile, link, archive };

  Kind kind = Kind::compile;
  /// It only asks the tool a question, as configure checks do. Its failure is not the build's, but its inputs count.
  bool probe = false;
  /// An object from an earlier build of the tree that no link or archive takes any more. Only `merge` sets it.
  bool left_over = false;

  std::string folder;
  std::string launcher;  ///< ccache or the like, if it stood in front
  std::string program;   ///< the driver as the build named it, such as /usr/bin/cc
  std::string tool;      ///< the same with all links resolved

  std::vector<std::string> arguments;  ///< the project's, without the program and with response files expanded
  std::vector<std::string> delivered;  ///< ours, which came after them
  process::Environment variables;      ///< those that steer a compiler, such as CPATH

  std::vector<std::string> sources;
  std::string output;                        ///< empty if it names no file
  std::vector<std::string> inputs;           ///< all files read, each once, the sources first
  std::vector<std::string> missing_headers;  ///< as the #include spells them

  toolchain::Exit exit;
  std::string printed;  ///< on standard error

  [[nodiscard]] bool succeeded() const { return exit.has_status(0); }
  /// Whether it is a part of what the build makes.
  [[nodiscard]] bool is_real() const { return !probe && !left_over; }
};

struct BuildTrace {
  /// In the order in which they ended. Of the real actions with one output, only the last is here.
  std::vector<Action> actions;
};

/// "compile src/a.c", "link app" or "archive libz.a": the same in every build tree. Two compiles of one source share
/// it.
std::string name_of(const Action& action, const Folders& folders);

/// The action's arguments, with `output` in place of all the files that they name for it to write.
std::vector<std::string> redirected_arguments(const Action& action, const std::string& output);

}  // namespace faultline::trace
