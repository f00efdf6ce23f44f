#include "discovery/discover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "execution/error_lines.hpp"
#include "execution/signature.hpp"
#include "project/presets/make.hpp"
#include "project/presets/plain_c.hpp"
#include "project/project_files.hpp"
#include "spectra/language.hpp"
#include "support/error.hpp"
#include "support/folder_listing.hpp"
#include "support/temporary_folder.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

namespace fs = std::filesystem;

bool is_project_of(const Preset& preset, const fs::path& folder) {
  const auto has = [&](const std::string& name) { return fs::is_regular_file(folder / name); };
  const auto has_file = [&](auto matches) { return std::ranges::any_of(files_in(folder), matches); };
  if (preset.name == "featureide")
    return (has("model.xml") || has("model.uvl")) &&
           has_file([](const fs::path& file) { return file.extension() == ".java" || file.extension() == ".jak"; });
  if (!preset.marks.empty() && std::ranges::none_of(preset.marks, has)) return false;
  if (preset.name == "kconfig") return !makefile_in(folder).empty();
  return (preset.name != "make" && preset.name != "c") || has_file(is_c_or_cpp_unit);
}

/// The top folder comes first, then the folders in it; bare C files only if neither has a build system.
std::vector<std::pair<const Preset*, fs::path>> candidates(const fs::path& top, const Preset* wanted) {
  std::vector<fs::path> below = list_folder(top);
  std::erase_if(below, [](const fs::path& entry) {
    static const std::set<std::string> others{"doc",     "docs",     "debian",      "contrib",
                                              "example", "examples", "third_party", "vendor"};
    return !fs::is_directory(entry) || others.contains(entry.filename()) || looks_like_test(entry.filename() / "") ||
           fs::exists(entry / "CMakeCache.txt");
  });
  const Preset* bare = find_preset("c");
  std::vector<std::pair<const Preset*, fs::path>> found;
  for (const std::vector<fs::path>& level : {{top}, below}) {
    if (!found.empty()) break;
    for (const Preset& preset : presets()) {
      if (&preset == bare || (wanted != nullptr && wanted != &preset)) continue;
      for (const fs::path& folder : level) {
        if (is_project_of(preset, folder)) found.emplace_back(&preset, folder);
      }
    }
  }
  if (found.empty() && (wanted == nullptr || wanted == bare) && is_project_of(*bare, top))
    found.emplace_back(bare, top);
  return found;
}

/// A file that matches both lists is a test.
SourceSettings source_patterns(const fs::path& folder) {
  std::set<std::string> code;
  std::set<std::string> tests;
  for (const fs::path& file : files_in(folder)) {
    if (!language_of(file.string())) continue;
    code.insert('*' + file.extension().string());
    if (!looks_like_test(file)) continue;
    fs::path start;
    for (auto part = file.begin(); !looks_like_test(start / ""); ++part) {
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

void find_options(const OptionSearch& search, Draft& draft) {
  static const std::map<std::string, void (*)(const OptionSearch&, Draft&)> finders{
      {"featureide", find_featureide_options},
      {"kconfig", find_kconfig_options},
      {"cmake", find_cmake_options},
      {"cargo", find_cargo_options},
      {"autoconf", find_autoconf_options},
      {"make", find_macro_options},
      {"c", find_macro_options}};
  finders.at(draft.build.preset->name)(search, draft);
}

}  // namespace

Reply OptionSearch::run(Strings command, process::Environment variables) const {
  constexpr double time_limit = 1800;
  variables["LANGUAGE"] = "C";
  variables["PWD"] = scratch.string();
  return ask({std::move(command), scratch, std::move(variables), time_limit}, stop);
}

std::string OptionSearch::output_of(const std::string& purpose, Strings command, const std::string& fix) const {
  Reply answer = run(std::move(command));
  if (answer.step.passed()) return std::move(answer.text);
  answer.step.output = error_lines(answer.text + answer.step.output, std::array{scratch, source});
  throw InputError(fmt::format("cannot {}: {}", purpose, build_signatures(answer.step)[0]), fix);
}

Draft discover(const fs::path& folder, const std::string& system, OptionSearch search) {
  const fs::path top = fs::canonical(folder);
  const Strings names = preset_names();
  const auto found = candidates(top, system.empty() ? nullptr : &presets()[choose("build system", system, names)]);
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
  draft.has_tests = search.with_tests && draft.build.preset->list != nullptr;
  draft.source = source_patterns(top);
  for (const auto& [preset, other] : std::span(found).subspan(1)) {
    if (other != search.source) {
      draft.guesses.push_back(
          fmt::format("{}/ holds a {} project too; for that, run init there", other.filename().string(), preset->name));
    } else if (preset->name != "make") {
      draft.guesses.push_back(
          fmt::format("The project can also be built with {0}; for that, give --system {0}", preset->name));
    }
  }
  find_options(search, draft);
  if (draft.model.size() == 1) {
    Strings left_out;
    for (const auto& [name, reason] : draft.left_out) left_out.push_back(fmt::format("{} ({})", name, reason));
    throw InputError(fmt::format("found no option in the {} project in '{}'{}{}", draft.build.preset->name,
                                 search.source.string(), left_out.empty() ? "" : "; left out: ", some_of(left_out)),
                     "try another --system, or write features.uvl and faultline.toml yourself");
  }
  draft.settle();
  return draft;
}

}  // namespace faultline
