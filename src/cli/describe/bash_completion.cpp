#include <fmt/format.h>

#include "cli/describe/descriptions.hpp"

namespace faultline::cli {
namespace {

constexpr const char* bash_function = R"(# shellcheck shell=bash
_faultline() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  local path='' word commands='' options='' with_word='' with_folder='' with_file=''
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$path $word" in {paths}) path+=" $word" ;; esac
  done
  case $path in
{cases}  esac
  # Where the reply stays empty, bash offers files.
  COMPREPLY=()
  if [[ " $with_word " == *" $previous "* ]]; then
    compopt +o default 2>/dev/null
  elif [[ " $with_folder " == *" $previous "* ]]; then
    compopt +o default -o dirnames 2>/dev/null
  elif [[ " $with_file " == *" $previous "* ]]; then
    :
  elif [[ $current == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$options" -- "$current")
  elif [[ $commands ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current")
  fi
}}
complete -o default -F _faultline faultline
)";

std::string bash_case(const Usage& usage, std::span<const Option> shared) {
  std::vector<Option> options = usage.named;
  if (usage.command != nullptr) options.insert(options.end(), shared.begin(), shared.end());
  const auto names_with = [&](std::optional<ValueKind> kind) {
    std::vector<std::string> names;
    for (const Option& option : options) {
      if (!kind || value_kind(option) == kind) names.push_back(fmt::to_string(fmt::join(names_of(option), " ")));
    }
    return fmt::to_string(fmt::join(names, " "));
  };
  std::vector<std::string> commands;
  for (const Command& command : usage.subcommands) commands.push_back(command.name);
  return fmt::format("    '{}') commands='{}' options='{}' with_word='{}' with_folder='{}' with_file='{}' ;;\n",
                     usage.command != nullptr ? ' ' + usage.path : "", fmt::join(commands, " "),
                     usage.command != nullptr ? names_with({}) : "--help --version", names_with(ValueKind::word),
                     names_with(ValueKind::folder), names_with(ValueKind::file));
}

}  // namespace

std::string bash_completion(std::span<const Usage> usages, std::span<const Option> shared) {
  std::vector<std::string> paths;
  std::string cases;
  for (const Usage& usage : usages) {
    if (usage.command != nullptr) paths.push_back("' " + usage.path + "'");
    cases += bash_case(usage, shared);
  }
  return fmt::format(bash_function, fmt::arg("paths", fmt::to_string(fmt::join(paths, " | "))),
                     fmt::arg("cases", cases));
}

}  // namespace faultline::cli
