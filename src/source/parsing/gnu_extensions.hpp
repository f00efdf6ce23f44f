#pragma once

#include <string>

namespace faultline::source {

/// Overwrites with spaces what macros leave in preprocessed text and the grammars allow in too few places:
/// `__attribute__((...))` and its like, and the types given to built-in functions. Lines keep their numbers.
void blank_gnu_extensions(std::string& text);

}  // namespace faultline::source
