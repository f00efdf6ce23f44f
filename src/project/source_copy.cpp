#include "project/source_copy.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "project/project_files.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

namespace fs = std::filesystem;

/// A link that leaves the sources must still find its target, and one within them must not lead back to the original.
void copy_link(const fs::path& link, const fs::path& sources, const fs::path& copy) {
  const fs::path target = (link.parent_path() / fs::read_symlink(link)).lexically_normal();
  fs::create_symlink(lies_in(target, sources) ? target.lexically_relative(link.parent_path()) : target, copy);
}

/// Leaves out build trees, version control and `state`. With `link_the_rest`, links lead to the first two.
void copy_tree(const fs::path& sources, const fs::path& folder, const fs::path& state, bool link_the_rest) {
  fs::create_directories(folder);
  for (fs::recursive_directory_iterator entry(sources, fs::directory_options::skip_permission_denied);
       entry != end(entry); ++entry) {
    const fs::path copy = folder / entry->path().lexically_relative(sources);
    const bool is_ours = entry->path() == state || entry->path() == folder || entry->path().filename() == ".faultline";
    if (entry->is_symlink()) {
      // Such a link of ours would let `make clean` into the user's own build tree.
      const bool is_our_link =
          fs::read_symlink(entry->path()).filename() == copy.filename() && is_generated_folder(entry->path());
      if (link_the_rest || !is_our_link || copy.filename() == ".git") copy_link(entry->path(), sources, copy);
    } else if (entry->is_regular_file()) {
      if (access(entry->path().c_str(), R_OK) == 0) copy_file_with_time(entry->path(), copy);
    } else if (entry->is_directory() && !is_ours && !is_generated_folder(entry->path())) {
      fs::create_directory(copy);
    } else {
      entry.disable_recursion_pending();
      if (link_the_rest && !is_ours) fs::create_symlink(entry->path(), copy);
    }
  }
}

/// The folder that `root` stands for: three above all that the project has.
fs::path top_of(const Project& project) {
  fs::path top = project.folder;
  while (!lies_in(project.build.source, top)) top = top.parent_path();
  return top.parent_path().parent_path().parent_path();
}

/// A folder with very many entries, such as /tmp, holds nothing that belongs to the project.
void link_neighbours(const fs::path& folder, const fs::path& copy) {
  constexpr std::size_t most_neighbours = 300;
  std::vector<fs::path> neighbours;
  std::error_code ignored;
  for (fs::directory_iterator entry(folder, ignored); entry != end(entry); entry.increment(ignored)) {
    neighbours.push_back(entry->path());
    if (neighbours.size() > most_neighbours) return;
  }
  // Where the copy has the name already, no link is made.
  for (const fs::path& neighbour : neighbours) fs::create_symlink(neighbour, copy / neighbour.filename(), ignored);
}

bool is_same_entry(const fs::directory_entry& entry, const fs::path& other) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(other, absent);
  if (status.type() != entry.symlink_status().type()) return false;
  if (entry.is_symlink()) return fs::read_symlink(entry.path()) == fs::read_symlink(other);
  return entry.is_directory() ||
         (entry.file_size() == fs::file_size(other) && entry.last_write_time() == fs::last_write_time(other));
}

/// Makes the folders on the way to a file. Each that is a link becomes a folder with links to the same entries.
void make_own_folders(const fs::path& root, const fs::path& file) {
  fs::path folder = root;
  for (const fs::path& name : file.parent_path().lexically_relative(root)) {
    folder /= name;
    if (fs::is_symlink(folder) && fs::is_directory(folder)) {
      const fs::path target = fs::canonical(folder);
      fs::remove(folder);
      fs::create_directory(folder);
      for (const fs::directory_entry& entry : fs::directory_iterator(target))
        fs::create_symlink(entry.path(), folder / entry.path().filename());
    } else if (!fs::is_directory(folder)) {
      fs::remove(folder);
      fs::create_directory(folder);
    }
  }
}

}  // namespace

