// By halves: too many hold exactly if, for some split of the excess, too many hold in each half. At most one of n
// takes n log n operands this way, and multiplies out to the usual pairs.
#include "model/cardinality.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/error.hpp"

namespace faultline {
namespace {

Formula opposite(const Formula& formula) {
  return formula.kind == Formula::Kind::negation ? formula.operands[0] : Formula::negation(formula);
}

/// For a limit from 1 to the number of operands.
Formula fewer_than(std::size_t limit, std::span<const Formula> operands, std::size_t& size) {
  size += operands.size();
  if (size > largest_cardinality_formula) {
    throw InputError(fmt::format("a bound on a group's features needs a formula above the limit of {} operands",
                                 largest_cardinality_formula),
                     "use UVL or SXFM, which have group cardinalities");
  }
  std::vector<Formula> parts;
  if (limit == 1 || limit == operands.size()) {
    for (const Formula& operand : operands) parts.push_back(opposite(operand));
    if (parts.size() == 1) return parts[0];
    return limit == 1 ? Formula::all(std::move(parts)) : Formula::any(std::move(parts));
  }
  const auto front = operands.first(operands.size() / 2);
  const auto back = operands.subspan(front.size());
  for (std::size_t in_front = 0; in_front <= limit && in_front <= front.size(); ++in_front) {
    if (limit - in_front > back.size()) continue;
    std::vector<Formula> either;
    if (in_front > 0) either.push_back(fewer_than(in_front, front, size));
    if (in_front < limit) either.push_back(fewer_than(limit - in_front, back, size));
    parts.push_back(either.size() == 1 ? std::move(either[0]) : Formula::any(std::move(either)));
  }
  return Formula::all(std::move(parts));
}

}  // namespace

Formula at_most(std::size_t bound, std::span<const Formula> operands) {
  std::size_t size = 0;
  return bound >= operands.size() ? Formula::constant(true) : fewer_than(bound + 1, operands, size);
}

Formula at_least(std::size_t bound, std::span<const Formula> operands) {
  if (bound > operands.size()) return Formula::constant(false);
  std::vector<Formula> opposites;
  for (const Formula& operand : operands) opposites.push_back(opposite(operand));
  return at_most(operands.size() - bound, opposites);
}

}  // namespace faultline
