#include "formats/fts/fts_builder.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "model/notation.hpp"
#include "support/wording.hpp"

namespace faultline::formats {

double RiskFields::value(const SourceText& source) const {
  for (const auto& [name, field] : {std::pair{"risk", &risk}, {"probability", &probability}, {"impact", &impact}}) {
    if (!*field) continue;
    if ((*field)->value < 0) fail_at(source, (*field)->token, fmt::format("the {} is negative", name), "use 0 or more");
    if ((*field)->value > largest_risk) {
      fail_at(source, (*field)->token, fmt::format("the {} is above the limit of {}", name, largest_risk),
              "use a smaller unit");
    }
  }
  const double product = (probability ? probability->value : 1) * (impact ? impact->value : 1);
  constexpr double rounding = 0.01;
  if (risk && probability && impact && std::abs(risk->value - product) > rounding * product) {
    fail_at(source, risk->token, fmt::format("the risk is not the probability times the impact, {:g}", product),
            "give either the risk or the other two");
  }
  return risk ? risk->value : product;
}

Formula parse_guard(Scanner& scanner, const FormulaSyntax& syntax, const FindFeature& find_feature) {
  return parse_formula(scanner, syntax, [&](Scanner& at) -> std::optional<Formula> {
    if (at.peek() == '(') return std::nullopt;
    if (at.accept("true")) return Formula::constant(true);
    if (at.accept("false")) return Formula::constant(false);
    return Formula::of(Literal(find_feature(at.source(), at.name("a feature")), true));
  });
}

std::string guard_text(const FeatureModel& model, const Formula& guard) {
  if (guard.kind == Formula::Kind::feature) {
    const std::string& name = model[guard.feature].name;
    const bool identifier = uvl_name('x' + name) == 'x' + name && (name[0] < '0' || name[0] > '9');
    return identifier && lower_case(name) != "true" && lower_case(name) != "false" ? name : '"' + name + '"';
  }
  if (guard.operands.empty()) return guard.kind == Formula::Kind::conjunction ? "true" : "false";
  std::vector<std::string> operands;
  for (const Formula& operand : guard.operands) {
    const std::string text = guard_text(model, operand);
    operands.push_back(operand.operands.size() > 1 ? '(' + text + ')' : text);
  }
  if (guard.kind == Formula::Kind::negation) return '!' + operands[0];
  return fmt::format("{}", fmt::join(operands, guard.kind == Formula::Kind::conjunction ? " && " : " || "));
}

StateId FtsBuilder::state(const std::string& name) {
  const auto [entry, added] = states_.emplace(name, static_cast<StateId>(states_.size()));
  if (added) system_.states.push_back(name);
  return entry->second;
}

StateId FtsBuilder::known_state(const Token& name) const {
  if (const auto entry = states_.find(name.text); entry != states_.end()) return entry->second;
  fail_at(source_, name, fmt::format("unknown state '{}'", name.text),
          did_you_mean(name.text, system_.states, "correct the name, or add the state"));
}

std::optional<ActionId> FtsBuilder::action(const std::string& name) {
  if (name.empty() || name == "epsilon") return std::nullopt;
  const auto [entry, added] = actions_.emplace(name, static_cast<ActionId>(actions_.size()));
  if (added) system_.actions.push_back(name);
  return entry->second;
}

void FtsBuilder::add(Transition transition, const Token& place) {
  constexpr std::size_t most_warnings = 10;
  const auto [entry, added] =
      transitions_.emplace(std::tuple(transition.source, transition.action, transition.target), transitions_.size());
  if (added) {
    system_.transitions.push_back(std::move(transition));
    return;
  }
  Transition& earlier = system_.transitions[entry->second];
  if (warn_ && (earlier.guard != transition.guard || earlier.risk != transition.risk) && warnings_++ < most_warnings) {
    warn_({"this replaces an earlier transition with the same source, action and target",
           "to keep both, join their expressions with ||", source_.place_at(place.offset, place.length)});
  }
  earlier = std::move(transition);
}

TransitionSystem FtsBuilder::finish(const Token& start) && {
  system_.start = known_state(start);
  return std::move(system_);
}

}  // namespace faultline::formats
