#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/options/discover.hpp"
#include "build_systems/options/draft_text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/notation.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

constexpr const char* model_file_name = "features.uvl";

struct InitArguments {
  std::string folder = ".";
  std::string system;
  bool force = false;
  bool no_tests = false;
  build_systems::OptionSearch search;
};

nlohmann::ordered_json draft_json(const build_systems::Draft& draft, const Strings& files) {
  const auto list = [](const std::vector<build_systems::Remark>& remarks, const char* key) {
    auto items = nlohmann::ordered_json::array();
    for (const build_systems::Remark& remark : remarks)
      items.push_back({{key, remark.subject}, {"reason", remark.reason}});
    return items;
  };
  Strings features;
  for (const Feature& feature : draft.model.features()) {
    if (!feature.abstract) features.push_back(feature.name);
  }
  Strings constraints;
  for (const Constraint& constraint : draft.model.constraints)
    constraints.push_back(to_text(draft.model, constraint.formula));
  return {{"system", draft.build.system},
          {"source", draft.build.source.string()},
          {"files", files},
          {"features", features},
          {"constraints", constraints},
          {"tests", draft.has_tests},
          {"pinned", list(build_systems::pins_of(draft), "literal")},
          {"ignored", list(draft.ignored, "name")},
          {"left_out", list(draft.left_out, "name")},
          {"guesses", draft.guesses}};
}

void print_remarks(std::string_view title, const std::vector<build_systems::Remark>& remarks, std::string_view file) {
  constexpr std::size_t most = 12;
  if (!remarks.empty()) fmt::print("{}:\n", title);
  for (const build_systems::Remark& remark : std::span(remarks).first(std::min(most, remarks.size())))
    fmt::print("  {}: {}\n", remark.subject, remark.reason);
  if (remarks.size() > most) fmt::print("  and {} more, in {}\n", remarks.size() - most, file);
}

void print_draft(const build_systems::Draft& draft, const Strings& files, const std::string& folder) {
  const std::size_t features = std::ranges::count(draft.model.features(), false, &Feature::abstract);
  fmt::print("Found {} and {} in the {} project{}.\n", counted(features, "feature"),
             counted(draft.model.constraints.size(), "constraint"), draft.build.system,
             draft.build.source == "." ? "" : " in " + draft.build.source.string() + '/');
  print_remarks("Pinned", build_systems::pins_of(draft), project::project_file_name);
  print_remarks("Left to the build system", draft.ignored, project::project_file_name);
  print_remarks("Left out", draft.left_out, model_file_name);
  if (!draft.guesses.empty()) fmt::print("Guessed:\n  {}\n", fmt::join(draft.guesses, "\n  "));
  fmt::print("Wrote {}. A hunt will {}.\nNext: faultline hunt{}\n", fmt::join(files, " and "),
             draft.has_tests ? "build the project and run its tests" : "judge only builds",
             folder == "." ? "" : " " + shell_word(folder));
}

ExitStatus run_init(InitArguments& arguments, const Context& context) {
  const std::filesystem::path folder = arguments.folder;
  if (!std::filesystem::is_directory(folder))
    throw InputError(fmt::format("there is no folder '{}'", arguments.folder), "name the project's top folder");
  Strings files{(folder / model_file_name).lexically_normal(),
                (folder / project::project_file_name).lexically_normal()};
  for (const std::string& file : files) {
    if (!arguments.force && std::filesystem::exists(std::filesystem::symlink_status(file)))
      throw InputError(fmt::format("'{}' exists", file), "give --force to replace it");
  }
  build_systems::OptionSearch& search = arguments.search;
  search.with_tests = !arguments.no_tests;
  search.stop = context.stop_on_interrupt();
  search.progress = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
  const build_systems::Draft draft = build_systems::discover(folder, arguments.system, search);
  if (draft.own_model.empty()) {
    write_file(files[0], build_systems::model_text(draft));
  } else {
    files.erase(files.begin());
  }
  write_file(files.back(),
             build_systems::settings_text(draft, draft.own_model.empty() ? model_file_name : draft.own_model));
  context.json ? print_json(draft_json(draft, files)) : print_draft(draft, files, arguments.folder);
  return ExitStatus::answered;
}

}  // namespace

Command init_command() {
  const auto arguments = std::make_shared<InitArguments>();
  return {.name = "init",
          .summary = "Find a project's options, and write features.uvl and faultline.toml for a hunt",
          .example = "faultline init && faultline hunt",
          .options = {{"DIR", &arguments->folder, "The project's top folder"},
                      {"--system", &arguments->system,
                       "cmake, cargo, autoconf, kconfig, make, c or featureide (default: detect it)", "S"},
                      {"--argument", &arguments->search.arguments,
                       "Give this to the build system, now and in hunts, as in --argument=-DX=1", "A"},
                      {"--composer", &arguments->search.composer,
                       "For FeatureIDE: antenna, munge, or a command that composes", "C"},
                      {"--no-tests", &arguments->no_tests, "Have hunts judge only builds"},
                      {"--force", &arguments->force, "Replace the two files if they exist"}},
          .run = [arguments](const Context& context) { return run_init(*arguments, context); }};
}

}  // namespace faultline::cli
