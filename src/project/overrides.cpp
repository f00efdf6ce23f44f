#include "project/overrides.hpp"

#include <fmt/core.h>

#include "execution/signature.hpp"
#include "project/variables.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {

std::string overrides(const Site& site, const process::Environment& real, const ReadSwitch& is_on) {
  const FeatureModel& model = site.project.model;
  std::string lines;
  for (const auto& [name, selected] : plain_settings(model, site.configuration, site.project.mappings)) {
    const std::string option = valued_option({name});
    const auto found = real.find(option.empty() ? name : option);
    if (found == real.end()) continue;
    const std::string became = option + '=' + found->second;
    if (option.empty() && is_on(found->second) == !selected) {
      lines += fmt::format("{}{}: it is turned {}\n", override_mark, name, selected ? "off" : "on");
    } else if (!option.empty() && selected && became != name && model.find(became)) {
      lines += fmt::format("{}{}: it becomes {}\n", override_mark, name, found->second);
    }
  }
  return lines;
}

process::Environment read_assignments(const std::filesystem::path& file) {
  const std::string text = std::filesystem::exists(file) ? read_bytes(file) : "";
  process::Environment values;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t sign = line.find('=');
    if (sign != std::string_view::npos) values[std::string(line.substr(0, sign))] = line.substr(sign + 1);
  }
  return values;
}

}  // namespace faultline
