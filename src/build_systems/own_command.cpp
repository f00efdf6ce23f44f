#include "build_systems/own_command.hpp"

#include <algorithm>
#include "build_systems/build_system.hpp"
#include "project/variables.hpp"
#include "support/shell_word.hpp"

namespace faultline::build_systems {

std::string own_command(const project::Project& project, const Configuration& product,
                        const std::optional<Configuration>& defaults) {
  const BuildSystem* system = system_of(project);
  const project::Effect mapped = project::effect_of(project.mappings, product);
  if (system == nullptr || system->own_command == nullptr || !mapped.flags.empty()) return {};
  const auto is_edited = [&](Literal usual) {
    return !product.has(usual) && std::ranges::count(project.header_features, usual.feature()) > 0;
  };
  if (std::ranges::any_of(project.defaults, is_edited)) return {};
  const auto words = [](const Strings& all) {
    std::string text;
    for (const std::string& word : all) text += word.empty() ? "" : ' ' + shell_word(word);
    return text;
  };
  OwnCall call{.source = shell_word(project.build.source.lexically_relative(project.folder).string()),
               .arguments = words(project.build.arguments),
               .targets = words(project.build.targets)};
  Strings settings;
  for (const auto& [name, selected] : project::plain_settings(project.model, product, project.mappings)) {
    const bool is_default =
        defaults && !system->features_stand_alone && defaults->selects(project.model.require(name)) == selected;
    if (system->argument != nullptr && !is_default) settings.push_back(system->argument(name, selected));
    if (selected) call.macros += " -D" + name;
  }
  if (system->respell != nullptr) system->respell(project.build.source, settings);
  call.arguments += words(settings) + words(mapped.arguments);
  std::string variables;
  for (const auto& [name, value] : mapped.environment) variables += "export " + name + '=' + shell_word(value) + "; ";
  return variables + system->own_command(call);
}

}  // namespace faultline::build_systems
