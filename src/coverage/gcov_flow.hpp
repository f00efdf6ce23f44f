#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "coverage/gcov_files.hpp"

namespace faultline::coverage::gcov {

/// How often each arc of a function was taken. Compilers count only some arcs and derive the rest from the rule that
/// what enters a block leaves it (Knuth and Stevenson, 1973). A process that stops inside a block breaks the rule, and
/// lines then seem executed that were not, and the reverse. So each frame of its stack is entered as a stop.
class Flow {
 public:
  /// A call that ended in `block`, on `line`.
  struct Stop {
    std::uint32_t block = 0;
    Line line;
  };

  /// The lowest is the likeliest.
  struct Doubt {
    std::int64_t contradictions = 0;  ///< how far the counts below zero grow
    bool unforeseen = false;          ///< gcc did not already note a call here that never returned
    bool never_counted = false;       ///< nothing else shows that the function ran

    auto operator<=>(const Doubt&) const = default;
  };

  /// `counts` has a number for each counted arc, or is empty for all zero.
  Flow(const Function& function, std::span<const std::int64_t> counts, bool by_clang);

  [[nodiscard]] Doubt doubt_about(const Stop& stop) const;
  void add(const Stop& stop);

  /// With repetitions.
  [[nodiscard]] std::vector<Line> executed_lines() const;

 private:
  void derive_uncounted_arcs();
  [[nodiscard]] std::int64_t contradictions() const;

  const Function* function_;
  bool by_clang_;
  bool counted_;
  std::vector<std::int64_t> taken_;  ///< by arc
  std::vector<Stop> stops_;
};

}  // namespace faultline::coverage::gcov
