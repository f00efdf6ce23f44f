#include "formats/fts/fts_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "formats/spreadsheet_number.hpp"

namespace faultline::formats {
namespace {

constexpr Lexicon fts_lexicon{.line_comment = "#", .word_characters = "./", .keywords_ignore_case = true};
constexpr auto fts_keywords =
    std::to_array<std::string_view>({"start", "state", "if", "risk", "probability", "impact"});
constexpr auto fts_operators = std::to_array<BinaryOperator>({{"||", Formula::Kind::disjunction, 0},
                                                              {"|", Formula::Kind::disjunction, 0},
                                                              {"&&", Formula::Kind::conjunction, 1},
                                                              {"&", Formula::Kind::conjunction, 1}});

Token read_fts_name(Scanner& scanner, std::string_view what) {
  return scanner.peek() == '\'' ? *scanner.quoted('\'') : scanner.name(what);
}

/// Passes the keyword, unless it is the name of a transition's source.
bool accept_declaration(Scanner& scanner, std::string_view keyword) {
  Scanner ahead = scanner;
  return ahead.accept(keyword) && !ahead.accept("->") && scanner.accept(keyword);
}

void read_text_transition(Scanner& scanner, FtsBuilder& builder, const FindFeature& find_feature) {
  const Token source = read_fts_name(scanner, "a state");
  if (!scanner.accept("->"))
    scanner.fail_expected("'->'", "a transition is 'SOURCE -> TARGET: ACTION'; quote names with signs");
  Transition transition{builder.state(source.text), builder.state(read_fts_name(scanner, "a state").text)};
  if (scanner.accept(":")) transition.action = builder.action(read_fts_name(scanner, "an action").text);

  RiskFields fields;
  const auto read_field = [&](std::string_view keyword, std::optional<RiskFields::Field>& field) {
    if (field || !scanner.accept(keyword)) return false;
    const Token number = scanner.until(" \t#");
    field = {number, spreadsheet_number(scanner.source(), number, false)};
    return true;
  };
  for (bool guarded = false; !scanner.at_line_end();) {
    if (!guarded && scanner.accept("if")) {
      transition.guard = parse_guard(scanner, {"!", fts_operators}, find_feature);
      guarded = true;
    } else if (!read_field("risk", fields.risk) && !read_field("probability", fields.probability) &&
               !read_field("impact", fields.impact)) {
      scanner.fail_expected("one each of 'if', 'risk', 'probability' and 'impact'",
                            "an action follows a colon; quote names with spaces or signs");
    }
  }
  transition.risk = fields.value(scanner.source());
  builder.add(std::move(transition), source);
}

}  // namespace

TransitionSystem parse_fts_text(const SourceText& source, const FindFeature& find_feature, const Warn& warn) {
  FtsBuilder builder(source, warn);
  std::optional<Token> start;
  for (Scanner scanner(source, fts_lexicon); scanner.skip_empty_lines(); scanner.expect_line_end()) {
    if (accept_declaration(scanner, "start")) {
      const Token name = read_fts_name(scanner, "a state");
      if (start) scanner.fail(name, "the system has a second start state", "keep one");
      start = name;
    } else if (accept_declaration(scanner, "state")) {
      builder.state(read_fts_name(scanner, "a state").text);
    } else {
      read_text_transition(scanner, builder, find_feature);
    }
  }
  if (!start)
    throw InputError({.file = source.name, .line = 1}, "the system has no start state", "add a line 'start STATE'");
  return std::move(builder).finish(*start);
}

std::string fts_text(const FeatureModel& model, const TransitionSystem& system) {
  std::string text = fmt::format("start {}\n\n", fts_name(system[system.start]));
  Bits unmentioned(system.states.size(), true);
  for (const Transition& transition : system.transitions) {
    text += fmt::format("{} -> {}", fts_name(system[transition.source]), fts_name(system[transition.target]));
    if (transition.action) text += ": " + fts_name(system[*transition.action]);
    if (transition.guard != Formula::constant(true)) text += "  if " + guard_text(model, transition.guard);
    if (transition.risk != 1) text += fmt::format("  risk {}", transition.risk);
    text += '\n';
    unmentioned.reset(index_of(transition.source));
    unmentioned.reset(index_of(transition.target));
  }
  unmentioned.for_each([&](std::size_t state) { text += fmt::format("state {}\n", fts_name(system.states[state])); });
  return text;
}

std::string fts_name(const std::string& name) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte == '/';
  };
  if (std::ranges::all_of(name, is_plain) && std::ranges::count(fts_keywords, name) == 0) return name;
  for (const char quote : {'"', '\''}) {
    if (name.find_first_of({quote, '\n', '\r'}) == std::string::npos) return quote + name + quote;
  }
  throw InputError(
      fmt::format("the name '{}' has a line break or both kinds of quotes, so it cannot be written as text", name),
      "write XML instead");
}

}  // namespace faultline::formats
