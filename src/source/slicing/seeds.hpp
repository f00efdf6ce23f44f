#pragma once

#include <string_view>
#include <vector>

#include "source/program.hpp"
#include "source/test_cases.hpp"

// Lines to slice from. Each list is in order, and empty if the program has no such name.
namespace faultline::source {

/// The lines at which a test judges: its assertions, and those of the helpers that it calls in its own file.
/// For a test without any, all its lines.
std::vector<LineId> assertions_of(const Program& program, const SourceTest& test);
/// By a name that `find_test` understands.
std::vector<LineId> assertions_of(const Program& program, std::span<const SourceTest> tests, std::string_view test);

/// The lines that call, read or write a function, field, global or macro, whether or not the program defines it.
std::vector<LineId> uses_of(const Program& program, std::string_view name);

/// The lines at which the definitions of a function, field, global or macro name it.
std::vector<LineId> definitions_of(const Program& program, std::string_view name);

}  // namespace faultline::source
