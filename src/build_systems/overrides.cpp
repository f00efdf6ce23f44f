#include "build_systems/overrides.hpp"

#include <fmt/core.h>

#include "project/variables.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {

toolchain::Diagnostic overridden_option(const std::string& feature, const std::string& change) {
  const std::string line = fmt::format("the build system overrides {}: {}", feature, change);
  return {.kind = toolchain::Diagnostic::Kind::overridden_option,
          .symbol = feature,
          .message = change,
          .signature = line,
          .excerpt = line + '\n'};
}

std::vector<toolchain::Diagnostic> overrides(const BuildContext& context, const process::Environment& real,
                                             const ReadSwitch& is_on) {
  const FeatureModel& model = context.project.model;
  std::vector<toolchain::Diagnostic> changed;
  for (const auto& [name, selected] : project::plain_settings(model, context.configuration, context.project.mappings)) {
    const std::string option = valued_option({name});
    const auto found = real.find(option.empty() ? name : option);
    if (found == real.end()) continue;
    const std::string became = option + '=' + found->second;
    if (option.empty() && is_on(found->second) == !selected) {
      changed.push_back(overridden_option(name, selected ? "it is turned off" : "it is turned on"));
    } else if (!option.empty() && selected && became != name && model.find(became)) {
      changed.push_back(overridden_option(name, "it becomes " + found->second));
    }
  }
  return changed;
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

}  // namespace faultline::build_systems
