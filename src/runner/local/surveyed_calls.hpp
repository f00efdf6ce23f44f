#pragma once

#include "scanning/workbench.hpp"
#include "trace/action.hpp"

namespace faultline::runner {

/// Adds the units and links of a trace to the survey. A command that compiles and links gives a unit for each source.
void add_calls(const trace::BuildTrace& trace, const trace::Folders& folders, scanning::Survey& survey);

/// The words of a command again, from flags that keep an option and its value together.
Strings words_of_flags(const Strings& flags);

}  // namespace faultline::runner
