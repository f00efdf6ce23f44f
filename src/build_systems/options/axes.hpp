// The axes of a CI matrix that are no option of the project's: the compiler, and what `--vary` asks for.
#pragma once

#include "build_systems/options/trial.hpp"

namespace faultline::build_systems {

/// The words that `--vary` takes.
Strings further_axis_names();

/// Above the axes in the model's file.
inline constexpr const char* axes_heading = "The axes of a CI matrix";

void add_axes(const OptionSearch& search, const Trial& trial, Draft& draft);

}  // namespace faultline::build_systems
