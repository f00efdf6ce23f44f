#pragma once

#include "build_systems/build_system.hpp"
#include "build_systems/options/dependencies.hpp"

namespace faultline::build_systems {

/// The feature `enable-x` is `--enable-x` or `--disable-x`, and `with-x` is `--with-x` or `--without-x`.
BuildSystem autoconf_system();

/// Runs `configure` in the search's scratch folder, which holds the sources. Such runs share a cache.
Attempt try_configure(const OptionSearch& search, const FeatureModel& model,
                      const std::vector<project::PlainSetting>& settings);

void find_autoconf_options(const OptionSearch& search, Draft& draft);

/// A command that makes the script `configure` if the current folder lacks it, and undoes an earlier run of it.
Strings prepare_configure();

}  // namespace faultline::build_systems
