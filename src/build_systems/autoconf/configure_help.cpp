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
      ConfigureSwitch& listed = *std::ranges::find(switches, name, &ConfigureSwitch::name);
      (match[1] == "enable" || match[1] == "with" ? listed.turns_on : listed.turns_off) = true;
    } else if (continues && line.starts_with("      ")) {
      (switches.back().help += ' ') += trim(line);
    } else {
      continues = false;
    }
  }
  return switches;
}

std::optional<bool> truth_in_configure(std::string_view word) {
  static const Pattern on("(?i)yes|on|true|enabled?");
  static const Pattern off("(?i)no|off|false|disabled?");
  if (on.matches_all_of(word)) return true;
  return off.matches_all_of(word) ? std::optional(false) : std::nullopt;
}

std::optional<bool> default_of(const ConfigureSwitch& found) {
  static const Pattern stated(R"((?i)\b(\w+) by default|\bdefault(?:s to| is|\s*[:=])\s*["']?(\w+))"
                              R"(|[(\[](yes|no|on|off|enabled|disabled)[)\]])");
  static const Pattern hedged(R"((?i)\b(default|auto|autodetect\w*|guess\w*|if (available|found|present))\b)");
  if (const std::string_view word = stated.capture(found.help); !word.empty()) {
    // Beside --disable-x, "default: no" may speak of the switch or of the feature.
    const std::optional<bool> truth = truth_in_configure(word);
    return found.turns_off && truth == false ? std::nullopt : truth;
  }
  if (found.turns_on == found.turns_off || hedged.occurs_in(found.help)) return std::nullopt;
  return found.turns_off;
}

std::map<std::string, std::string> values_if_not_given(std::string_view script) {
  static const Pattern otherwise(
      R"(\nelse(?: \$as_nop)?\n(?:\s*case e in #\(\n\s*e\))?\s*((?:enable|with)_\w+)=["']?([^\s"';]*)["']?[\s;]*(?:esac\s*)?fi\n)");
  std::map<std::string, std::string> values;
  for (const Pattern::Match& match : otherwise.find_all(script)) values.emplace(match[1], match[2]);
  return values;
}

}  // namespace faultline::build_systems
