// What the actions of a build were given, in a form that can be compared between configurations. It shows whether an
// option arrived at the compiler, and whether the code looks at it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "trace/action.hpp"

namespace faultline::trace {

/// For each real action, under "compile src/a.c -> a.o" or "link app": a hash of its tool, arguments, delivered flags
/// and variables, and of the generated text files that it read. The folders' paths play no part. It reads the tree.
std::map<std::string, std::uint64_t> fingerprints(const BuildTrace& trace, const Folders& folders);

/// Each macro that real compiles got by -D or by a #define in a generated header, with all its values. -DX gives "1".
std::map<std::string, std::set<std::string>> given_macros(const BuildTrace& trace, const Folders& folders);

/// The text of each file in the folders that a real compile read.
std::vector<std::string> project_texts(const BuildTrace& trace, const Folders& folders);

enum class MacroUse : std::uint8_t {
  none,      ///< not mentioned, apart from comments, strings and its own #define or #undef
  presence,  ///< only tested by #ifdef, #ifndef or `defined`
  value,
};

/// How C or C++ texts use each of the macros.
std::map<std::string, MacroUse> macro_uses(const std::vector<std::string>& texts, const std::set<std::string>& macros);

}  // namespace faultline::trace
