#pragma once

// What `configure` and Automake's test harness print.

#include "support/strings.hpp"
#include "toolchain/step.hpp"

namespace faultline::build_systems {

std::optional<toolchain::Diagnostic> read_configure_message(toolchain::Lines lines, std::size_t at);

/// The checks for a header, function or library that succeeded, named as in a diagnostic's `failed_check`.
Strings passed_configure_checks(std::string_view output);

/// A test's verdict, exit and output, from a run of `make check-TESTS` for it alone and the log that it left.
toolchain::Step own_result_in_automake(toolchain::Step step, const std::string& test,
                                       const std::optional<std::string>& log = {});

}  // namespace faultline::build_systems
