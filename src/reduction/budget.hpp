#pragma once

#include <cstddef>
#include <string_view>

namespace faultline::reduction {

/// How much testing to do.
struct Budget {
  enum class Unit { tests, percent, seconds };

  Unit unit = Unit::percent;
  double amount = 100;

  /// How many of so many tests may run. A share is rounded up; a time allows all.
  [[nodiscard]] std::size_t tests_of(std::size_t all) const;
};

/// "200" tests, a share such as "10%", or a time such as "90s", "5m" or "1.5h". Throws InputError.
Budget parse_budget(std::string_view text);

}  // namespace faultline::reduction
