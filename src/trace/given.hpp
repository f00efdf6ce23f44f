// The macros that the compiles of a build were given, and whether the code looks at them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "trace/action.hpp"

namespace faultline::trace {

/// Each macro that real compiles got by -D or by a #define in a generated header, with all its values. -DX gives "1".
std::map<std::string, std::set<std::string>> given_macros(const BuildTrace& trace, const Folders& folders);

enum class MacroUse : std::uint8_t {
  none,      ///< not mentioned, apart from comments, strings and its own #define or #undef
  presence,  ///< only tested by #ifdef, #ifndef or `defined`
  value,
};

/// How C or C++ texts use each of the macros.
std::map<std::string, MacroUse> macro_uses(const std::vector<std::string>& texts, const std::set<std::string>& macros);

}  // namespace faultline::trace
