#include "build_systems/options/discover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "build_systems/options/axes.hpp"
#include "build_systems/options/error_rules.hpp"
#include "build_systems/options/header_survey.hpp"
#include "build_systems/options/macro_options.hpp"
#include "project/project_files.hpp"
#include "spectra/language.hpp"
#include "support/error.hpp"
#include "support/folder_listing.hpp"
#include "support/temporary_folder.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

namespace fs = std::filesystem;

bool is_project_of(const BuildSystem& system, const fs::path& folder) {
  const Strings& marks = system.description.marks;
  const auto has = [&](const std::string& name) { return fs::is_regular_file(folder / name); };
  return (marks.empty() || std::ranges::any_of(marks, has)) &&
         (system.is_project == nullptr || system.is_project(folder));
}

/// The top folder comes first, then the folders in it; a last resort only if neither has another system.
std::vector<std::pair<const BuildSystem*, fs::path>> candidates(const fs::path& top, const BuildSystem* wanted) {
  std::vector<fs::path> below = list_folder(top);
  std::erase_if(below, [](const fs::path& entry) {
    static const std::set<std::string> others{"doc",     "docs",     "debian",      "contrib",
                                              "example", "examples", "third_party", "vendor"};
    return !fs::is_directory(entry) || others.contains(entry.filename()) ||
           project::looks_like_test(entry.filename() / "") || fs::exists(entry / "CMakeCache.txt");
  });
  std::vector<std::pair<const BuildSystem*, fs::path>> found;
  const auto look = [&](const std::vector<fs::path>& level, bool last_resorts) {
    for (const BuildSystem& system : found.empty() ? known_systems() : std::span<const BuildSystem>()) {
      if ((system.sign == BuildSystem::Sign::last_resort) != last_resorts || (wanted != nullptr && wanted != &system))
        continue;
      for (const fs::path& folder : level) {
        if (is_project_of(system, folder)) found.emplace_back(&system, folder);
      }
    }
  };
  look({top}, false);
  look(below, false);
  look({top}, true);
  return found;
}

/// A file that matches both lists is a test.
project::SourceSettings source_patterns(const fs::path& folder) {
  std::set<std::string> code;
  std::set<std::string> tests;
  for (const fs::path& file : project::files_in(folder)) {
    if (!language_of(file.string())) continue;
    code.insert('*' + file.extension().string());
    if (!project::looks_like_test(file)) continue;
    fs::path start;
    for (auto part = file.begin(); !project::looks_like_test(start / ""); ++part) {
      if (part == file.end()) break;
      start /= *part;
    }
    const std::string name = file.filename().string();
    if (start != file) {
      tests.insert(start.string() + '/');
    } else {
      tests.insert(name.starts_with("test_") ? "test_*" + file.extension().string() : file.string());
    }
  }
  return {{code.begin(), code.end()}, {tests.begin(), tests.end()}};
}

/// What each system is known by, as in "CMakeLists.txt (cmake)".
std::string marks_text() {
  Strings marks;
  for (const BuildSystem& system : known_systems())
    marks.push_back(fmt::format("{} ({})", system.known_by.empty() ? system.description.marks[0] : system.known_by,
                                system.description.name));
  return fmt::format("{}", fmt::join(marks, ", "));
}

constexpr const char* smallest_settings = R"(write these two files, with your options and your command:
  # faultline.toml
  [build]
  command = 'cc $FAULTLINE_DEFINES "$FAULTLINE_SOURCE"/*.c'

  // features.uvl
  features
      Options {abstract}
          optional
              WITH_ONE
              WITH_ANOTHER)";

