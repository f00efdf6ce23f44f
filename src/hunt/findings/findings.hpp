#pragma once

#include <filesystem>

#include "experiments/experiments.hpp"
#include "hunt/sample/shard.hpp"
#include "isolation/strategy.hpp"
#include "localization/build_failure.hpp"
#include "model/feature_model.hpp"
#include "project/accepted_faults.hpp"
#include "project/project.hpp"
#include "runner/shortfall.hpp"
#include "scanning/scan_result.hpp"
#include "support/strings.hpp"

// What a hunt has to say.
namespace faultline::hunt {

enum class Phase { build, test };

/// A run after which fewer options could be to blame. Options that always go together count as one.
struct NarrowingStep {
  std::size_t run = 0;  ///< its position in the result
  bool failed = false;
  std::size_t shared = 0;  ///< literals that all the failures so far have
  /// Interactions of the fault's size that agree with the verdicts so far; nothing if they took too long to count.
  std::optional<double> candidates;
};

struct Patch {
  enum class Kind : std::uint8_t { source, rule };
  Kind kind = Kind::source;
  std::string summary;
  std::string diff;
  bool is_guess = false;  ///< nothing speaks for it but that the tests pass
};

struct Finding {
  isolation::Fault fault;
  /// As `run --fault` and `masked_by` know it. Faults come first, then missing constraints, then the unjudged.
  std::size_t number = 0;
  /// The number of the first finding with the same cause.
  std::size_t cause = 0;
  std::string id;
  Phase phase = Phase::build;
  std::vector<std::string> tests;                  ///< those that fail with it
  Configuration example;                           ///< a product that shows it
  std::int64_t run = 0;                            ///< of that product
  std::filesystem::path log;                       ///< likewise
  std::string error_lines;                         ///< likewise
  std::vector<toolchain::Diagnostic> diagnostics;  ///< those of its build that belong to this finding
  std::string reproduce;
  std::string mend;  ///< the command that looks for a patch; empty if none can be expected

  std::string command;                        ///< the project's own way to build `example`, if that is one line
  std::vector<scanning::Remark> explanation;  ///< from the guards
  std::size_t failing_configurations = 0;
  /// The interactions that no product's tests can reach until it is mended.
  std::size_t untestable = 0;
  std::vector<Interaction> untestable_examples;
  std::vector<localization::Location> locations;  ///< best first, relative to the project
  std::vector<FileLine> alike;                    ///< many further lines that the evidence cannot tell apart
  std::string difference;                         ///< which lines decide between failing and passing, as a sentence
  std::optional<experiments::Guess> guess;
  /// The part of the interaction that the fault needs to exist, if the rest is needed only for tests to see it.
  std::optional<Interaction> exists_under;
  std::vector<NarrowingStep> narrowing;
  std::optional<std::string> accepted;   ///< if faultline.toml accepts it, the reason given there
  std::optional<bool> is_new;            ///< for a fault under `--since`
  std::optional<FileLine> changed_line;  ///< for a new one: the line of the change that is likeliest to blame
  std::vector<Patch> patches;            ///< those that `faultline mend` has verified, best first

  [[nodiscard]] bool is_old() const { return is_new == false; }
  [[nodiscard]] bool fails_the_job() const { return !accepted && !is_old(); }
};

/// A product that contains a fault and passes its own tests.
struct FalsePass {
  std::string name;  ///< in the spectra
  Configuration configuration;
  std::size_t fault = 0;  ///< its number
  bool proven = false;    ///< another product's test fails on it
  double score = 0;
  std::vector<std::string> reasons;
};

/// A test whose verdict in a build with coverage is not that in the plain build.
struct ChangedVerdict {
  std::string test;
  Configuration configuration;
  bool passes_with_coverage = false;
};

struct FlakyTest {
  std::string test;  ///< empty for the build
  std::string signature;
  std::size_t configurations = 0;  ///< in which it both failed and passed
  Configuration example;
  std::set<std::int64_t> runs;  ///< in which it failed
  std::filesystem::path log;    ///< of the first
};

/// What the action sequences that were played cover, as `fts coverage` measures it.
struct RiskCovered {
  std::size_t k = 0;
  std::size_t played = 0;
  std::size_t sequences = 0;
  double absolute = 0;
  double relative = 0;
  bool exact = false;
  std::string drawing;  ///< Graphviz DOT; empty for a system too large to read
};

/// Whether the options reached the builds.
struct OptionReach {
  bool is_opaque = false;  ///< no compile was seen, so neither that nor the files read could be checked
  std::vector<FeatureId> without_effect;
  bool nothing_arrived = false;  ///< all configurations were built alike
};

/// What a hunt with `--since` made of the changes.
struct ChangeReport {
  std::string revision;
  std::string commit;
  Strings files;
  Strings widened;                 ///< why more was checked than the changed lines
  std::vector<FeatureId> options;  ///< that the changed build files touch
  bool is_narrow = true;           ///< the hunt had no sample of all options
  bool needs_no_build = false;
  bool is_blocked = false;                            ///< some changed code lies behind a finding
  std::optional<std::vector<FileLine>> without_test;  ///< nothing if that was not measured
};

struct HuntResult {
  std::size_t strength = 0;
  std::size_t configurations = 0;
  std::size_t builds = 0;        ///< by this call
  std::size_t dry_runs = 0;      ///< of those
  std::size_t replays = 0;       ///< by this call
  std::size_t tests_run = 0;     ///< likewise
  std::size_t tests_reused = 0;  ///< verdicts of earlier calls
  double seconds = 0;
  double own_seconds = 0;       ///< of processor time, without the commands
  double locating_seconds = 0;  ///< of processor time, with the commands
  bool has_tests = false;
  bool is_scan = false;                      ///< it had no sample and no tests
  std::optional<scanning::ScanResult> scan;  ///< nothing if the source was not read
  /// It ran to its end, and every interaction that can be tested was.
  bool complete = false;
  bool built_any = false;
  bool judged_any_whole = false;  ///< some configuration was built, and all its tests ran
  OptionReach reach;
  runner::Shortfall shortfall;
  std::optional<Shard> shard;
  std::optional<ChangeReport> changes;

  std::vector<store::Run> runs;  ///< to which the faults' observations point

  std::vector<Finding> faults;
  std::vector<Finding> missing_constraints;
  std::vector<Finding> unjudged;  ///< skips, missing dependencies, and products without a test
  std::vector<FlakyTest> flaky;
  std::vector<FalsePass> false_passing;
  std::vector<ChangedVerdict> changed_by_coverage;
  std::vector<project::AcceptedFault> accepted_gone;
  std::vector<project::AcceptedFault> accepted_unchecked;  ///< not met, but nothing that has them passed

  std::optional<RiskCovered> risk;
  std::uint64_t interactions = 0;
  std::uint64_t interactions_tested = 0;
};

}  // namespace faultline::hunt
