#pragma once

#include <span>

#include "cli/command.hpp"

// What packages install beside the program. Each is made from the commands' own descriptions.
namespace faultline::cli {

/// A command with all that may follow its name.
struct Usage {
  std::string path;  ///< such as "fts draw"; empty for the program itself
  const Command* command = nullptr;
  std::span<const Command> subcommands;
  std::vector<Option> positional;
  std::vector<Option> named;  ///< without those that all commands share
};

/// The program first, and each command before its subcommands.
std::vector<Usage> usages_of(std::span<const Command> commands);

/// The command with its positional arguments and the options that it requires.
std::string synopsis_of(const Usage& usage);

/// "-o" and "--output".
std::vector<std::string> names_of(const Option& option);

enum class ValueKind { none, word, file, folder };
ValueKind value_kind(const Option& option);
bool takes_many(const Option& option);

std::string manual_page(std::span<const Usage> usages, std::span<const Option> shared);
std::string reference_page(std::span<const Usage> usages, std::span<const Option> shared);
std::string bash_completion(std::span<const Usage> usages, std::span<const Option> shared);
std::string zsh_completion(std::span<const Usage> usages, std::span<const Option> shared);

}  // namespace faultline::cli
