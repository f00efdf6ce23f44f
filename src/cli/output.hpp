#pragma once

#include <nlohmann/json_fwd.hpp>

#include "support/error.hpp"

namespace faultline::cli {

/// Prints the object on one line of standard output, with the field "format" first.
void print_json(const nlohmann::ordered_json& result);

/// Prints to standard error. Fits `Warn`.
void print_warning(const Notice& notice);

}  // namespace faultline::cli
