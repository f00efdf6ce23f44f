// Finds the functions and variables that a unit's text defines for other units, under whatever guard. It reads only the
// shape of the outermost statements, and so misses definitions that macros write.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "trace/tokens.hpp"

namespace faultline::trace {

/// The names without their qualifiers, as views into the text.
std::vector<std::string_view> defined_names(std::span<const Token> tokens);

}  // namespace faultline::trace
