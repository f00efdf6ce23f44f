#pragma once

#include "scanning/reading/lexer.hpp"

namespace faultline::scanning {

/// The part of `where` in which the expanded tokens of an #if are not 0. Throws Unreadable if there are too many cases.
Condition where_true(const Tokens& tokens, Condition where, const Spellings& spellings);

}  // namespace faultline::scanning
