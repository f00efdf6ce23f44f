#pragma once

// Joins the versions of a command or of a generated file into one list, each of whose parts has a condition.

#include <optional>

#include "scanning/learning/rule_learner.hpp"
#include "scanning/reading/lexer.hpp"
#include "support/strings.hpp"

namespace faultline::scanning {

struct Template {
  std::vector<GuardedText> parts;
  /// Those that follow no rule, as a count or a checksum does. They are kept as the first survey had them.
  std::size_t irregular_parts = 0;
  /// For each rule that has a rival, the configurations that would tell the two apart.
  std::vector<Condition> questions;

  [[nodiscard]] bool is_irregular() const { return irregular_parts > 0; }
  [[nodiscard]] bool is_mostly_irregular() const;
  [[nodiscard]] Strings parts_in(const Configuration& product) const;
  /// Whether the product's real version is as the rules say. What is mostly irregular is not expected to be.
  [[nodiscard]] bool predicts(const Configuration& product, const Strings& real) const;
};

/// By survey; nothing for one that lacks the command or the file.
using Versions = std::vector<std::optional<Strings>>;

Template learn_template(const Versions& versions, const RuleLearner& learner);

/// A generated file as parts that can come and go by themselves: its lines without comments, and its short
/// conditionals as wholes.
Strings parts_of_file(std::string_view text);

}  // namespace faultline::scanning
