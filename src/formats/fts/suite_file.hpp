#pragma once

#include <filesystem>
#include <span>

#include "formats/scanner.hpp"
#include "model/feature_model.hpp"
#include "model/transition_system.hpp"

namespace faultline::formats {

/// A suite that remembers where each step was written.
struct SuiteFile {
  SourceText source;
  Suite suite;
  std::vector<std::vector<Token>> steps;  ///< by test
};

/// A VIBeS test set, or one test a line: actions between blanks, commas or semicolons, after an optional "NAME:". A
/// test without a name is called t1, t2 and so on by its place. Throws InputError for unknown actions.
SuiteFile read_suite(const std::filesystem::path& path, const TransitionSystem& system);

/// The actions between blanks, quoted where they must be.
std::string actions_text(const TransitionSystem& system, std::span<const ActionId> actions);

/// One "NAME: ACTIONS" a line.
std::string suite_text(const TransitionSystem& system, const Suite& suite);

/// A VIBeS test set, which lists for each test the transitions of one of its `paths`.
std::string suite_xml(const FeatureModel& model, const TransitionSystem& system, const Suite& suite,
                      std::span<const std::vector<std::size_t>> paths);

}  // namespace faultline::formats
