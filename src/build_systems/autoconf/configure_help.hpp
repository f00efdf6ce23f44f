#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline::build_systems {

struct ConfigureSwitch {
  std::string name;   ///< such as "enable-x", also for --disable-x
  std::string value;  ///< what follows the name, such as "[=DIR]"
  std::string help;
};

/// The `--enable` and `--with` switches that `configure --help` lists, each once.
std::vector<ConfigureSwitch> parse_configure_help(std::string_view text);

}  // namespace faultline::build_systems
