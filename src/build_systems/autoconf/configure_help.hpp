#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::build_systems {

struct ConfigureSwitch {
  std::string name;   ///< such as "enable-x", also for --disable-x
  std::string value;  ///< what follows the name, such as "[=DIR]"
  std::string help;
  bool turns_on = false;   ///< it is listed as --enable or --with
  bool turns_off = false;  ///< it is listed as --disable or --without
};

/// The `--enable` and `--with` switches that `configure --help` lists, each once.
std::vector<ConfigureSwitch> parse_configure_help(std::string_view text);

/// Whether the help says, or implies by the form that it lists, that the switch is on. Nothing if it cannot be told.
std::optional<bool> default_of(const ConfigureSwitch& found);

/// What the script `configure` assigns to variables such as `enable_x` if their switch is not given.
std::map<std::string, std::string> values_if_not_given(std::string_view script);

/// Nothing for a word such as "auto".
std::optional<bool> truth_in_configure(std::string_view word);

}  // namespace faultline::build_systems
