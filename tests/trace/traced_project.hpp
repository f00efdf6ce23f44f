// A tiny project in a scratch folder, whose commands run under a tracer.
#pragma once

#include <gmock/gmock.h>

#include "helpers/scratch.hpp"
#include "trace/records.hpp"
#include "trace/tracer.hpp"

namespace faultline::trace {

class TracedProject : public ::testing::Test {
 protected:
  void write(const std::string& name, std::string_view text) const { scratch.write("project/" + name, text); }
  [[nodiscard]] std::string read(const std::string& name) const { return scratch.read("project/" + name); }
  [[nodiscard]] std::string path(const std::string& name) const { return (root / name).string(); }

  /// Runs a script in the project's folder, and keeps what it printed.
  BuildTrace run(const std::string& script, const Flags& flags = {}) {
    const std::filesystem::path records = scratch.path() / ("records-" + std::to_string(++runs));
    const process::Environment base{{"CCACHE_DIR", (scratch.path() / "ccache").string()}, {"LC_ALL", "C.UTF-8"}};
    std::filesystem::create_directories(root);
    outcome = process::run_process({.arguments = process::shell_command(script),
                                    .folder = root,
                                    .environment = tracer.environment(records, flags, base)});
    return read_trace(records);
  }

  BuildTrace build(const std::string& script, const Flags& flags = {}) {
    BuildTrace trace = run(script, flags);
    EXPECT_TRUE(outcome.exited_with(0)) << outcome.output;
    return trace;
  }

  [[nodiscard]] std::vector<std::string> real_names(const BuildTrace& trace) const {
    std::vector<std::string> names;
    for (const Action& action : trace.actions) {
      if (action.is_real()) names.push_back(name_of(action, folders));
    }
    return names;
  }

  testing::Scratch scratch;
  std::filesystem::path root = std::filesystem::canonical(scratch.path()) / "project";
  Folders folders{root, root / "build"};
  Tracer tracer{scratch.path() / "tools"};
  process::ProcessOutcome outcome;
  int runs = 0;
};

}  // namespace faultline::trace
