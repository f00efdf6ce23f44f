#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/describe/descriptions.hpp"
#include "support/shell_word.hpp"

namespace faultline::cli {
namespace {

/// Without the meaning that _arguments gives to brackets and colons.
std::string zsh_text(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("[]:\\").find(byte) != std::string_view::npos) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::string zsh_value(const Option& option, const std::string& label) {
  constexpr std::array actions{"", " ", "_files", "_files -/"};
  return fmt::format(":{}:{}", zsh_text(label), actions.at(static_cast<std::size_t>(value_kind(option))));
}

void add_specifications(std::span<const Option> options, std::vector<std::string>& words) {
  for (const Option& option : options) {
    const bool is_flag = value_kind(option) == ValueKind::none;
    for (const std::string& name : names_of(option)) {
      const char* joint = name.starts_with("--") ? "=" : "+";
      words.push_back(
          shell_word(fmt::format("{}{}{}[{}]{}", takes_many(option) ? "*" : "", name, is_flag ? "" : joint,
                                 zsh_text(option.help), is_flag ? "" : zsh_value(option, option.value_name))));
    }
  }
}

std::string zsh_function_name(const Usage& usage) {
  std::string name = usage.path.empty() ? "_faultline" : "_faultline_" + usage.path;
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::string zsh_group(const Usage& usage) {
  std::vector<std::string> commands;
  for (const Command& command : usage.subcommands) commands.push_back(shell_word(command.name + ':' + command.summary));
  return fmt::format(R"({0}() {{
  local context state state_descr line
  local -A opt_args
  local -a choices=(
    {1}
  )
  _arguments '--help[Print the help]' {2}'1: :->command' '*:: :->rest' && return
  case $state in
    command) _describe command choices ;;
    rest) (( $+functions[{0}_$line[1]] )) && {0}_$line[1] ;;
  esac
}}
)",
                     zsh_function_name(usage), fmt::join(commands, "\n    "),
                     usage.path.empty() ? "'--version[Print the version]' " : "");
}

std::string zsh_command(const Usage& usage, std::span<const Option> shared) {
  std::vector<std::string> words{"_arguments -S"};
  add_specifications(usage.named, words);
  add_specifications(shared, words);
  for (const Option& option : usage.positional)
    words.push_back(shell_word((takes_many(option) ? "*" : "") + zsh_value(option, option.names)));
  return fmt::format("{}() {{\n  {}\n}}\n", zsh_function_name(usage), fmt::join(words, " \\\n    "));
}

}  // namespace

std::string zsh_completion(std::span<const Usage> usages, std::span<const Option> shared) {
  std::string text = "#compdef faultline\n";
  for (const Usage& usage : usages) text += usage.subcommands.empty() ? zsh_command(usage, shared) : zsh_group(usage);
  return text + "_faultline \"$@\"\n";
}

}  // namespace faultline::cli
