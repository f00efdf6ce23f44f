#pragma once

// Joins the versions of a command or of a generated file into one list, each of whose parts has a condition.

#include <optional>

#include "scanning/learning/rule_learner.hpp"
#include "scanning/reading/lexer.hpp"
#include "support/strings.hpp"

namespace faultline::scanning {

struct Template {
  std::vector<GuardedText> parts;
  /// Some part follows no rule, as a count or a checksum does. It is kept as the first survey had it.
  bool is_irregular = false;
  /// For each rule that has a rival, the configurations that would tell the two apart.
  std::vector<Condition> questions;

  [[nodiscard]] Strings parts_in(const Configuration& product) const;
};

/// By survey; nothing for one that lacks the command or the file.
using Versions = std::vector<std::optional<Strings>>;

Template learn_template(const Versions& versions, const RuleLearner& learner);

/// A generated file as parts that can come and go by themselves: its lines without comments, and its short
/// conditionals as wholes.
Strings parts_of_file(std::string_view text);

}  // namespace faultline::scanning
