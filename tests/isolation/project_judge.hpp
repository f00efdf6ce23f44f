#pragma once

#include "isolation/random_project.hpp"
#include "isolation/strategy.hpp"

// Judges the findings of a hunt against a random project's bugs, by SAT. Nothing here needs a test framework.
namespace faultline::testing {

/// Each list has a line for people about each case.
struct Judgement {
  /// Confirmed, although some product with the interaction passes.
  std::vector<std::string> wrong;
  /// A run showed it, and no finding with its message holds in that run or is unconfirmed.
  std::vector<std::string> missed;
  /// A bug whose message is its own has findings with several causes.
  std::vector<std::string> split;
  std::vector<std::string> unconfirmed;
  /// A bug that only companions name. It is missed unless it holds wherever their finding does.
  std::vector<std::string> only_companions;

  [[nodiscard]] bool is_flawless() const { return wrong.empty() && missed.empty() && split.empty(); }
  [[nodiscard]] std::string text() const;
};

Judgement judge_findings(const RandomProject& project, std::span<const isolation::Fault> findings,
                         std::span<const isolation::Observation> runs);

}  // namespace faultline::testing
