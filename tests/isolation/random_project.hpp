#pragma once

#include <string>
#include <vector>

#include "isolation/evidence.hpp"
#include "model/feature_model.hpp"

// Random projects whose faults are known. Nothing here needs a test framework or a process.
namespace faultline::testing {

struct RandomProject {
  enum class Kind : std::uint8_t {
    plain,
    disjunctive,     ///< A && (B || C)
    exclusive_or,    ///< A && !B || !A && B
    masking,         ///< few steps, and each stops at its first error
    shared_message,  ///< several bugs print the same line
    varying_number,  ///< the messages count the selected options
    varying_word,    ///< the messages name the last selected option
  };
  static constexpr std::size_t kinds = 7;

  struct Bug {
    std::vector<Interaction> branches;  ///< it shows where any of them holds
    std::string test;                   ///< empty for the build
    std::string word;                   ///< its message has this word; bugs may share one
  };

  Kind kind = Kind::plain;
  FeatureModel model;
  std::vector<Bug> bugs;  ///< in the order in which a step meets them
  std::vector<std::string> tests{"t1", "t2", "t3"};
  bool keeps_going = false;  ///< the build goes on after an error; a test never does

  /// The errors of one test, or of the build if the name is empty. None if it passes.
  [[nodiscard]] std::vector<isolation::Symptom> errors(const Configuration& product, const std::string& test) const;
  /// Builds, and then runs the tests if that went well. The build cannot be seen into.
  [[nodiscard]] isolation::Observation run(const Configuration& product,
                                           const isolation::TestSelection& wanted = {}) const;
  /// The bugs, a line each.
  [[nodiscard]] std::string description() const;
};

/// Up to six bugs of one to four literals, among 10 to `most_options` options with some rules. The kinds take turns.
/// Each branch holds in some product, and some product passes.
RandomProject random_project(std::uint64_t seed, std::size_t most_options = 60);

}  // namespace faultline::testing
