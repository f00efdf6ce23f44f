#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "build_systems/featureide/featureide.hpp"
#include "build_systems/options/option_search.hpp"
#include "formats/models/model_file.hpp"
#include "logic/explanation.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

namespace fs = std::filesystem;

/// What the XPath finds in one of Eclipse's files, if there is such a file.
Strings eclipse_settings(const fs::path& file, const char* path) {
  pugi::xml_document document;
  document.load_file(file.c_str());
  Strings found;
  for (const pugi::xpath_node& node : document.select_nodes(path))
    found.emplace_back(trim(node.node().empty() ? node.attribute().value() : node.node().child_value()));
  return found;
}

std::string builder_setting(const fs::path& source, const std::string& key) {
  const Strings values =
      eclipse_settings(source / ".project", fmt::format("//dictionary[key='{}']/value", key).c_str());
  return values.empty() ? "" : values[0];
}

std::string find_composer(const OptionSearch& search, const std::vector<fs::path>& java_files, Draft& draft) {
  if (!search.composer.empty()) return search.composer;
  const std::string named = builder_setting(search.source, "composer");
  for (const auto& [composer, mark] : {std::pair{"antenna", "//#if"}, {"munge", "/*if["}}) {
    if (lower_case(named).find(composer) != std::string::npos) return composer;
    const auto uses_it = [&, text = mark](const fs::path& file) {
      return read_bytes(search.source / file).find(text) != std::string::npos;
    };
    if (!named.empty() || std::ranges::none_of(java_files, uses_it)) continue;
    draft.guesses.push_back(fmt::format("The composer is {}, since the sources contain '{}'", composer, mark));
    return composer;
  }
  throw InputError(
      named.empty() ? "the sources have no directives of Antenna or Munge"
                    : "faultline does not have the composer " + named,
      "give --composer a command that writes the Java sources for $FAULTLINE_CONFIG into the current folder");
}

/// Where FeatureIDE composes into another folder, that holds the output for one configuration.
Strings java_folders(const OptionSearch& search, const std::vector<fs::path>& java_files, bool by_command) {
  const std::string input = builder_setting(search.source, "source");
  const std::string output = builder_setting(search.source, "build");
  Strings folders;
  for (const fs::path& file : java_files) {
    const std::string top = file.has_parent_path() ? file.begin()->string() : ".";
    const bool wanted = by_command
                            ? project::looks_like_test(top + '/')
                            : top != output || output == input || input.empty() || !fs::exists(search.source / input);
    if (wanted && std::ranges::count(folders, top) == 0) folders.push_back(top);
  }
  return std::ranges::count(folders, ".") > 0 ? Strings() : folders;
}

}  // namespace

void find_featureide_options(const OptionSearch& search, Draft& draft) {
  const std::string model_name = fs::exists(search.source / "model.xml") ? "model.xml" : "model.uvl";
  draft.model = formats::read_model(search.source / model_name);
  require_products(draft.model);
  const std::string original = (draft.build.source / model_name).lexically_normal().string();
  const auto is_beyond_uvl = [](const Feature& feature) { return name_for_uvl(feature.name) != feature.name; };
  if (std::ranges::any_of(draft.model.features(), is_beyond_uvl)) {
    draft.own_model = original;
    draft.guesses.push_back(fmt::format("The model is {} itself, since UVL cannot spell all its names", original));
  } else {
    draft.guesses.push_back(
        fmt::format("features.uvl is a copy of {}; to follow later changes, set model = \"{}\"", model_name, original));
  }
  std::vector<fs::path> java_files;
  for (const fs::path& file : project::files_in(search.source)) {
    if (file.extension() == ".java") java_files.push_back(file);
    if (file.extension() == ".jar") draft.build.classpath.push_back(file.string());
  }
  draft.build.composer = find_composer(search, java_files, draft);
  const std::string composer = lower_case(draft.build.composer);
  draft.build.folders = java_folders(search, java_files, composer != "antenna" && composer != "munge");
  const auto uses_junit = [&](const fs::path& file) {
    return read_bytes(search.source / file).find("junit") != std::string::npos;
  };
  if (std::ranges::none_of(java_files, uses_junit)) draft.drop_tests("No source uses JUnit");
  draft.reads_macros = false;
}

}  // namespace faultline::build_systems
