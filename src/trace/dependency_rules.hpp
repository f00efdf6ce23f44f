// Reads the dependency files of compilers and linkers, which are rules in make's syntax.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline::trace {

/// The prerequisites of all rules, with a compiler's escapes undone.
std::vector<std::string> compiler_prerequisites(std::string_view rules);

/// GNU ld and mold escape nothing, but every linker also gives each input a line of its own, as a target.
std::vector<std::string> linker_prerequisites(std::string_view rules);

}  // namespace faultline::trace
