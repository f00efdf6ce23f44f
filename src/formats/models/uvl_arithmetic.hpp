#pragma once

#include "formats/models/uvl_constraint.hpp"

namespace faultline::formats {

/// A comparison that needs more case distinctions is refused.
inline constexpr std::size_t most_arithmetic_cases = 100'000;

/// Whether the operand that starts here is a comparison, such as sum(Price) < 10.
bool at_uvl_comparison(Scanner scanner);

/// The Boolean formula that holds exactly where the comparison does. An attribute counts as 0 where its feature is
/// deselected, and a comparison with a division by 0 does not hold.
Formula read_uvl_comparison(Scanner& scanner, const UvlScope& scope);

}  // namespace faultline::formats
