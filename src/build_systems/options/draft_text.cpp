#include "build_systems/options/draft_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/models/uvl.hpp"
#include "model/notation.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// The project's own text must not end its comment, and may be in any encoding.
/// Every string of JSON is one of TOML.
std::string toml_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string comment(std::string_view marker, std::string_view text) {
  constexpr std::size_t longest = 160;
  std::string line;
  for (const char letter : trim(text)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte > ' ' && byte != 127) line += letter;
    if (byte <= ' ' && !line.ends_with(' ')) line += ' ';
  }
  if (line.size() > longest) line = line.substr(0, line.rfind(' ', longest)) + " ...";
  // TOML allows only UTF-8, even in comments.
  line = nlohmann::json::parse(toml_string(line)).get<std::string>();
  return line.empty() ? "" : fmt::format("{} {}", marker, line);
}

std::string toml_list(const std::string& key, const Strings& items) {
  constexpr std::size_t widest = 110;
  Strings quoted;
  for (const std::string& item : items) quoted.push_back(toml_string(item));
  const std::string line = fmt::format("{} = [{}]\n", key, fmt::join(quoted, ", "));
  if (items.empty()) return {};
  return line.size() <= widest ? line : fmt::format("{} = [\n  {},\n]\n", key, fmt::join(quoted, ",\n  "));
}

std::string remarked_list(const std::string& key, const std::vector<Remark>& items) {
  std::string lines;
  for (const Remark& item : items)
    lines += fmt::format("\n  {},{}", toml_string(item.subject), comment("  #", item.reason));
  return fmt::format("{} = [{}{}]\n", key, lines, items.empty() ? "" : "\n");
}

std::string tree_text(const Draft& draft) {
  const FeatureModel& model = draft.model;
  std::string text = fmt::format("features\n    {} {{abstract}}\n", uvl_name(model[*model.root].name));
  bool in_optional = false;
  std::string heading;
  for (const Draft::Entry& entry : draft.entries) {
    if (entry.heading != heading && !entry.heading.empty()) text += '\n' + comment("        //", entry.heading) + '\n';
    heading = entry.heading;
    const std::string help = comment("  //", entry.help);
    if (entry.is_choice) text += fmt::format("        {}{}\n", entry.required ? "alternative" : "[0..1]", help);
    if (!entry.is_choice && !in_optional) text += "        optional\n";
    in_optional = !entry.is_choice;
    for (const FeatureId feature : entry.features) {
      text += fmt::format("            {}{}{}\n", uvl_name(model[feature].name),
                          model[feature].abstract ? " {abstract}" : "", entry.is_choice ? "" : help);
    }
  }
  return text;
}

std::string effect_text(const std::string& value, const project::Effect& effect) {
  std::string text = toml_list(value + ".arguments", effect.arguments) + toml_list(value + ".flags", effect.flags);
  for (const auto& [name, content] : effect.environment)
    text += fmt::format("{}.environment.{} = {}\n", value, name, toml_string(content));
  return text;
}

std::string mappings_text(const Draft& draft) {
  std::map<FeatureId, std::string> tables;
  for (const auto& [literal, effect] : draft.all_mappings()) {
    std::string& table = tables[literal.feature()];
    table.insert(literal.selected() ? 0 : table.size(), effect_text(literal.selected() ? "on" : "off", effect));
  }
  std::string text;
  for (const auto& [feature, table] : tables) {
    const bool is_on = draft.defaults.contains(feature) && draft.defaults.at(feature);
    text += fmt::format("\n{}[feature.{}]\n{}{}",
                        draft.real_names.contains(feature) ? "# UVL cannot spell this name.\n" : "",
                        toml_string(draft.model[feature].name), table, is_on ? "default = true\n" : "");
  }
  return text;
}

}  // namespace

std::vector<Remark> pins_of(const Draft& draft) {
  std::vector<Remark> pins;
  pins.reserve(draft.pins.size());
  for (const auto& [literal, reason] : draft.pins) pins.push_back({to_text(draft.model, literal), reason});
  return pins;
}

std::string model_text(const Draft& draft) {
  std::string text =
      "// Written by 'faultline init', and yours to edit. faultline.toml pins and ignores some of these options.\n";
  if (draft.entries.empty()) return text + formats::uvl_text(draft.model);
  if (std::ranges::any_of(draft.entries, &Draft::Entry::is_choice))
    text +=
        "// A feature NAME=VALUE gives an option that value. With none of its values, an option keeps its default.\n";
  text += tree_text(draft);
  if (!draft.model.constraints.empty()) text += "\nconstraints\n";
  for (std::size_t at = 0; at < draft.model.constraints.size(); ++at) {
    text += fmt::format("    {}{}\n", to_text(draft.model, draft.model.constraints[at].formula),
                        comment("  //", draft.constraint_reasons[at]));
  }
  if (!draft.left_out.empty()) text += "\n// Left out:\n";
  for (const Remark& remark : draft.left_out) text += comment("//  ", remark.subject + ": " + remark.reason) + '\n';
  return text;
}

std::string settings_text(const Draft& draft, const std::string& model_file) {
  const project::BuildSettings& build = draft.build;
  std::string text = "# Written by 'faultline init', and yours to edit.\n";
  for (const std::string& guess : draft.guesses) text += comment("#", guess) + '\n';
  text += fmt::format("model = {}\n\n[build]\nsystem = {}\n", toml_string(model_file), toml_string(build.system));
  if (build.source != ".") text += "source = " + toml_string(build.source.string()) + '\n';
  if (!build.composer.empty()) text += "composer = " + toml_string(build.composer) + '\n';
  text += toml_list("arguments", build.arguments) + toml_list("folders", build.folders) +
          toml_list("classpath", build.classpath) + toml_list("headers", build.headers) +
          toml_list("undefine", build.undefine);

  if (draft.system->list == nullptr) {
    text += "\n# Only builds are judged, until you say how to test one.\n# [test]\n# run = \"make check\"\n";
  } else {
    text +=
        fmt::format("\n[test]\n# Patterns of the tests not to run. With \"*\", only builds are judged.\nskip = [{}]\n",
                    draft.has_tests ? "" : "\"*\"");
    if (draft.has_tests && !draft.test_needs.empty())
      text += "# Without these there are no tests, and only the build is judged.\n" +
              toml_list("needs", literal_names(draft.model, draft.test_needs));
  }

  text += "\n[options]\n# \"NAME\" is on in every configuration, and \"!NAME\" off.\n" +
          remarked_list("pin", pins_of(draft)) + "# These are left to the build system.\n" +
          remarked_list("ignore", draft.ignored) + "# Further rules, such as \"A => B\".\nconstraints = []\n" +
          mappings_text(draft);
  if (!draft.source.code.empty()) {
    text += "\n# The files in which to look for a fault's lines, and those of them that are tests.\n[source]\n" +
            toml_list("code", draft.source.code) + toml_list("tests", draft.source.tests);
  }
  return text;
}

}  // namespace faultline::build_systems
