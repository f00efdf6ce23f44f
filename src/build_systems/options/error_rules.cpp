#include "build_systems/options/error_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/folding.hpp"
#include "build_systems/options/triage.hpp"
#include "project/project_files.hpp"
#include "support/folder_listing.hpp"

namespace faultline::build_systems {
namespace {

bool names_any_of(const Formula& formula, const std::set<FeatureId>& features) {
  if (formula.kind == Formula::Kind::feature) return features.contains(formula.feature);
  return std::ranges::any_of(formula.operands, [&](const Formula& part) { return names_any_of(part, features); });
}

/// Such as /usr/include/libxml2, which a build learns of from pkg-config.
bool lies_in_a_packages_folder(const std::string& header) {
  static const std::vector<std::filesystem::path> folders = list_folder("/usr/include");
  return header.find('/') != std::string::npos &&
         std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
           std::error_code no_folder;
           return std::filesystem::exists(folder / header, no_folder);
         });
}

class ErrorRules {
 public:
  ErrorRules(const Macros& macros, Draft& draft) : macros_(macros), draft_(draft) {}

  void forbid(const SourceDirective& directive) {
    file_ = directive.file;
    const Formula guarded = surely_all(directive.conditions, true, 0);
    // A file that no configuration can compile is not one that the build uses.
    if (guarded == Formula::constant(true) || guarded == Formula::constant(false)) return;
    const Formula reached = folded::all({guarded, compiled(directive.file)});
    if (directive.word == "error")
      return draft_.forbid(reached, fmt::format("{}:{}: #error {}", directive.file, directive.line, directive.text));
    if (names_any_of(reached, draft_.finding_headers) || lies_in_a_packages_folder(directive.system_header())) return;
    const std::string reason = "not installed: " + directive.text;
    // The option that stands right around the #include has no use without the header.
    const Formula innermost = surely_all({directive.conditions.back()}, true, 0);
    if (innermost.kind != Formula::Kind::feature) return draft_.forbid(reached, reason);
    if (draft_.varies(innermost.feature)) draft_.pin({innermost.feature, false}, reason);
  }

 private:
  /// Where the file is known to be a part of the build.
  [[nodiscard]] Formula compiled(const std::string& file) const {
    const auto has_it = [&](const Outline& outline) {
      return std::ranges::any_of(outline.units, [&](const std::string& unit) {
        return std::filesystem::path(unit).filename() == std::filesystem::path(file).filename();
      });
    };
    if (!project::is_c_or_cpp_unit(file)) return Formula::constant(true);
    const bool is_usual = has_it(draft_.usual);
    std::vector<Formula> changes;
    for (const Draft::Change& change : draft_.changes) {
      if (has_it(change.outline) != is_usual)
        changes.push_back(Formula::of(is_usual ? !change.literal : change.literal));
    }
    return is_usual || changes.empty() ? folded::all(std::move(changes)) : folded::any(std::move(changes));
  }

  void collect_options(const source::IfExpression& expression, Strings& names) const {
    const auto found = macros_.all.find(expression.text);
    if (found != macros_.all.end() && !found->second.states.empty() && std::ranges::count(names, expression.text) == 0)
      names.push_back(expression.text);
    for (const source::IfExpression& operand : expression.operands) collect_options(operand, names);
  }

  /// Where the expression is known to be `truth`, by trying the values of its options.
  Formula by_cases(const source::IfExpression& expression, bool truth, std::span<const std::string> open,
                   std::map<std::string, MacroValue>& chosen) const {
    if (open.empty()) {
      const MacroValue value = source::value_of(expression, [&](const source::IfExpression& leaf) -> MacroValue {
        const auto found = chosen.find(leaf.text);
        if (found == chosen.end()) return macros_.usual_value(leaf);
        return leaf.kind == source::IfExpression::Kind::defined ? std::int64_t{found->second.has_value()}
                                                                : found->second.value_or(0);
      });
      return Formula::constant(value && (*value != 0) == truth);
    }
    std::vector<Formula> cases;
    for (const auto& [where, value] : macros_.all.at(open[0]).states) {
      chosen[open[0]] = value;
      cases.push_back(folded::all({where, by_cases(expression, truth, open.subspan(1), chosen)}));
    }
    return folded::any(std::move(cases));
  }