void copy_file_with_time(const fs::path& file, const fs::path& copy) {
  fs::remove(copy);
  fs::copy_file(file, copy);
  fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  fs::last_write_time(copy, fs::last_write_time(file));
}

FileStamps stamps_of(const fs::path& folder, std::span<const fs::path> files) {
  FileStamps stamps;
  for (const fs::path& file : files) {
    struct stat status {};
    if (stat((folder / file).c_str(), &status) != 0) continue;
    stamps[file] =
        fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  }
  return stamps;
}

std::set<fs::path> changed_files(const FileStamps& before, const FileStamps& now) {
  std::vector<std::pair<fs::path, std::string>> differences;
  std::ranges::set_symmetric_difference(before, now, std::back_inserter(differences));
  std::set<fs::path> files;
  for (const auto& [file, stamp] : differences) files.insert(file);
  return files;
}

Project project_below(const Project& project, const fs::path& root) {
  const auto moved = [&, top = top_of(project)](const fs::path& folder) {
    return folder == top ? root : root / folder.lexically_relative(top);
  };
  Project copy = project;
  copy.folder = moved(project.folder);
  copy.build.source = moved(project.build.source);
  return copy;
}

Project copy_project(const Project& project, const fs::path& root, const fs::path& state) {
  Project copy = project_below(project, root);
  const bool source_holds_all = lies_in(project.folder, project.build.source);
  if (!source_holds_all) copy_tree(project.folder, copy.folder, state, true);
  if (source_holds_all || !lies_in(project.build.source, project.folder))
    copy_tree(project.build.source, copy.build.source, state, true);
  const fs::path top = top_of(project);
  for (fs::path folder : {project.folder, project.build.source}) {
    while (folder != top) {
      folder = folder.parent_path();
      if (!lies_in(folder, project.folder) && !lies_in(folder, project.build.source))
        link_neighbours(folder, root / folder.lexically_relative(top));
    }
  }
  return copy;
}

std::optional<FileVersion> version_of(const fs::path& file) {
  if (fs::is_symlink(file)) return FileVersion{fs::read_symlink(file), FileVersion::Kind::link};
  if (!fs::is_regular_file(file)) return std::nullopt;
  const bool is_program = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  return FileVersion{read_bytes(file), is_program ? FileVersion::Kind::program : FileVersion::Kind::plain};
}

Project copy_project_with(const Project& project, const fs::path& root, const fs::path& state,
                          const FileVersions& files) {
  Project copy = copy_project(project, root, state);
  for (const auto& [name, version] : files) {
    const fs::path file = (copy.folder / name).lexically_normal();
    if (!lies_in(file, root) || (!version && !fs::exists(fs::symlink_status(file)))) continue;
    make_own_folders(root, file);
    if (version || !fs::is_directory(fs::symlink_status(file))) fs::remove_all(file);
    if (!version) continue;
    if (version->kind == FileVersion::Kind::link) {
      fs::create_symlink(version->content, file);
    } else {
      write_file(file, version->content);
    }
    if (version->kind == FileVersion::Kind::program)
      fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  }
  return copy;
}

void restore_copy(const fs::path& original_root, const fs::path& root) {
  fs::create_directories(root);
  std::vector<fs::path> strays;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    if (!is_same_entry(entry, original_root / entry.path().lexically_relative(root))) strays.push_back(entry.path());
  }
  for (const fs::path& stray : strays) fs::remove_all(stray);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(original_root)) {
    const fs::path copy = root / entry.path().lexically_relative(original_root);
    if (fs::exists(fs::symlink_status(copy))) continue;
    if (entry.is_symlink()) {
      fs::copy_symlink(entry.path(), copy);
    } else if (entry.is_directory()) {
      fs::create_directory(copy);
    } else {
      copy_file_with_time(entry.path(), copy);
    }
  }
}

bool copy_sources(const fs::path& sources, const fs::path& folder) {
  const fs::path done = folder / ".faultline-copied";
  if (fs::exists(done)) return false;
  fs::remove_all(folder);
  copy_tree(sources, folder, folder, false);
  write_file(done, "");
  return true;
}

}  // namespace faultline::project
