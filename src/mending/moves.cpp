#include "mending/moves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mending/guard_text.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

using build_systems::FileEdits;

/// The outermost arm around a provider that is not taken where the name is lacking.
std::optional<Arm> closed_arm(Draft& draft, const Spot& provider, const Lack& lack) {
  const Condition lacking = lack.where & draft.sources().present(provider.unit);
  for (const Arm& arm : provider.file->arms_around(provider.place)) {
    if (draft.reading.is_possible(lacking - draft.condition_of(provider, arm))) return arm;
  }
  return std::nullopt;
}

/// The guards of the use, and the options that its unit needs, as the provider's unit can test them.
std::optional<Strings> tests_for_use(Draft& draft, const Lack& lack, const Spot& provider) {
  Strings tests = draft.tests_around(lack.use);
  ConditionSolver& solver = draft.reading.solver();
  const Condition present = draft.sources().present(lack.use.unit);
  const std::optional<Configuration> product = solver.find(lack.where, Configuration(solver.feature_count()));
  const bool needs_unit =
      tests.empty() && product && draft.reading.is_possible(draft.sources().present(provider.unit) - present);
  for (const Literal literal : needs_unit ? solver.term_at(present, *product) : Interaction()) {
    tests.push_back(draft.reading.macro_test(provider.unit, literal));
    if (tests.back().empty()) return std::nullopt;
  }
  return tests;
}

/// With no tests, the arm comes to be taken always.
FileEdits widen_arm(const SourceFile& file, const Arm& arm, const Strings& tests) {
  if (file.lines()[arm.at].directive == "else" || (tests.empty() && !arm.is_alone)) return {};
  if (tests.empty()) return {file.replace(arm.at, ""), file.replace(arm.end, "")};
  const Strings added = tests.size() > 1
                            ? Strings{'(' + all_of_tests(tests) + ')'}
                            : without_tests(operands_of(tests[0], "||"), operands_of(file.lines()[arm.at].text, "||"));
  if (added.empty()) return {};
  return {file.replace(arm.at, file.extended(arm, "||", fmt::to_string(fmt::join(added, " || "))))};
}

/// Ends the conditional before the item, and opens it again after it.
FileEdits widen_item(const SourceFile& file, const Arm& arm, const Item& item, const Strings& tests) {
  if (!arm.is_alone || file.arms_around(item.code).back().at != arm.at || !file.is_balanced(item.first, item.end))
    return {};
  const std::string end = file.indented_like(arm.end, "#endif\n");
  const FileEdits widened = widen_arm(file, arm, tests);
  if (widened.empty()) return {};
  const std::string& wider = widened.front().text;
  FileEdits edits{file.has_code(arm.at + 1, item.first) ? file.insert(item.first, end + wider)
                                                        : file.replace(arm.at, wider)};
  if (file.has_code(item.end, arm.end)) {
    edits.push_back(file.insert(item.end, (tests.empty() ? "" : end) + std::string(file.lines()[arm.at].written)));
  } else if (tests.empty()) {
    edits.push_back(file.replace(arm.end, ""));
  }
  return edits;
}

/// A conditional with an #else cannot be interrupted. So a constant or a type, which costs a build nothing, moves above
/// it.
FileEdits hoist_item(const SourceFile& file, const Arm& arm, const Item& item) {
  if (file.arms_around(item.code).back().at != arm.at || !file.is_balanced(item.first, item.end)) return {};
  static const Pattern harmless(R"((?s)\s*(?:typedef\b|enum\b[^=(]*\{|(?:struct|union)\s+\w+\s*\{.*\}\s*;\s*$).*)");
  std::string code;
  std::string written;
  FileEdits edits;
  for (std::size_t at = item.first; at < item.end; ++at) {
    code += file.lines()[at].text + '\n';
    written += file.lines()[at].written;
    edits.push_back(file.replace(at, ""));
  }
  edits.push_back(file.insert(arm.opening, written));
  return harmless.matches_all_of(code) ? edits : FileEdits();
}

enum class Extent : std::uint8_t { item, conditional, list_of_users };

FileEdits widen_provider(Draft& draft, const Lack& lack, const Spot& provider, Extent extent) {
  const SourceFile& file = *provider.file;
  const std::optional<Arm> arm = closed_arm(draft, provider, lack);
  const std::optional<Item> item = file.item_at(provider.place);
  const std::optional<Strings> needs = arm && item ? tests_for_use(draft, lack, provider) : std::nullopt;
  if (!needs) return {};
  Strings outer;
  for (const Arm& each : file.arms_around(arm->at)) std::ranges::move(file.tests_of(each), std::back_inserter(outer));
  const Strings tests = without_tests(*needs, outer);
  const bool is_list = operands_of(file.lines()[arm->at].text, "||").size() > 1 && !tests.empty();
  if (extent == Extent::list_of_users && !is_list) return {};
  if (file.items_in(*arm) <= 1) return widen_arm(file, *arm, tests);
  if (extent == Extent::item)
    return arm->is_alone ? widen_item(file, *arm, *item, tests) : hoist_item(file, *arm, *item);
  return is_list || !file.holds_module(*arm) ? widen_arm(file, *arm, tests) : FileEdits();
}

