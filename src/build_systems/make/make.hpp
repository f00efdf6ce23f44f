#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// Features are macros, which the trace gives to every compile. Failing that, they are part of the compiler's name.
BuildSystem make_system();

/// The file that `make` would read; empty if there is none.
std::filesystem::path makefile_in(const std::filesystem::path& folder);

bool is_makefile(const std::filesystem::path& file);

/// The variables that the Makefiles test, and whose values change what `make` would do.
void find_make_variables(const OptionSearch& search, Draft& draft);

/// "check" or "test" if the text has such a rule; else empty.
std::string test_target(std::string_view makefile);

struct MakeValues {
  toolchain::Step step;
  process::Environment of;
};

/// What the Makefile in a folder of the tree makes of some variables.
MakeValues ask_make(const BuildContext& context, const std::filesystem::path& folder, const Strings& arguments,
                    const Strings& names, TimeLimit time_limit);

/// `CC=...` and `CXX=...`: the Makefile's or the user's compilers, with the flags and those for coverage. Nothing if
/// there are none. A Makefile may set or ignore CFLAGS, but it has to run the compiler.
Strings compilers_with(const BuildContext& context, const Strings& flags, bool has_makefile);

/// `make` on one processor, going on after errors.
Strings make_command(const Strings& variables, const Strings& targets);

}  // namespace faultline::build_systems
