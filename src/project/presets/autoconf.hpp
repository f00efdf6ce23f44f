#pragma once

#include "project/preset.hpp"

namespace faultline {

/// The feature `enable-x` is `--enable-x` or `--disable-x`, and `with-x` is `--with-x` or `--without-x`.
Preset autoconf_preset();

/// A command that makes the script `configure` if the current folder lacks it, and undoes an earlier run of it.
Strings prepare_configure();

/// A test's verdict, ending and output, from a run of `make check-TESTS` for it alone.
Step own_result_in_automake(Step step, const std::string& test);

}  // namespace faultline
