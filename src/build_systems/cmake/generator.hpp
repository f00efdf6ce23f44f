// faultline prefers Ninja, which lets it reuse objects. A project that Ninja cannot build gets CMake's own default.
#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Whether we choose Ninja: it is installed, and the arguments name no generator.
bool chooses_ninja(const Strings& arguments);

/// The arguments that choose Makefiles.
Strings makefiles_generator();

/// Whether Ninja itself refused the build's files, or the project refused Ninja.
bool blames_ninja(const toolchain::Step& step);

/// Whether a compile lacked a header that the tree has by now. Make builds in another order, on which a project may
/// rely.
bool came_too_early(const toolchain::Step& step, const std::filesystem::path& tree);

bool is_ninja_tree(const std::filesystem::path& tree);

/// With a generator for several build types, `flag` and the one that the arguments ask for. Else nothing.
Strings build_type_arguments(const BuildContext& context, const std::string& flag);

}  // namespace faultline::build_systems
