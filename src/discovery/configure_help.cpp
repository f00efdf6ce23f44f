#include "discovery/configure_help.hpp"

#include <algorithm>
#include <regex>

#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {

std::vector<ConfigureSwitch> parse_configure_help(std::string_view text) {
  static const std::regex start(R"(^ {1,8}--(enable|disable|with|without)-([\w.+-]+)(\S*)\s*(.*))");
  constexpr std::size_t longest_line = 2000;
  std::vector<ConfigureSwitch> switches;
  bool continues = false;
  for (const std::string_view view : split_lines(text)) {
    const std::string line(view.substr(0, longest_line));
    std::smatch match;
    if (std::regex_match(line, match, start)) {
      const std::string name = (match.str(1).starts_with("with") ? "with-" : "enable-") + match.str(2);
      continues = std::ranges::count(switches, name, &ConfigureSwitch::name) == 0;
      if (continues) switches.push_back({name, match.str(3), match.str(4)});
    } else if (continues && line.starts_with("      ")) {
      (switches.back().help += ' ') += trim(line);
    } else {
      continues = false;
    }
  }
  return switches;
}

}  // namespace faultline