/// Debug and release, for the systems that have no notion of them.
void add_assertions(const Trial& trial, const Macros& macros, Draft& draft) {
  const auto macro = macros.all.find("NDEBUG");
  const bool is_free = macro == macros.all.end() || (macro->second.definitions.empty() && macro->second.states.empty());
  if (draft.system->has_build_types || !is_free || draft.find("NDEBUG") ||
      !macros.scan.used_in_code.contains("assert") || trial.partly_given.contains("NDEBUG"))
    return;
  std::erase_if(draft.left_out, [](const Remark& remark) { return remark.subject == "NDEBUG"; });
  const FeatureId feature = draft.add_switch("NDEBUG", "A release build, without assertions");
  draft.entries.back().heading = axes_heading;
  const bool is_given = draft.defaults[feature] = trial.outline.macros.contains("NDEBUG");
  if (is_given || draft.system->argument != nullptr)
    draft.mappings[{feature, !is_given}].flags = {is_given ? "-UNDEBUG" : "-DNDEBUG"};
}

/// The options and rules that only the sources tell.
void read_sources(const OptionSearch& search, const Trial& trial, Draft& draft) {
  search.progress("Reading the preprocessor's conditions");
  std::set<std::string> files = trial.files_read;
  std::set<std::string> optional_units;
  for (const Draft::Change& change : draft.changes) {
    for (const std::string& unit : change.outline.units) {
      if (!draft.usual.units.contains(unit)) optional_units.insert(fs::path(unit).filename());
    }
  }
  for (const fs::path& file : files.empty() ? std::vector<fs::path>() : project::files_in(search.source)) {
    if (optional_units.contains(file.filename())) files.insert(file);
  }
  Macros macros(search, files);
  follow_changes(draft, macros);
  add_numbers(trial, macros, draft);
  find_header_options(search, trial, macros, draft);
  if (draft.system->find_macros != nullptr) draft.system->find_macros(search, trial, macros, draft);
  add_assertions(trial, macros, draft);
  add_error_rules(macros, draft);
}

}  // namespace

Discovery discover(const fs::path& folder, const std::string& system, OptionSearch search) {
  for (std::string& axis : search.further_axes) axis = further_axis_names()[choose("axis", axis, further_axis_names())];
  const fs::path top = fs::canonical(folder);
  const Strings names = system_names();
  const auto found =
      candidates(top, system.empty() ? nullptr : &known_systems()[choose("build system", system, names)]);
  if (found.empty()) {
    throw InputError(fmt::format("found no {}project in '{}' or the folders in it; looked for {}",
                                 system.empty() ? "" : system + " ", folder.string(), marks_text()),
                     smallest_settings);
  }
  const TemporaryFolder scratch;
  search.scratch = scratch.path();
  search.source = found[0].second;
  search.project_name = search.source.filename().string();
  Draft draft(*found[0].first, search.project_name);
  draft.build.source = search.source.lexically_relative(top);
  draft.build.arguments = search.arguments;
  draft.has_tests = search.with_tests && draft.system->list != nullptr;
  draft.source = source_patterns(top);
  for (const auto& [rival, other] : std::span(found).subspan(1)) {
    if (other != search.source) {
      draft.guesses.push_back(fmt::format("{}/ holds a {} project too; for that, run init there",
                                          other.filename().string(), rival->description.name));
    } else if (rival->sign == BuildSystem::Sign::clear) {
      draft.guesses.push_back(
          fmt::format("The project can also be built with {0}; for that, give --system {0}", rival->description.name));
    }
  }
  draft.system->find_options(search, draft);
  Trial trial = try_defaults(search, top, draft);
  if (!trial.files_read.empty()) trial.files_read.merge(headers_read_by_make(search.source));
  if (draft.reads_macros) read_sources(search, trial, draft);
  add_axes(search, trial, draft);
  if (draft.model.size() == 1) {
    Strings left_out;
    for (const auto& [name, reason] : draft.left_out) left_out.push_back(fmt::format("{} ({})", name, reason));
    throw InputError(
        fmt::format("found no option in the {} project in '{}', nor in a configuration header{}{}", draft.build.system,
                    search.source.string(), left_out.empty() ? "" : "; left out: ", some_of(left_out)),
        std::string("try another --system, or ") + smallest_settings);
  }
  // Defaults that do not build may well break a rule.
  if (!trial.build.passed())
    std::erase_if(draft.defaults, [&](const auto& entry) { return !draft.mappings.contains({entry.first, false}); });
  draft.settle();
  return {std::move(draft), std::move(trial)};
}

}  // namespace faultline::build_systems
