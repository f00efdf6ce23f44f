#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "execution/run.hpp"

// A signature is an error line without what differs between two sightings of one fault: addresses, offsets, columns,
// temporary names and the compiler's suggestions. The steps here carry error_lines() as their output.
namespace faultline {

/// Starts a preset's line for an option that did not get the value asked for. Such a build counts as rejected.
inline constexpr std::string_view override_mark = "the build system overrides ";
/// Starts the ending of a build that cannot be judged because the machine lacks something that it needs.
inline constexpr std::string_view not_installed_mark = "a dependency is not installed: ";

/// One for each distinct error of a compiler, linker or build system; failing those, one as for a test. If the project
/// rejected the configuration on purpose, only that counts, since other errors are then to be expected.
std::vector<std::string> build_signatures(const Step& step);

/// The lines without the errors that have one of these signatures, and what follows each up to the next error.
std::string without_errors(std::string_view error_lines, const std::set<std::string>& signatures);

/// The line that says best why a test failed, or else how it ended.
std::string test_signature(const Step& step);

/// Whether it comes from #error, CMake's message() or the like.
bool is_rejection(std::string_view signature);

/// The shell's line if the step failed because a command does not exist or may not be run; else empty.
std::string missing_command(const Step& step);

}  // namespace faultline
