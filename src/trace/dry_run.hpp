#pragma once

// A dry run tells what a build would compile and link, for about the price of its configure step. stand_in/dry_run.h
// says how.

#include <filesystem>
#include <set>
#include <span>

#include "trace/action.hpp"

namespace faultline::trace {

/// The dry runs of one tree.
class DryRuns {
 public:
  /// `units` are the project's own source files. Outputs are left out only if their path starts with that of `tree`.
  DryRuns(const std::filesystem::path& tree, std::span<const std::filesystem::path> units);

  /// Writes the plan for the next run, and returns the variable that names it.
  [[nodiscard]] process::Environment prepare() const;
  /// After a run: notes the programs that the build tried to start, which are made for real from now on. Returns
  /// whether there were new ones. A program that holds much of the project is no tool of the build, and is left out.
  bool note_tools(const BuildTrace& trace);
  /// Whether the output is a part of such a tool.
  [[nodiscard]] bool is_real(const std::string& output) const;
  /// So that a build which goes by the times of files does all of it again.
  void remove_placeholders(const BuildTrace& trace) const;

 private:
  std::string tree_;
  std::filesystem::path plan_;
  std::string units_;
  std::size_t unit_count_;
  std::set<std::string> real_;
};

/// The files among a link's arguments and inputs that the build itself makes, also where `-lNAME` or a symbolic link
/// names them.
std::vector<std::string> own_inputs(const Action& link, const std::set<std::string>& outputs);

}  // namespace faultline::trace
