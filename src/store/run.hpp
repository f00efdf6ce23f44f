#pragma once

// The record of building and testing one configuration, as the store keeps it.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "toolchain/step.hpp"

namespace faultline::store {

struct TestResult {
  std::string name;
  toolchain::Step step;  ///< of the last attempt: a test is repeated only while it fails
  std::size_t attempts = 1;
  std::string flaky_signature;  ///< of the failure, if it then passed
  /// It ran in a fresh build, right after all the tests that the project lists before it.
  bool in_order = false;
  /// No other command of ours ran meanwhile, and it had all the time that it may take.
  bool alone = false;
};

/// What the trace of a build showed.
struct BuildFacts {
  /// Its compiles were seen, by the trace or in the build system's own records.
  bool seen = false;
  /// For a failed build: each compile and link that ran, with the signatures of what it printed.
  std::map<std::string, std::vector<std::string>> actions;
  /// For a build that passed: a hash of each thing that a step was given, such as an argument or a line of a generated
  /// header. They are sorted, and do not depend on where the build tree lies.
  std::vector<std::uint64_t> given;
  /// For each macro that is named as an option and that the code uses: what the code sees of it.
  std::map<std::string, std::string> option_macros;
  /// The checks of the configure step that succeeded.
  std::set<std::string> passed_checks;
  /// The files that it read and that are not the project's. The store keeps them for all runs together.
  std::set<std::string> outside_files;
};

struct Run {
  std::int64_t id = 0;
  Configuration configuration;
  /// The tests to run; all if not given.
  std::optional<std::set<std::string>> wanted;
  /// Before the build, whether it has to start from nothing; afterwards, whether it did.
  bool clean = false;
  /// Do not reuse a finished build of this configuration.
  bool rebuild = false;
  /// It verifies a failure: its tests run as the project's own runner would run them, with nothing beside them.
  bool strict = false;

  std::optional<toolchain::Step> build;
  BuildFacts facts;
  std::optional<toolchain::Step> listing;
  std::vector<std::string> listed;
  std::vector<TestResult> results;
  bool finished = false;

  /// Null if the test has not run.
  [[nodiscard]] const TestResult* result_of(const std::string& test) const {
    for (const TestResult& result : results) {
      if (result.name == test) return &result;
    }
    return nullptr;
  }
};

}  // namespace faultline::store
