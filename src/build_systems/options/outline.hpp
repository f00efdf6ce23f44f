#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "process/process.hpp"
#include "support/strings.hpp"

namespace faultline::build_systems {

/// What a build would do, as far as it shows without building. Two of them tell what an option changes.
struct Outline {
  process::Environment macros;  ///< from -D and from generated headers
  std::set<std::string> units;
  std::set<std::string> flags;
  std::set<std::string> rest;  ///< stands for its targets, its tests and what it installs

  void add_command(const Strings& words);
  void add_header(std::string_view text);

  [[nodiscard]] bool compiles_like(const Outline& other) const {
    return macros == other.macros && units == other.units && flags == other.flags;
  }
  bool operator==(const Outline&) const = default;
};

/// Of a configured tree that has a compile_commands.json. Paths for which `is_note` holds are left out.
Outline outline_of_tree(const std::filesystem::path& tree, const std::function<bool(const std::string&)>& is_note);

/// Of the commands that `make -n` prints.
Outline outline_of_commands(std::string_view text);

/// The flags that only `changed` has.
Strings added_flags(const Outline& usual, const Outline& changed);

/// The words of a command line, without its quotes.
Strings words_of_command(std::string_view line);

}  // namespace faultline::build_systems
