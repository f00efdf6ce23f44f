#include "build_systems/cmake/cmake_rules.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

struct CMakeCommand {
  std::size_t line = 0;
  std::string name;
  Strings arguments;  ///< with their quotes, and with each bracket as one
};

std::vector<CMakeCommand> cmake_commands(std::string_view text) {
  static const Pattern token(
      R"((?s)#\[=*\[.*?\]=*\]|#[^\n]*|\[=*\[.*?\]=*\]|"(?:\\.|[^"\\])*"|[()\n]|(?:\\.|[^\s()#"\\])+)");
  std::vector<CMakeCommand> commands;
  std::size_t line = 1;
  int depth = 0;
  for (const Pattern::Match& match : token.find_all(text)) {
    const std::string_view word = match[0];
    depth -= word == ")" && depth > 0 ? 1 : 0;
    const bool counts = word != "\n" && !word.starts_with('#');
    if (counts && depth > 0 && !commands.empty()) commands.back().arguments.emplace_back(word);
    if (counts && depth == 0 && word != "(" && word != ")") commands.push_back({line, lower_case(word)});
    depth += word == "(" ? 1 : 0;
    line += std::ranges::count(word, '\n');
  }
  return commands;
}

std::string joined_arguments(std::span<const std::string> arguments) {
  std::string text;
  for (const std::string& argument : arguments) (text += ' ') += argument;
  return std::string(trim(text));
}

/// Nothing for a command that is no such statement.
std::optional<CMakeStatement> statement_of(const CMakeCommand& command, const Branches& branches) {
  static const Pattern quotes(R"(")");
  const Strings& arguments = command.arguments;
  if (arguments.size() < 2) return std::nullopt;
  if (command.name == "message" && (arguments[0] == "FATAL_ERROR" || arguments[0] == "SEND_ERROR"))
    return {
        {command.line, branches.reached(), "", quotes.replace(joined_arguments(std::span(arguments).subspan(1)), "")}};
  if (command.name == "set" && (arguments.size() == 2 || arguments.back() == "FORCE"))
    return {{command.line, branches.reached(), arguments[0], quotes.replace(arguments[1], "")}};
  return std::nullopt;
}

}  // namespace

CMakeText read_cmake_text(std::string_view text, const ReadAtom& condition) {
  static const Pattern opens("function|macro|foreach|while");
  static const Pattern closes("end(if|function|macro|foreach|while)");
  static const Pattern word(R"(\w+)");
  CMakeText result;
  Branches branches;
  for (const CMakeCommand& command : cmake_commands(text)) {
    const std::string whole = joined_arguments(command.arguments);
    const bool is_compound_test = command.name == "if" && command.arguments.size() > 2;
    const bool uses_words = !command.name.ends_with("option") && !closes.matches_all_of(command.name);
    if (uses_words && (!branches.is_at_top() || is_compound_test)) {
      for (const Pattern::Match& match : word.find_all(whole)) result.entangled.emplace_back(match[0]);
    }
    if (command.name == "if") branches.open(condition(whole));
    if (command.name == "elseif") branches.next(condition(whole));
    if (command.name == "else") branches.next();
    if (opens.matches_all_of(command.name)) branches.open({});
    if (closes.matches_all_of(command.name)) branches.close();
    std::optional<CMakeStatement> statement = statement_of(command, branches);
    if (statement && statement->reached != Formula::constant(false)) result.statements.push_back(std::move(*statement));
  }
  return result;
}

}  // namespace faultline::build_systems
