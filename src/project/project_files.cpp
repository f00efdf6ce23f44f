#include "project/project_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <regex>
#include <set>

#include "support/text_file.hpp"

namespace faultline {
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

bool is_generated_folder(const fs::path& folder) {
  static constexpr std::array names{".git", ".hg", ".svn", ".pc", ".faultline", "__pycache__"};
  static constexpr std::array marks{"CMakeCache.txt", "CACHEDIR.TAG"};
  std::error_code unreadable;
  return std::ranges::count(names, folder.filename()) > 0 ||
         std::ranges::any_of(marks, [&](const char* mark) { return fs::exists(folder / mark, unreadable); });
}

bool lies_in(const fs::path& path, const fs::path& folder) { return *path.lexically_relative(folder).begin() != ".."; }

/// A link that leaves the sources must still find its target, and one within them must not lead back to the original.
void copy_link(const fs::path& link, const fs::path& sources, const fs::path& copy) {
  const fs::path target = (link.parent_path() / fs::read_symlink(link)).lexically_normal();
  fs::create_symlink(lies_in(target, sources) ? target.lexically_relative(link.parent_path()) : target, copy);
}

}  // namespace

bool copy_sources(const fs::path& sources, const fs::path& folder) {
  const fs::path done = folder / ".faultline-copied";
  if (fs::exists(done)) return false;
  fs::remove_all(folder);
  fs::create_directories(folder);
  for (fs::recursive_directory_iterator entry(sources, fs::directory_options::skip_permission_denied);
       entry != end(entry); ++entry) {
    const fs::path copy = folder / entry->path().lexically_relative(sources);
    if (entry->is_symlink()) {
      copy_link(entry->path(), sources, copy);
    } else if (entry->is_regular_file()) {
      fs::copy_file(entry->path(), copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(copy, entry->last_write_time());
    } else if (!entry->is_directory() || is_generated_folder(entry->path()) || fs::equivalent(entry->path(), folder)) {
      entry.disable_recursion_pending();
    } else {
      fs::create_directory(copy);
    }
  }
  write_file(done, "");
  return true;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  return project_files({.folder = folder, .build = {.source = folder}}, folder / ".faultline");
}

bool looks_like_test(const fs::path& file) {
  static const std::regex pattern(R"((^|[/_-])(unit_?)?[Tt]est(s|ing|suite)?([/_.-]|[A-Z0-9])|[a-z]Tests?\.)");
  return std::regex_search(file.string(), pattern);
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

}  // namespace faultline
