#include "project/variables.hpp"

#include <fmt/format.h>

#include "model/notation.hpp"
#include "project/hash.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

/// Linux starts no program with a longer variable. Models that large are read from FAULTLINE_CONFIG.
constexpr std::size_t longest_variable = 128 * 1024 - 32;

}  // namespace

std::vector<PlainSetting> plain_settings(const FeatureModel& model, const Configuration& configuration,
                                         const Mappings& mappings) {
  std::vector<PlainSetting> settings;
  for (const Literal literal : configuration.literals()) {
    const Feature& feature = model[literal.feature()];
    if (!feature.abstract && !mappings.contains(literal)) settings.push_back({feature.name, literal.selected()});
  }
  return settings;
}

Effect effect_of(const Mappings& mappings, const Configuration& configuration) {
  Effect all;
  for (const auto& [literal, effect] : mappings) {
    if (!configuration.has(literal)) continue;
    std::ranges::copy(effect.arguments, std::back_inserter(all.arguments));
    std::ranges::copy(effect.flags, std::back_inserter(all.flags));
    for (const auto& [name, value] : effect.environment) all.environment[name] = value;
  }
  return all;
}

std::string toolchain_key(const Mappings& mappings, const Configuration& configuration) {
  const Effect effect = effect_of(mappings, configuration);
  Hash hash = Hash().add_all(effect.flags);
  for (const auto& [name, value] : effect.environment) hash.add(name).add(value);
  return hash.text();
}

bool chooses_compiler(const Effect& effect) {
  const auto names_one = [](const std::string& word) { return word.starts_with("CC=") || word.starts_with("CXX="); };
  return effect.environment.contains("CC") || effect.environment.contains("CXX") ||
         std::ranges::any_of(effect.arguments, names_one);
}

std::vector<std::string> defines_of(const FeatureModel& model, const Configuration& configuration,
                                    const Mappings& mappings) {
  std::vector<std::string> defines;
  for (const auto& [name, selected] : plain_settings(model, configuration, mappings)) {
    if (selected) defines.push_back("-D" + name);
  }
  std::ranges::copy(effect_of(mappings, configuration).flags, std::back_inserter(defines));
  return defines;
}

process::Environment publish_configuration(const FeatureModel& model, const Configuration& configuration,
                                           const std::filesystem::path& file, const Mappings& mappings) {
  std::string names;
  for (const std::string& name : selected_names(model, configuration)) names += name + '\n';
  write_file(file, names);
  Effect mapped = effect_of(mappings, configuration);
  std::vector<std::string> arguments;
  for (const auto& [name, selected] : plain_settings(model, configuration, mappings))
    arguments.push_back(cmake_argument(name, selected));
  std::erase(arguments, "");
  std::ranges::copy(mapped.arguments, std::back_inserter(arguments));
  process::Environment variables{
      {"FAULTLINE_CONFIG", file.string()},
      {"FAULTLINE_DEFINES", fmt::format("{}", fmt::join(defines_of(model, configuration, mappings), " "))},
      {"FAULTLINE_CMAKE_ARGS", fmt::format("{}", fmt::join(arguments, " "))}};
  std::erase_if(variables, [](const auto& variable) { return variable.second.size() > longest_variable; });
  variables.merge(mapped.environment);
  return variables;
}

bool commands_read_options(const Project& project) {
  const auto names = [](const std::string& command, std::initializer_list<std::string_view> variables) {
    return std::ranges::any_of(variables,
                               [&](std::string_view name) { return command.find(name) != std::string::npos; });
  };
  return project.test.behavior || names(project.build.command, {"FAULTLINE_CONFIG"}) ||
         names(project.test.list + project.test.run, {"FAULTLINE_CONFIG", "FAULTLINE_DEFINES", "FAULTLINE_CMAKE_ARGS"});
}

}  // namespace faultline::project
