#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace faultline::source {

/// The condition of an `#if`.
struct IfExpression {
  enum class Kind { number, macro, defined, operation, unknown };

  Kind kind = Kind::unknown;
  std::string text;  ///< a macro's name, or an operator
  std::int64_t number = 0;
  std::vector<IfExpression> operands;
};

/// What it cannot read, such as the call of a macro, becomes a part of the kind `unknown`.
IfExpression parse_if_expression(const std::string& text);

/// Gives the value of a `macro` or `defined` leaf; nothing if it is not known.
using LeafValue = std::function<std::optional<std::int64_t>(const IfExpression& leaf)>;

/// One side of `&&` or `||` can decide it while the other is not known.
std::optional<std::int64_t> value_of(const IfExpression& expression, const LeafValue& leaf);

}  // namespace faultline::source
