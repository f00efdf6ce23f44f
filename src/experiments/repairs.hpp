#pragma once

// The small changes that may undo a slip in one statement: another operator, number, name or type, an operand more or
// less, or what a similar line has in that place.

#include "experiments/live_file.hpp"

namespace faultline::experiments {

struct Edit {
  std::string_view old_text;  ///< a view into the file; empty for an insertion
  std::string new_text;
  double plausibility = 0;  ///< that a slip in this statement is undone by it, up to a common factor
  /// It deletes a statement or fixes a condition. That tells which code the failure needs, but mends nothing.
  bool is_blunt = false;
};

/// For a site, or the body of a macro as a site of the kind `value`. The likeliest come first.
std::vector<Edit> repairs_of(const LiveFile& file, const Site& site, const DifferingNames& differing);

/// `text` holds the edit's old text.
std::string edited(std::string_view text, const Edit& edit);

}  // namespace faultline::experiments
