#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/scanner.hpp"

namespace faultline::formats {

enum class Comparison : std::uint8_t { less, at_most, equal, unequal, at_least, greater };

/// Passes <, <=, >, >= or the format's own spelling of the other two.
inline std::optional<Comparison> accept_comparison(Scanner& scanner, std::string_view equal, std::string_view unequal) {
  if (scanner.accept(unequal)) return Comparison::unequal;
  if (scanner.accept(equal)) return Comparison::equal;
  if (scanner.accept("<=")) return Comparison::at_most;
  if (scanner.accept(">=")) return Comparison::at_least;
  if (scanner.accept("<")) return Comparison::less;
  if (scanner.accept(">")) return Comparison::greater;
  return std::nullopt;
}

template <typename Value>
bool compares(Comparison comparison, const Value& left, const Value& right) {
  if (left == right)
    return comparison == Comparison::at_most || comparison == Comparison::equal || comparison == Comparison::at_least;
  if (comparison == Comparison::equal || comparison == Comparison::unequal) return comparison == Comparison::unequal;
  return (left < right) == (comparison == Comparison::less || comparison == Comparison::at_most);
}

}  // namespace faultline::formats
