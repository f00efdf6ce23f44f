// Removes the `#if` branches that a product does not compile, when only some macros are known. Conditions have three
// values: true, false and unknown. A branch goes only if its condition is false or an earlier one is true, so code that
// the compiler might see always stays.
#include "source/preprocessor/conditionals.hpp"

#include <algorithm>
#include <vector>

#include "source/preprocessor/if_expression.hpp"
#include "source/preprocessor/logical_lines.hpp"

namespace faultline::source {
namespace {

/// In this order, "or" is the maximum.
enum class Truth { no, unknown, yes };

Truth truth_of(const LogicalLine& line, const KnownMacros& macros) {
  if (line.directive == "else") return Truth::yes;
  const auto value = value_of(parse_if_expression(line.text), [&](const IfExpression& leaf) {
    const auto macro = macros.find(leaf.text);
    return macro == macros.end() ? std::nullopt : std::optional<std::int64_t>(macro->second);
  });
  if (!value) return Truth::unknown;
  return *value != 0 ? Truth::yes : Truth::no;
}

/// From an `#if` to its `#endif`.
struct Conditional {
  bool within_dead_branch = false;
  Truth taken = Truth::no;  ///< one of its branches so far
  bool dead = false;        ///< the current one

  void enter_branch(Truth condition) {
    dead = within_dead_branch || taken == Truth::yes || condition == Truth::no;
    taken = std::max(taken, condition);
  }
};

}  // namespace

std::string without_dead_branches(std::string_view text, const KnownMacros& macros) {
  std::vector<Conditional> open;
  std::string kept;
  for (const LogicalLine& line : logical_lines(text)) {
    const bool dead = !open.empty() && open.back().dead;
    if (dead && !line.is_conditional()) {
      kept.append(std::ranges::count(line.written, '\n'), '\n');
      continue;
    }
    kept += line.written;
    if (line.directive == "if") open.push_back({.within_dead_branch = dead});
    if (open.empty() || !line.is_conditional()) continue;
    line.directive == "endif" ? open.pop_back() : open.back().enter_branch(truth_of(line, macros));
  }
  return kept;
}

}  // namespace faultline::source
