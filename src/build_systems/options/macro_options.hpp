#pragma once

#include <set>

#include "build_systems/options/option_search.hpp"

namespace faultline::build_systems {

/// For build systems without options of their own: the macros that the sources test and leave to the user.
void find_macro_options(const OptionSearch& search, Draft& draft, std::set<std::string> set_by_makefiles,
                        bool has_tests);

/// The defaults of such a project: no macro is given.
inline Interaction no_macros(const BuildContext& context) {
  return Configuration(context.project.model.size()).literals();
}

}  // namespace faultline::build_systems
