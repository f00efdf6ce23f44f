#include "build_systems/cmake/cmake_findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/absence.hpp"
#include "build_systems/cmake/cmake.hpp"
#include "build_systems/cmake/cmake_condition.hpp"
#include "build_systems/options/folding.hpp"
#include "logic/product_search.hpp"
#include "model/notation.hpp"
#include "support/pattern.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {

CMakeProbe CMakeFindings::probe(process::Environment given) {
  given.insert(base_.begin(), base_.end());
  return prober_.probe(given, seen_);
}

CMakeFindings::Known* CMakeFindings::find(const std::string& name) {
  const auto found = std::ranges::find(options_, name, &Known::name);
  return found == options_.end() ? nullptr : &*found;
}

Literal CMakeFindings::literal(const Known& option, const std::string& value) const {
  if (option.type == "BOOL") return {*draft_.find(option.name), cmake_truth(value)};
  return {*draft_.find(option.name + '=' + value), true};
}

/// Whether CMake does as the statement says, in the product nearest to the defaults that gets there.
bool CMakeFindings::bears_out(const CMakeStatement& statement, const Formula& forbidden) {
  Cnf cnf = encode(draft_.whole_model());
  cnf.require(forbidden);
  Interaction wishes = draft_.fixed_literals();
  for (const auto& [feature, is_on] : draft_.defaults) wishes.emplace_back(feature, is_on);
  const auto product = ProductSearch(cnf).find({}, wishes, Configuration(draft_.model.size()));
  if (!product) return false;
  process::Environment given;
  for (const Known& option : options_) {
    for (const std::string& value : option.type == "BOOL" ? Strings{"ON", "OFF"} : option.values) {
      if (product->has(literal(option, value)) && draft_.varies(literal(option, value).feature()))
        given[option.name] = value;
    }
  }
  search_.progress("Trying the rule " + to_text(draft_.model, folded::never(forbidden)));
  const CMakeProbe result = probe(given);
  if (statement.variable.empty()) return result.step.find(toolchain::Diagnostic::Kind::rejection) != nullptr;
  const auto real = result.variables.find(statement.variable);
  return real != result.variables.end() && cmake_truth(real->second) == cmake_truth(statement.text);
}

void CMakeFindings::add_rule(const std::string& file, const CMakeStatement& statement) {
  static const Pattern constant("(?i)on|off|yes|no|true|false|0|1");
  std::vector<Formula> conditions = needed_for_file_[file];
  conditions.push_back(statement.reached);
  Known* const option = find(statement.variable);
  if (statement.variable.empty()
          ? tells_of_absence(statement.text)
          : option == nullptr || option->type != "BOOL" || !constant.matches_all_of(statement.text))
    return;
  if (option != nullptr) conditions.push_back(Formula::of(!literal(*option, statement.text)));
  const Formula forbidden = folded::all(std::move(conditions));
  if (forbidden == Formula::constant(true) || !bears_out(statement, forbidden)) return;
  if (option != nullptr) option->is_overridden = false;
  draft_.forbid(forbidden, fmt::format("{}:{}: {}", file, statement.line,
                                       option == nullptr ? statement.text : "it sets " + option->name));
}

/// The rules in branches, and the options that nothing shows to have an effect.
void CMakeFindings::read_files() {
  static const Pattern reference(R"x("?\$\{(\w+)\}"?)x");
  std::set<std::string> files = baseline_.files;
  for (const auto& [file, conditions] : needed_for_file_) files.insert(file);
  std::set<std::string> entangled;
  for (const std::string& file : files) {
    const CMakeText text =
        read_cmake_text(trace::content_of(search_.source / file).value_or(""), [this](std::string_view condition) {
          const auto formula = formula_of(reference.replace(std::string(condition), "\\1"));
          return formula ? Truth::exactly(*formula) : Truth();
        });
    entangled.insert(text.entangled.begin(), text.entangled.end());
    for (const CMakeStatement& statement : text.statements) add_rule(file, statement);
  }
  for (const Known& option : options_) {
    const std::vector<FeatureId>& features = draft_.entries[option.entry].features;
    if (option.type != "BOOL" || !option.varied || option.condition || !option.context.empty() ||
        !draft_.varies(features[0]))
      continue;
    if (option.is_overridden) {
      draft_.pin({features[0], draft_.defaults.at(features[0])}, "the project's files override it here");
    } else if (!option.has_effect && !entangled.contains(option.name) && !baseline_.outline.units.empty()) {
      draft_.ignored.push_back({draft_.model[features[0]].name, "it changes no compile, target or test"});
    }
  }
}

std::optional<Formula> CMakeFindings::formula_of(const std::string& condition) {
  return cmake_condition(condition, [this](const auto& name, const auto& value) { return atom(name, value); });
}

std::optional<Formula> CMakeFindings::atom(const std::string& name, const std::optional<std::string>& value) {
  const Known* option = find(name);
  if (option != nullptr && (option->type == "BOOL") == !value) {
    const auto feature = draft_.find(value ? name + '=' + *value : name);
    return feature ? Formula::of({*feature, true}) : Formula::constant(false);
  }
  if (option != nullptr || unsteady_.contains(name) || !baseline_.step.passed()) return std::nullopt;
  const auto real = baseline_.variables.find(name);
  // What it is compared with may be a variable too.
  if (value && (unsteady_.contains(*value) || find(*value) != nullptr)) return std::nullopt;
  const std::string other =
      value && baseline_.variables.contains(*value) ? baseline_.variables[*value] : value.value_or("");
  if (real != baseline_.variables.end())
    return Formula::constant(value ? real->second == other : cmake_truth(real->second));
  static const Pattern truth("(?i)ON|YES|TRUE|Y|[1-9][0-9]*");
  return Formula::constant(value ? name == other : truth.matches_all_of(name));
}

void CMakeFindings::constrain(const Known& option) {
  Draft::Entry& entry = draft_.entries[option.entry];
  const Formula selected = folded::any_of(entry.features);
  const Formula exists = folded::all({option.shown_by.empty() ? Formula::constant(true) : folded::any(option.shown_by),
                                      folded::negation(folded::any(option.hidden_by))});
  entry.required &= option.hidden_by.empty();
  draft_.constrain(folded::implies(selected, exists), option.file + " declares it only then");
  if (!option.condition) return;
  const auto offered = formula_of(*option.condition);
  if (!offered) {
    draft_.guesses.push_back(fmt::format("The hunt has to learn when {} applies: {}", option.name, *option.condition));
  } else {
    draft_.constrain(option.otherwise ? folded::implies(folded::all({exists, folded::negation(*offered)}), selected)
                                      : folded::implies(selected, *offered),
                     "cmake_dependent_option in " + option.file);
  }
}

void CMakeFindings::add_constraints() {
  for (const Known& option : options_) constrain(option);
  if (baseline_.step.passed()) read_files();
}

}  // namespace faultline::build_systems
