#pragma once

// What the build's own files say near a unit or a macro. They are not understood, only searched for the names of
// options, which then suggest rules and break ties between them.

#include <map>
#include <string>
#include <string_view>

namespace faultline::scanning {

/// By a macro, a flag, or the name of a source without its ending, in lower case.
using BuildLines = std::multimap<std::string, std::string>;

/// Starts a line that is not from a file, and only breaks ties.
inline constexpr std::string_view mere_hint = "# ";

/// Adds each line that names one, with the `if` lines around it. The text may be CMake's, make's, Meson's or a shell's.
void add_build_lines(std::string_view text, BuildLines& lines);

/// The macro of a string or a number is defined only where its symbol's dependencies hold.
void add_kconfig_lines(std::string_view text, BuildLines& lines);

}  // namespace faultline::scanning
