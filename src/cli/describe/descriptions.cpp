#include "cli/describe/descriptions.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <sstream>

namespace faultline::cli {
namespace {

void add_usages(const std::string& prefix, std::span<const Command> commands, std::vector<Usage>& usages) {
  for (const Command& command : commands) {
    Usage usage{prefix + command.name, &command, command.subcommands};
    for (const Option& option : command.options)
      (option.names.starts_with('-') ? usage.named : usage.positional).push_back(option);
    usages.push_back(usage);
    add_usages(usage.path + ' ', command.subcommands, usages);
  }
}

}  // namespace

std::vector<Usage> usages_of(std::span<const Command> commands) {
  std::vector<Usage> usages{{.subcommands = commands}};
  add_usages("", commands, usages);
  return usages;
}

std::string synopsis_of(const Usage& usage) {
  std::string synopsis = "faultline " + usage.path + (usage.subcommands.empty() ? "" : " COMMAND");
  for (const Option& option : usage.positional)
    synopsis +=
        fmt::format(fmt::runtime(option.required ? " {}{}" : " [{}{}]"), option.names, takes_many(option) ? "..." : "");
  for (const Option& option : usage.named) {
    if (option.required) synopsis += fmt::format(" {} {}", names_of(option).front(), option.value_name);
  }
  return synopsis;
}

std::vector<std::string> names_of(const Option& option) {
  std::vector<std::string> names;
  std::istringstream list(option.names);
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

bool takes_many(const Option& option) { return std::holds_alternative<std::vector<std::string>*>(option.target); }

ValueKind value_kind(const Option& option) {
  if (std::holds_alternative<bool*>(option.target)) return ValueKind::none;
  if (!std::holds_alternative<std::string*>(option.target) && !takes_many(option)) return ValueKind::word;
  const std::string& name = option.names.starts_with('-') ? option.value_name : option.names;
  if (name == "DIR") return ValueKind::folder;
  // Values that are no paths are named by a letter, or by a pattern such as I/N.
  return name.size() == 1 || name.find_first_of("/=") != std::string::npos ? ValueKind::word : ValueKind::file;
}

}  // namespace faultline::cli