std::optional<Move> widen(Draft& draft, const Lack& lack, Extent extent) {
  Move move{.summary = fmt::format("widens the guard of '{}'", lack.name)};
  // A provider that no product compiles may be a prototype as well as the definition.
  for (const Spot& provider : lack.providers) {
    std::ranges::move(widen_provider(draft, lack, provider, extent), std::back_inserter(move.edits));
    if (!move.edits.empty() && !lack.provided.is_never()) break;
  }
  return move.edits.empty() ? std::nullopt : std::optional(move);
}

/// What the use would have to be under in order to have the name. Empty if that cannot be said.
Strings missing_tests(Draft& draft, const Lack& lack) {
  if (lack.providers.empty() || lack.provided.is_never()) return {};
  const Spot& provider = lack.providers.front();
  Strings tests = draft.tests_around(provider);
  ConditionSolver& solver = draft.reading.solver();
  const Condition present = draft.sources().present(provider.unit);
  if (draft.reading.is_possible(lack.where - present)) {
    for (const Literal literal : solver.term_at(present, *solver.find(present, Configuration(solver.feature_count()))))
      tests.push_back(draft.reading.macro_test(lack.use.unit, literal));
  }
  return std::ranges::count(tests, "") > 0 ? Strings() : without_tests(tests, draft.tests_around(lack.use));
}

bool is_in_a_test(Draft& draft, const Lack& lack) {
  const std::string& name = lack.use.file->name;
  return project::looks_like_test(name) || project::matches_any(draft.reading.project.source.tests, name);
}

/// The build leaves out its whole unit, or a guard most of its file.
bool is_of_optional_module(Draft& draft, const Lack& lack) {
  const Spot& provider = lack.providers.front();
  const std::optional<Arm> arm = closed_arm(draft, provider, lack);
  return arm ? provider.file->holds_module(*arm) : !draft.sources().present(provider.unit).is_always();
}

/// Whether the project uses the name elsewhere, and only where it is there.
bool has_guarded_use(Draft& draft, const Lack& lack) {
  const scanning::SourceMap& sources = draft.sources();
  const auto is_guarded = [&](std::size_t unit, const scanning::Reference& use) {
    const Condition where = use.where & sources.present(unit);
    return sources.spellings.text(use.name) == lack.name && use.site.file != lack.providers.front().path &&
           !where.is_never() && !draft.reading.is_possible(where - lack.provided);
  };
  return std::ranges::any_of(sources.smallest_first, [&](std::size_t unit) {
    return std::ranges::any_of(sources.units[unit].references, [&](const auto& use) { return is_guarded(unit, use); });
  });
}

FileEdits guard_lines(const SourceFile& file, std::size_t first, std::size_t end, const Strings& tests) {
  if (!file.is_balanced(first, end)) return {};
  const std::string opening = opening_line(tests);
  std::size_t next = end;
  while (next < file.lines().size() && !file.has_code(end, next + 1)) ++next;
  // The same conditional right after it takes it in.
  const std::vector<Arm> arms = file.arms_around(next + 1);
  if (!arms.empty() && arms.back().at == next && arms.back().is_alone &&
      opening_line(file.tests_of(arms.back())) == opening)
    return {file.insert(first, std::string(file.lines()[next].written)), file.replace(next, "")};
  return {file.insert(first, opening), file.insert(end, "#endif\n")};
}

/// An arm on which no option decides, with the one of its macros that is nearly among the others.
void correct_arms(Draft& draft, const Spot& spot, const Strings& others, Move& move) {
  static const Pattern suggested("'(.*)'");
  const std::vector<Arm> optional = draft.optional_arms(spot);
  for (const Arm& arm : spot.file->arms_around(spot.place)) {
    const bool is_fixed =
        std::ranges::count(optional, arm.at, &Arm::at) == 0 || draft.condition_of(spot, arm).is_never();
    for (const std::string& macro : is_fixed ? macros_in({spot.file->lines()[arm.at].text}) : Strings()) {
      const std::string question = did_you_mean(macro, others);
      const std::string right(suggested.capture(question));
      if (right.empty() || right == macro) continue;
      std::string line(spot.file->lines()[arm.at].written);
      move.edits.push_back(spot.file->replace(arm.at, line.replace(line.find(macro), macro.size(), right)));
      move.summary = fmt::format("corrects the macro {} to {}", macro, right);
    }
  }
}

}  // namespace

std::optional<Move> correct_macro(Draft& draft, const Lack& lack) {
  Move move;
  for (const Spot& provider : lack.providers) {
    lack.provided.is_never() ? correct_arms(draft, provider, macros_in(draft.tests_around(lack.use)), move)
                             : correct_arms(draft, lack.use, macros_in(draft.tests_around(provider)), move);
  }
  return move.edits.empty() ? std::nullopt : std::optional(move);
}

