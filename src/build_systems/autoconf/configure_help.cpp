#include "build_systems/autoconf/configure_help.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {

std::vector<ConfigureSwitch> parse_configure_help(std::string_view text) {
  static const Pattern start(R"(^ {1,8}--(enable|disable|with|without)-([\w.+-]+)(\S*)\s*(.*))");

  std::vector<ConfigureSwitch> switches;
  bool continues = false;
  for (const std::string_view line : split_lines(text)) {
    if (const auto found = start.match(line)) {
      const Pattern::Match& match = *found;
      const std::string name = (match[1].starts_with("with") ? "with-" : "enable-") + std::string(match[2]);
      continues = std::ranges::count(switches, name, &ConfigureSwitch::name) == 0;
      if (continues) switches.push_back({name, std::string(match[3]), std::string(match[4])});
    } else if (continues && line.starts_with("      ")) {
      (switches.back().help += ' ') += trim(line);
    } else {
      continues = false;
    }
  }
  return switches;
}

}  // namespace faultline::build_systems