  /// For a macro that the headers derive from others. Another file's definitions may not have been read yet.
  [[nodiscard]] std::optional<Formula> surely_derived(const std::string& name, bool truth, int depth) const {
    constexpr int deepest = 2;
    const auto found = macros_.all.find(name);
    if (found == macros_.all.end() || !found->second.states.empty() || found->second.is_constant ||
        macros_.in_build_files.contains(name) || macros_.system.macros.contains(name) || depth > deepest)
      return std::nullopt;
    std::vector<Formula> ways;
    for (const SourceDirective* definition : found->second.definitions) {
      const bool is_read = definition->file == file_ || std::ranges::count(draft_.build.headers, definition->file) > 0;
      if (definition->word == "undef" && truth) return std::nullopt;
      if (definition->word == "define" && (is_read || !truth))
        ways.push_back(surely_all(definition->conditions, truth, depth + 1));
    }
    return (truth ? folded::any : folded::all)(std::move(ways));
  }

  [[nodiscard]] Formula surely(const source::IfExpression& expression, bool truth, int depth) const {
    constexpr std::size_t most_options = 3;
    if (expression.text == "!") return surely(expression.operands[0], !truth, depth);
    if (expression.text == "&&" || expression.text == "||") {
      return ((expression.text == "&&") == truth ? folded::all : folded::any)(
          {surely(expression.operands[0], truth, depth), surely(expression.operands[1], truth, depth)});
    }
    if (expression.kind == source::IfExpression::Kind::defined) {
      if (std::optional<Formula> derived = surely_derived(expression.text, truth, depth)) return std::move(*derived);
    }
    Strings names;
    collect_options(expression, names);
    std::map<std::string, MacroValue> chosen;
    return names.size() > most_options ? Formula::constant(false) : by_cases(expression, truth, names, chosen);
  }

  /// Where their conjunction is known to be `truth`.
  [[nodiscard]] Formula surely_all(const Strings& conditions, bool truth, int depth) const {
    std::vector<Formula> parts;
    for (const std::string& condition : conditions)
      parts.push_back(surely(source::parse_if_expression(condition), truth, depth));
    return (truth ? folded::all : folded::any)(std::move(parts));
  }

  const Macros& macros_;
  Draft& draft_;
  std::string file_;  ///< of the directive at hand
};

/// A macro without a number counts as 1.
MacroValue value_in(const Outline& outline, const std::string& name) {
  const auto found = outline.macros.find(name);
  return found == outline.macros.end() ? std::nullopt : MacroValue(whole_number(found->second).value_or(1));
}

}  // namespace

void follow_changes(const Draft& draft, Macros& macros) {
  for (auto& [name, macro] : macros.all) {
    if (!macro.definitions.empty() || !macro.states.empty()) continue;
    const MacroValue usual = value_in(draft.usual, name);
    std::map<MacroValue, std::vector<Formula>> causes;
    std::vector<Formula> unchanged;
    for (const Draft::Change& change : draft.changes) {
      const MacroValue value = value_in(change.outline, name);
      if (value == usual) continue;
      causes[value].push_back(Formula::of(change.literal));
      unchanged.push_back(Formula::of(!change.literal));
    }
    // What two options that give it different values do together has not been seen.
    if (causes.size() != 1) continue;
    macro.states = {{folded::any(causes.begin()->second), causes.begin()->first}, {folded::all(unchanged), usual}};
  }
}

void add_error_rules(const Macros& macros, Draft& draft) {
  ErrorRules rules(macros, draft);
  for (const SourceDirective& directive : macros.scan.directives) {
    if (directive.word == "error" || macros.system.missing.contains(directive.system_header())) rules.forbid(directive);
  }
}

}  // namespace faultline::build_systems
