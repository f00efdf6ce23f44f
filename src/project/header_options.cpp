#include "project/header_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/option_names.hpp"
#include "project/config_header.hpp"
#include "project/project_files.hpp"
#include "support/text_file.hpp"

namespace faultline::project {

void read_header_options(const SettingsTable& build, Project& project) {
  // Where two headers have a macro, the one that does not merely give a default decides.
  std::map<std::string, HeaderLine> lines;
  const auto weight = [](const HeaderLine& line) {
    return std::tuple(!line.is_conditional, line.is_active, !line.is_default);
  };
  for (std::size_t item = 0; item < project.build.headers.size(); ++item) {
    const std::string& name = project.build.headers[item];
    const std::filesystem::path file = std::filesystem::weakly_canonical(project.build.source / name);
    if (!std::filesystem::is_regular_file(file) || !lies_in(file, project.build.source)) {
      throw InputError(build.place("headers", item),
                       fmt::format("there is no header '{}' in {}", name, project.build.source.string()),
                       "correct or remove it");
    }
    project.build.headers[item] = file.lexically_relative(project.build.source);
    const std::string text = read_bytes(file);
    for (const HeaderLine& line : header_lines(text)) {
      const auto [known, is_new] = lines.try_emplace(line.name, line);
      if (!is_new && weight(line) > weight(known->second)) known->second = line;
    }
  }
  for (const Literal off : Configuration(project.model.size()).literals()) {
    const Feature& feature = project.model[off.feature()];
    const auto line = lines.find(option_of(feature.name));
    if (line == lines.end() || feature.abstract || project.mappings.contains(off)) continue;
    project.mappings.insert({{off, {}}, {!off, {}}});
    project.header_features.push_back(off.feature());
    const bool has_value = line->second.is_active && feature.name == line->first + '=' + line->second.value;
    project.defaults.emplace_back(off.feature(), valued_option(feature).empty() ? line->second.is_on() : has_value);
  }
}

void write_headers(const Project& project, const Configuration& configuration, const std::filesystem::path& folder) {
  using Kind = HeaderSetting::Kind;
  std::map<std::string, HeaderSetting> settings;
  for (const FeatureId feature : project.header_features) {
    const std::string& name = project.model[feature].name;
    const std::string option = valued_option({name});
    if (option.empty()) {
      const Kind off = std::ranges::count(project.build.undefine, name) > 0 ? Kind::undefined : Kind::off;
      settings.try_emplace(name, HeaderSetting{configuration.selects(feature) ? Kind::on : off});
    } else if (configuration.selects(feature)) {
      settings[option] = {Kind::value, name.substr(option.size() + 1)};
    }
  }
  for (const std::string& header : project.build.headers) {
    const std::string text = read_bytes(folder / header);
    if (const std::string edited = with_settings(text, settings); edited != text) write_file(folder / header, edited);
  }
}

}  // namespace faultline::project
