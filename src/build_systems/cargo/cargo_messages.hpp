#pragma once

#include "toolchain/diagnostic.hpp"

namespace faultline::build_systems {

/// The messages that Cargo and rustc print for people. A plain command gives those; the preset asks for JSON.
std::optional<toolchain::Diagnostic> read_cargo_message(toolchain::Lines lines, std::size_t at);

/// One of rustc's errors. `code` is such as "E0425", or empty; `source` is the line at which it points.
toolchain::Diagnostic rustc_error(FileLine place, const std::string& code, const std::string& message,
                                  std::string_view source);

}  // namespace faultline::build_systems
