#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "toolchain/diagnostic.hpp"
#include "toolchain/exit.hpp"

namespace faultline::toolchain {

enum class Verdict : std::uint8_t { passed, failed, timed_out, unjudged };

/// Why a step has the verdict `unjudged`.
enum class Skip : std::uint8_t { none, status_125, skipped, absent, not_built, fixture_failed, missing_dependency };

/// How a build, a listing of tests or one test ended.
struct Step {
  Verdict verdict = Verdict::passed;
  Exit exit;
  double seconds = 0;
  std::string output;  ///< all that it printed; dropped once it is in the log
  Skip skip = Skip::none;
  /// Of a step made of several commands: where in the output the one that failed begins.
  std::size_t failure_start = 0;
  std::string error_lines;  ///< what is worth keeping of a failure's output
  std::vector<Diagnostic> diagnostics;
  /// Of a test that failed: the files that the build had made and the test opened. Empty if that is not known.
  std::vector<std::string> opened;

  /// A failure that a test runner or a check of ours reports without an exit status.
  static Step failure(std::string output = {}, double seconds = 0);
  static Step skipped(Skip why, double seconds = 0);

  [[nodiscard]] bool passed() const { return verdict == Verdict::passed; }
  [[nodiscard]] bool failed() const { return verdict == Verdict::failed || verdict == Verdict::timed_out; }
  /// The first diagnostic of the kind, or null.
  [[nodiscard]] const Diagnostic* find(Diagnostic::Kind kind) const;
};

/// The diagnostics that are failures of their own, each signature once. A step that failed has at least one.
///
/// After a refusal, other errors are to be expected and are left out. So are those that a missing dependency causes.
std::vector<const Diagnostic*> failures_of(const Step& step);

/// The signature of the first failure; empty if there is none.
std::string signature_of(const Step& step);

/// The shell's line if the step ended because its command does not exist or may not be run; else empty.
std::string missing_command(const Step& step);

/// How it ended, such as "exit status 2" or "skipped". Logs and signatures show it, and nothing reads it back.
std::string ending_of(const Step& step);

}  // namespace faultline::toolchain
