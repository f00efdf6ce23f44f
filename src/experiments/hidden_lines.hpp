#pragma once

// The lines that no coverage shows. Each is suspect in proportion to the executed lines that use it or stand beside it.

#include "experiments/suspects.hpp"

namespace faultline::experiments {

/// The further lines of a statement, the macros that the statements use, and the tables, types and declarations that
/// they use and that the passing product has otherwise. `option` is what that product lacks, in words.
void add_hidden_lines(Suspects& suspects, const std::string& option);

/// A condition that has one value in both products, although the option may have been meant to decide it.
struct DoubtfulGuard {
  const LiveFile* file = nullptr;
  const Branch* branch = nullptr;
  double score = 0;
  std::string reason;  ///< empty if it only stands near suspects
};

/// The likeliest first.
std::vector<DoubtfulGuard> doubtful_guards(const Suspects& suspects, const std::string& option);

/// The directives that make the difference between the two products at these lines.
std::set<FileLine> deciding_guards(const Suspects& suspects, const std::set<FileLine>& lines);

}  // namespace faultline::experiments
