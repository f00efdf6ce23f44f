#pragma once

#include <functional>
#include <span>
#include <string>

#include "formats/models/uvl_syntax.hpp"

namespace faultline::formats {

/// What the names in a constraint mean.
struct UvlScope {
  const FeatureModel& model;
  std::string prefix;                          ///< that the features of an imported file carry in `model`
  std::span<const UvlFeature* const> origins;  ///< by feature, for the attributes; may be empty
  /// What a name stands for that no feature has; nothing if it is unknown.
  std::function<std::optional<Formula>(const std::string&)> other_name;
};

/// Throws MeaninglessRule if it is about the value of a typed feature, or about text.
Formula parse_uvl_constraint(const SourceText& source, const UvlConstraint& span, const UvlScope& scope);

/// A comparison that needs more case distinctions is refused.
inline constexpr std::size_t most_arithmetic_cases = 100'000;

/// Whether the operand that starts here is a comparison, such as sum(Price) < 10.
bool at_uvl_comparison(Scanner scanner);

/// The Boolean formula that holds exactly where the comparison does. An attribute counts as 0 where its feature is
/// deselected, and a comparison with a division by 0 does not hold.
Formula read_uvl_comparison(Scanner& scanner, const UvlScope& scope);

}  // namespace faultline::formats
