#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// The feature `enable-x` is `--enable-x` or `--disable-x`, and `with-x` is `--with-x` or `--without-x`.
BuildSystem autoconf_system();

void find_autoconf_options(const OptionSearch& search, Draft& draft);

/// A command that makes the script `configure` if the current folder lacks it, and undoes an earlier run of it.
Strings prepare_configure();

}  // namespace faultline::build_systems
