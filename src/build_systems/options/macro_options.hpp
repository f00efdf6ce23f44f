#pragma once

#include "build_systems/options/macros.hpp"
#include "build_systems/options/trial.hpp"

namespace faultline::build_systems {

/// For build systems without options of their own: the macros that the sources test and leave to the user.
void find_macro_options(const OptionSearch& search, const Trial& trial, Macros& macros, Draft& draft);

/// Gives each of the draft's numbers its bounds, and the values at which a guard changes.
void add_numbers(const Trial& trial, const Macros& macros, Draft& draft);

/// The numbers as the values of an option.
Strings texts_of(const std::set<std::int64_t>& values);

/// The defaults of such a project: no macro is given.
inline Interaction no_macros(const BuildContext& context) {
  return Configuration(context.project.model.size()).literals();
}

}  // namespace faultline::build_systems