std::optional<Move> widen_definition(Draft& draft, const Lack& lack) { return widen(draft, lack, Extent::item); }
std::optional<Move> widen_conditional(Draft& draft, const Lack& lack) {
  return widen(draft, lack, Extent::conditional);
}
std::optional<Move> widen_list_of_users(Draft& draft, const Lack& lack) {
  return widen(draft, lack, Extent::list_of_users);
}

FileEdits guard_function(const Spot& spot, const Strings& tests) {
  static const Pattern name(R"((\w+) ?(?:\(|\[|;| $))");
  const SourceFile& file = *spot.file;
  const std::string own_head = file.head_of(*file.item_at(spot.place));
  const std::string_view function = name.capture(own_head);
  FileEdits edits;
  for (const Item& item : file.items()) {
    const std::string head = file.head_of(item);
    if (name.capture(head) == function && ((item.code <= spot.place && spot.place < item.end) || head.ends_with("; ")))
      std::ranges::move(guard_lines(file, item.first, item.end, tests), std::back_inserter(edits));
  }
  return edits;
}

std::optional<Move> guard_uncalled_function(Draft& draft, const Lack& lack) {
  const Strings tests = missing_tests(draft, lack);
  const std::optional<Item> item = lack.use.file->item_at(lack.use.place);
  if (tests.empty() || !item) return std::nullopt;
  const scanning::UnitReading& unit = draft.sources().units[lack.use.unit];
  const auto function = std::ranges::find_if(unit.definitions, [&](const scanning::Definition& each) {
    const std::size_t place = lack.use.file->place_of(each.site.line);
    return each.is_static && each.site.file == lack.use.path && item->code <= place && place < item->end;
  });
  if (function == unit.definitions.end()) return std::nullopt;
  Condition called;
  for (const scanning::Reference& call : unit.references) {
    if (call.name == function->name && call.owner != function->name) called |= call.where;
  }
  if (called.is_never() || draft.reading.is_possible((called & draft.sources().present(lack.use.unit)) - lack.provided))
    return std::nullopt;
  return Move{guard_function(lack.use, tests),
              fmt::format("gives '{}' the guard that its callers have", draft.sources().spellings.text(function->name)),
              tests};
}

std::optional<Move> complete_guard(Draft& draft, const Lack& lack) {
  const Strings tests = missing_tests(draft, lack);
  if (tests.empty() || is_in_a_test(draft, lack)) return std::nullopt;
  const SourceFile& file = *lack.use.file;
  const std::vector<Arm> optional = draft.optional_arms(lack.use);
  std::vector<Arm> arms = file.arms_around(lack.use.place);
  std::ranges::reverse(arms);
  for (const Arm& arm : arms) {
    if (file.lines()[arm.at].directive == "else" || file.holds_module(arm)) continue;
    const bool fits = std::ranges::count(optional, arm.at, &Arm::at) > 0
                          ? is_of_optional_module(draft, lack) &&
                                !draft.reading.is_possible(lack.provided - draft.condition_of(lack.use, arm))
                          : !arm.is_alone && file.items_in(arm) == 0;
    if (!fits) continue;
    const std::string operand = all_of_tests(tests);
    return Move{
        {file.replace(arm.at,
                      file.extended(arm, "&&", operands_of(operand, "||").size() > 1 ? '(' + operand + ')' : operand))},
        fmt::format("completes the guard of the code that uses '{}'", lack.name)};
  }
  return std::nullopt;
}

std::optional<Move> guard_call(Draft& draft, const Lack& lack) {
  static const Pattern call(R"((?:\(void\) ?)?(\w+) ?\([^;{}=]*\) ?; )");
  static const Pattern statement_end(R"([;{}]$)");
  const Strings tests = missing_tests(draft, lack);
  if (tests.empty() || is_in_a_test(draft, lack) || operands_of(all_of_tests(tests), "||").size() > 1)
    return std::nullopt;
  const std::vector<source::LogicalLine>& lines = lack.use.file->lines();
  std::string statement;
  std::size_t end = lack.use.place;
  while (end < lines.size() && lines[end].directive.empty() && statement.find(';') == std::string::npos)
    statement += lines[end++].text + ' ';
  std::size_t before = lack.use.place;
  while (before > 0 && (lines[before - 1].text.empty() || !lines[before - 1].directive.empty())) --before;
  const std::optional<Pattern::Match> match = call.match(statement);
  // After `if (...)` the next statement would take its place.
  if (!match || (*match)[1] != lack.name || before == 0 || !statement_end.occurs_in(lines[before - 1].text))
    return std::nullopt;
  const bool is_unconditional = !draft.reading.is_possible(~draft.condition_of(lack.use));
  if (!has_guarded_use(draft, lack) && !(is_unconditional && is_of_optional_module(draft, lack))) return std::nullopt;
  return Move{guard_lines(*lack.use.file, lack.use.place, end, tests),
              fmt::format("calls '{}' only under {}", lack.name, all_of_tests(tests))};
}

}  // namespace faultline::mending
