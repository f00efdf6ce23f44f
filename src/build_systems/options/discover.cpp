#include "build_systems/options/discover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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

}  // namespace

Draft discover(const fs::path& folder, const std::string& system, OptionSearch search) {
  const fs::path top = fs::canonical(folder);
  const Strings names = system_names();
  const auto found =
      candidates(top, system.empty() ? nullptr : &known_systems()[choose("build system", system, names)]);
  if (found.empty()) {
    throw InputError(fmt::format("found no {}project in '{}' or the folders in it", system.empty() ? "" : system + " ",
                                 folder.string()),
                     fmt::format("init knows {}; for anything else, write faultline.toml with a [build] command",
                                 fmt::join(names, ", ")));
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
  if (draft.model.size() == 1) {
    Strings left_out;
    for (const auto& [name, reason] : draft.left_out) left_out.push_back(fmt::format("{} ({})", name, reason));
    throw InputError(fmt::format("found no option in the {} project in '{}'{}{}", draft.build.system,
                                 search.source.string(), left_out.empty() ? "" : "; left out: ", some_of(left_out)),
                     "try another --system, or write features.uvl and faultline.toml yourself");
  }
  draft.settle();
  return draft;
}

}  // namespace faultline::build_systems
