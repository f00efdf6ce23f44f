#pragma once

#include <map>
#include <string>
#include <string_view>

namespace faultline::source {

/// Whether each of some macros is defined, as 1. Nothing is known of the others.
using KnownMacros = std::map<std::string, bool, std::less<>>;

/// C or C++ text with empty lines in place of the `#if` branches that these macros rule out. A branch that depends on
/// anything else stays.
std::string without_dead_branches(std::string_view text, const KnownMacros& macros);

}  // namespace faultline::source
