#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "coverage/instrumented_build.hpp"
#include "helpers/scratch.hpp"

namespace faultline::testing {

/// A project in a folder with a space in its name, built and tested with coverage as a hunt would.
class LiveProject {
 public:
  struct Run {
    process::ProcessOutcome outcome;
    std::set<std::string> covered;
    std::vector<std::string> stack;
  };

  void write(const std::string& name, std::string_view content) const { scratch_.write("my project/" + name, content); }
  [[nodiscard]] std::filesystem::path root() const { return scratch_.path() / "my project"; }
  [[nodiscard]] std::filesystem::path build_folder() const { return root() / ".faultline/build"; }
  [[nodiscard]] std::filesystem::path test_folder(const std::string& name) const {
    return root() / ".faultline" / name;
  }

  /// Files whose names start with "test" hold no statements.
  void build(const std::string& command, const process::Environment& more = {});
  [[nodiscard]] std::set<std::string> contained() const;
  [[nodiscard]] process::ProcessOutcome start(const std::string& command, const std::string& name = "run",
                                              std::optional<double> time_limit = {}) const;
  Run read(const process::ProcessOutcome& outcome, const std::string& name = "run");
  Run test(const std::string& command) { return read(start(command)); }
  [[nodiscard]] process::ProcessOutcome without_coverage(const std::string& command) const;

  std::vector<std::string> warnings;

 private:
  Scratch scratch_;
  std::optional<coverage::CoverageTools> tools_;
  std::optional<coverage::InstrumentedBuild> build_;
};

/// "FILE:N" for each N.
std::set<std::string> lines_in(const std::string& file, const std::vector<int>& lines);

}  // namespace faultline::testing
