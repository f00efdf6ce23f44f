#include "build_systems/left_overs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "project/source_copy.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

std::string path_within(const std::filesystem::path& folder, const std::filesystem::directory_entry& entry) {
  return entry.path().string().substr((folder / "").string().size());
}

}  // namespace

std::vector<std::filesystem::directory_entry> entries_besides(const std::filesystem::path& folder,
                                                              const MayStay& may_stay) {
  std::vector<std::filesystem::directory_entry> entries;
  std::error_code gone;
  for (std::filesystem::recursive_directory_iterator entry(
           folder, std::filesystem::directory_options::skip_permission_denied, gone);
       entry != end(entry); entry.increment(gone)) {
    if (may_stay(path_within(folder, *entry))) {
      entry.disable_recursion_pending();
    } else {
      entries.push_back(*entry);
    }
  }
  return entries;
}

void remove_left_overs(const std::filesystem::path& folder, const MayStay& may_stay) {
  const auto remove_entries = [&] {
    bool was_allowed = true;
    std::vector<std::filesystem::directory_entry> entries = entries_besides(folder, may_stay);
    std::ranges::reverse(entries);
    for (const std::filesystem::directory_entry& entry : entries) {
      std::error_code error;
      std::filesystem::remove(entry.path(), error);
      was_allowed &= error != std::errc::permission_denied;
    }
    return was_allowed;
  };
  if (remove_entries()) return;
  process::run_process({.arguments = {"chmod", "-R", "u+rwX", "--", folder.string()}});
  remove_entries();
}

process::Environment SourceTree::stamps() const {
  process::Environment stamps;
  for (const std::filesystem::directory_entry& entry : entries_besides(context_.folder, may_stay_)) {
    if (entry.path() == note()) continue;
    const bool is_file = !entry.is_symlink() && entry.is_regular_file();
    stamps[path_within(context_.folder, entry)] =
        is_file ? fmt::format("{} {}", entry.file_size(), entry.last_write_time().time_since_epoch().count())
                : (entry.is_symlink() ? std::filesystem::read_symlink(entry.path()).string() : "");
  }
  return stamps;
}

process::Environment SourceTree::noted_stamps() const {
  process::Environment stamps;
  std::istringstream text(trace::content_of(note()).value_or(""));
  for (std::string path; std::getline(text, path, '\0');) std::getline(text, stamps[path], '\0');
  return stamps;
}

bool SourceTree::return_to_start() const {
  const process::Environment start = noted_stamps();
  if (!start.empty() && std::ranges::includes(stamps(), start)) {
    // A folder of the start is entered, since the build may have added to it.
    const MayStay stays = [&](const std::string& path) {
      const auto found = start.find(path);
      return may_stay_(path) || path == note().filename() || (found != start.end() && !found->second.empty());
    };
    remove_left_overs(context_.folder, stays);
    for (const auto& [path, stamp] : start) {
      if (stamp.empty()) std::filesystem::create_directories(context_.folder / path);
    }
    return true;
  }
  remove_left_overs(context_.folder, nothing_stays);
  project::copy_sources(context_.project.build.source, context_.folder);
  return false;
}

void SourceTree::note_start() const {
  std::string text;
  for (const auto& [path, stamp] : stamps()) text.append(path).append(1, '\0').append(stamp).append(1, '\0');
  write_file(note(), text);
}

void SourceTree::forget_start_if_changed() const {
  if (stamps() != noted_stamps()) std::filesystem::remove(note());
}

}  // namespace faultline::build_systems
