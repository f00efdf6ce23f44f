#include "reduction/budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::reduction {

std::size_t Budget::tests_of(std::size_t all) const {
  if (unit == Unit::seconds) return all;
  const auto whole = static_cast<double>(all);
  return static_cast<std::size_t>(std::min(whole, std::ceil(unit == Unit::tests ? amount : amount * whole / 100)));
}

Budget parse_budget(std::string_view text) {
  text = trim(text);
  double amount = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
  const std::string unit = lower_case(trim(text.substr(end - text.data())));
  if (amount > 0 && std::isfinite(amount)) {
    if (unit.empty() && amount == std::floor(amount)) return {Budget::Unit::tests, amount};
    if (unit == "%" && amount <= 100) return {Budget::Unit::percent, amount};
    if (unit == "s") return {Budget::Unit::seconds, amount};
    if (unit == "m" || unit == "min") return {Budget::Unit::seconds, 60 * amount};
    if (unit == "h") return {Budget::Unit::seconds, 3600 * amount};
  }
  throw InputError(fmt::format("'{}' is not a budget", text),
                   "give a number of tests such as 200, a share such as 10%, or a time such as 90s, 5m or 1h");
}

}  // namespace faultline::reduction
