#pragma once

// A hunt takes shortcuts that the project's own runner does not: it reuses build trees, runs only some tests and in
// its own order, runs several at once, and repeats a failed test in the same tree. A fault must be the project's, so
// each is verified by a run without shortcuts. Where the two disagree, that shortcut is given up.

#include <set>

#include "runner/run_history.hpp"

namespace faultline::runner {

/// The shortcuts that a project does not bear.
struct Precautions {
  bool always_clean = false;
  /// These run alone, and after all tests that the project lists before them.
  std::set<std::string> sensitive_tests;
  /// A first run of these leaves something behind that lets a second pass. They are never repeated in one tree.
  std::set<std::string> stateful_tests;

  bool operator==(const Precautions&) const = default;
};

/// So many clean builds in a row must show that a test fails first and then passes, for that to be no chance.
inline constexpr std::size_t sightings_of_state = 3;

/// The precautions that are known, with those that the runs call for.
Precautions precautions_for(const RunHistory& history, Precautions known);

/// Whether the run has a verdict that came by a shortcut which has been given up.
bool is_tainted(const store::Run& run, const Precautions& precautions);

/// Whether the test failed, and passed when it was repeated once.
bool passed_on_repeat(const store::Run& run, const std::string& test);

}  // namespace faultline::runner
