#include "build_systems/options/folding.hpp"

#include <algorithm>

namespace faultline::build_systems::folded {
namespace {

Formula junction(Formula::Kind kind, std::vector<Formula> operands) {
  const Formula decisive = Formula::constant(kind == Formula::Kind::disjunction);
  Formula whole{.kind = kind};
  for (Formula& operand : operands) {
    if (operand == decisive) return operand;
    std::vector<Formula> parts;
    operand.kind == kind ? parts.swap(operand.operands) : parts.push_back(std::move(operand));
    for (Formula& part : parts) {
      if (std::ranges::count(whole.operands, negation(part)) > 0)
        return Formula::constant(kind == Formula::Kind::disjunction);
      if (std::ranges::count(whole.operands, part) == 0) whole.operands.push_back(std::move(part));
    }
  }
  return whole.operands.size() == 1 ? whole.operands[0] : whole;
}

}  // namespace

Formula all(std::vector<Formula> operands) { return junction(Formula::Kind::conjunction, std::move(operands)); }

Formula any(std::vector<Formula> operands) { return junction(Formula::Kind::disjunction, std::move(operands)); }

Formula negation(Formula operand) {
  if (operand.kind == Formula::Kind::negation) return operand.operands[0];
  if (operand.kind != Formula::Kind::feature && operand.operands.empty())
    return Formula::constant(operand.kind == Formula::Kind::disjunction);
  return Formula::negation(std::move(operand));
}

Formula implies(Formula premise, Formula conclusion) {
  const Formula plain = any({negation(premise), conclusion});
  const auto is_constant = [](const Formula& formula) {
    return formula.kind != Formula::Kind::feature && formula.operands.empty();
  };
  const bool folds = is_constant(plain) || is_constant(premise) || is_constant(conclusion);
  return folds ? plain : Formula::implies(std::move(premise), std::move(conclusion));
}

Formula never(const Formula& formula) {
  if (formula.kind != Formula::Kind::conjunction) return negation(formula);
  std::vector<Formula> premises;
  std::vector<Formula> conclusions;
  for (const Formula& operand : formula.operands)
    operand.kind == Formula::Kind::negation ? conclusions.push_back(negation(operand)) : premises.push_back(operand);
  return implies(all(std::move(premises)), any(std::move(conclusions)));
}

Formula any_of(std::span<const FeatureId> features) {
  std::vector<Formula> operands;
  for (const FeatureId feature : features) operands.push_back(Formula::of({feature, true}));
  return any(std::move(operands));
}

}  // namespace faultline::build_systems::folded
