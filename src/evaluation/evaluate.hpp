#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "evaluation/assessment.hpp"
#include "evaluation/isolation_trials.hpp"
#include "project/project.hpp"

namespace faultline::evaluation {

struct EvaluationOptions {
  std::size_t strength = 2;
  Sample sample;  ///< if empty, one of that strength is drawn
  std::size_t bugs = 30;
  std::optional<std::size_t> combined;  ///< versions with several bugs; by default half as many as with one
  std::size_t isolated = 3;             ///< bugs to isolate by further builds
  bool optional_code = false;           ///< seed only lines that some products lack
  bool executed_code = false;           ///< seed only lines that some test executes
  std::size_t jobs = 1;
  std::filesystem::path state;
  std::uint64_t seed = default_seed;
  std::stop_token stop;
  std::function<void(const std::string&)> progress = [](const std::string&) {};
  /// So many bugs are tried, out of so many.
  std::function<void(std::size_t, std::size_t)> advance = [](std::size_t, std::size_t) {};
  Warn warn = [](const Notice&) {};
  /// Gets each version that fails in some products only.
  std::function<void(const LabelledSpectra&)> keep = [](const LabelledSpectra&) {};
};

enum class BugOutcome : std::uint8_t { unreached, survived, fails_some, fails_all, hangs, does_not_build };
inline constexpr std::array<std::string_view, 6> bug_outcome_names{"unreached", "survived", "fails_some",
                                                                   "fails_all", "hangs",    "does_not_build"};

struct EvaluatedBug {
  Mutant mutant;
  BugOutcome outcome = BugOutcome::does_not_build;
  std::size_t containing_products = 0;
  std::size_t failing_products = 0;
  std::optional<std::size_t> rank;  ///< if it fails some products only
  std::optional<IsolationTrial> isolation;
};

struct Evaluation {
  std::size_t products = 0;
  std::size_t tests = 0;             ///< in all products together
  std::size_t unbuilt_products = 0;  ///< left out, as are tests that fail without a seeded bug
  std::size_t unsound_tests = 0;
  std::size_t test_runs = 0;  ///< with seeded bugs
  std::vector<EvaluatedBug> bugs;
  Assessment single;
  Assessment several;
  bool complete = true;  ///< false after a stop request; `bugs` then has only those that were tried
};

/// Seeds bugs in a copy of the project, and finds out what its sample and tests catch and how well that is explained.
Evaluation evaluate(const project::Project& project, const EvaluationOptions& options);

}  // namespace faultline::evaluation
