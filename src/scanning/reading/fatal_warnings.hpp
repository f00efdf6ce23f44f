#pragma once

#include <span>

#include "scanning/reading/lexer.hpp"

namespace faultline::scanning {

/// The products in which these flags make an error of the warning, which is named as after `-W`. Many projects have an
/// option for `-Werror`, and it then has a part in each such fault although no guard names it.
Condition where_warning_is_fatal(std::span<const GuardedText> flags, std::string_view warning);

}  // namespace faultline::scanning
