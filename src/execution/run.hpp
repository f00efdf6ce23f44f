#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "process/process.hpp"

// The record of building and testing one configuration, as the store keeps it.
namespace faultline {

enum class Verdict : std::uint8_t { passed, failed, timed_out, unjudged };

/// How a build, a listing of tests or one test ended.
struct Step {
  Verdict verdict = Verdict::passed;
  std::string ending;  ///< such as "exit status 2"
  double seconds = 0;
  std::string output;  ///< all of it while the step is fresh; in a Run, only the error lines of a failure

  [[nodiscard]] bool passed() const { return verdict == Verdict::passed; }
  [[nodiscard]] bool failed() const { return verdict == Verdict::failed || verdict == Verdict::timed_out; }
};

/// Thrown when a stop request ends a step, which then has no verdict.
struct Stopped {};

/// Status 0 passes, 125 cannot be judged, and anything else fails. Throws Stopped.
Step judge(process::ProcessOutcome outcome);

struct TestResult {
  std::string name;
  Step step;  ///< of the last attempt: a test is repeated only while it fails
  std::size_t attempts = 1;
  std::string flaky_signature;  ///< of the failure, if it then passed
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

  std::optional<Step> build;
  std::optional<Step> listing;
  std::vector<std::string> listed;
  std::vector<TestResult> results;
  bool finished = false;
};

}  // namespace faultline
