#include "project/project_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/pattern.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

namespace fs = std::filesystem;

using Names = std::span<const std::string>;

std::vector<std::string> names_in(const fs::path& path) {
  std::vector<std::string> names;
  for (const fs::path& part : path.lexically_normal().relative_path()) {
    const bool repeats_stars = part == "**" && !names.empty() && names.back() == "**";
    if (!part.empty() && part != "." && !repeats_stars) names.push_back(part.string());
  }
  return names;
}

bool matches_start(Names pattern, Names path) {
  if (pattern.empty()) return true;
  if (path.empty()) return false;
  if (pattern[0] == "**") return matches_start(pattern.subspan(1), path) || matches_start(pattern, path.subspan(1));
  return fnmatch(pattern[0].c_str(), path[0].c_str(), 0) == 0 && matches_start(pattern.subspan(1), path.subspan(1));
}

}  // namespace

bool is_generated_folder(const fs::path& folder) {
  static constexpr std::array names{".git", ".hg", ".svn", ".pc", ".faultline", "__pycache__"};
  std::error_code unreadable;
  const auto has = [&](const char* mark) { return fs::exists(folder / mark, unreadable); };
  // A folder that was configured in place still holds sources.
  return std::ranges::count(names, folder.filename()) > 0 || has("CACHEDIR.TAG") ||
         (has("CMakeCache.txt") && !has("CMakeLists.txt"));
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

bool is_c_or_cpp_unit(const fs::path& file) {
  return file.extension() == ".c" || file.extension() == ".cc" || file.extension() == ".cpp" ||
         file.extension() == ".cxx";
}

bool is_c_or_cpp_source(const fs::path& file) {
  static const Pattern header(R"(\.(h|hh|hpp|hxx|inl|ipp))");
  return is_c_or_cpp_unit(file) || header.matches_all_of(file.extension().string());
}

bool is_build_file(const fs::path& file) {
  static const Pattern name(
      R"((?i)(gnu)?makefile(\..*)?|kbuild(\..*)?|kconfig.*|config\.in|cmakelists\.txt|configure(\.ac)?|meson\.build|)"
      R"(meson[_.]options(\.txt)?|cargo\.(toml|lock)|pom\.xml|.*\.(mk|cmake|gradle|kts))");
  return name.matches_all_of(file.filename().string());
}

bool is_document(const fs::path& file) {
  static const Pattern notice(
      R"((?i)(readme|news|changes|changelog|history|authors|thanks|todo|faq|copying|copyright|licen[sc]e|notice|)"
      R"(contribut|release.?notes|maintainers|codeowners)[\w-]*(\.(md|txt|rst))?)");
  static const Pattern text(R"((?i)\.(md|markdown|rst|adoc|asciidoc|html?|texi|pod|pdf|png|jpe?g|svg|gif|[1-9])$)");
  static const Pattern in_manual(R"((?i)(^|/)(docs?|documentation|man)/(.*/)?[^/.]+(\.(txt|xml|css|tex|dox))?$)");
  static const Pattern about_the_project(
      R"((^|/)(debian/|\.(git\w*|gitlab-ci\.yml|circleci|travis\.yml|editorconfig|clang-\w+|mailmap)(/|$)))");
  const std::string path = file.string();
  if (is_build_file(file)) return false;
  return notice.matches_all_of(file.filename().string()) || about_the_project.occurs_in(path) ||
         (!looks_like_test(file.parent_path() / "") && (text.occurs_in(path) || in_manual.occurs_in(path)));
}

std::vector<fs::path> files_in(const fs::path& folder) {
  return project_files({.folder = folder, .build = {.source = folder}}, folder / ".faultline");
}

bool looks_like_test(const fs::path& file) {
  static const Pattern pattern(R"((^|[/_-])(unit_?)?[Tt]est(s|ing|suite)?([/_.-]|[A-Z0-9])|[a-z]Tests?\.)");
  return pattern.occurs_in(file.string());
}

bool matches_any(std::span<const std::string> patterns, const fs::path& file) {
  const std::vector<std::string> path = names_in(file);
  return std::ranges::any_of(patterns, [&](const std::string& text) {
    std::vector<std::string> pattern = names_in(text);
    if (text.find('/') >= text.size() - 1) pattern.insert(pattern.begin(), "**");
    return matches_start(pattern, path);
  });
}

std::vector<fs::path> project_files(const Project& project, const fs::path& state) {
  std::set<fs::path> visited{fs::weakly_canonical(state)};
  std::set<fs::path> files;
  constexpr auto options =
      fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied;
  for (const fs::path& root : {project.folder, project.build.source}) {
    if (!visited.insert(fs::canonical(root)).second) continue;
    for (fs::recursive_directory_iterator entry(root, options); entry != end(entry); ++entry) {
      const fs::path relative = entry->path().lexically_relative(project.folder);
      const bool ignored = matches_any(project.ignore, relative);
      std::error_code broken_link;
      if (entry->is_regular_file(broken_link) && !ignored) files.insert(relative);
      if (!entry->is_directory(broken_link)) continue;
      // A folder of the project goes by its own name, and not by that of a link to it.
      const fs::path real = fs::canonical(entry->path());
      const bool is_alias = entry->is_symlink() && lies_in(real, fs::canonical(root));
      if (ignored || is_alias || is_generated_folder(entry->path()) || !visited.insert(real).second)
        entry.disable_recursion_pending();
    }
  }
  return {files.begin(), files.end()};
}

}  // namespace faultline::project
