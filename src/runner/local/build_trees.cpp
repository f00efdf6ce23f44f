#include "runner/local/build_trees.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "model/notation.hpp"
#include "process/process.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::runner {
namespace {

namespace fs = std::filesystem;

/// Beside the tree; says what was built there, and is missing while a build is under way.
fs::path label_file(const fs::path& tree) { return tree.string() + ".built"; }

std::uintmax_t bytes_in(const fs::path& tree) {
  std::uintmax_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator entry(tree, fs::directory_options::skip_permission_denied, gone);
       entry != end(entry); entry.increment(gone)) {
    const std::uintmax_t size = entry->is_symlink(gone) ? 0 : entry->file_size(gone);
    bytes += gone ? 0 : size;
  }
  return bytes;
}

}  // namespace

void remove_tree(const fs::path& folder) {
  std::error_code error;
  fs::remove_all(folder, error);
  if (!error) return;
  process::run_process({.arguments = {"chmod", "-R", "u+rwX", "--", folder.string()}});
  fs::remove_all(folder);
}

void remove_build(const fs::path& tree) {
  for (const char* ending : {".built", ".kind", "", ".trace", ".sources"}) remove_tree(tree.string() + ending);
}

BuildTrees::BuildTrees(const project::Project& project, const fs::path& folder, const std::string& build_key)
    : project_(project),
      folder_(folder / build_key),
      reusable_(build_systems::reuses_build_trees(project)),
      remembers_checks_(reusable_ && build_systems::system_of(project)->remembers_checks) {
  fs::create_directories(folder_);
  for (const fs::directory_entry& other : fs::directory_iterator(folder)) {
    if (other.path() != folder_) remove_tree(other);
  }
}

std::string BuildTrees::label(const Configuration& configuration, bool clean) const {
  return fmt::format("{}\n{}\n", clean ? "clean" : "warm",
                     fmt::join(selected_names(project_.model, configuration), "\n"));
}

fs::path BuildTrees::own_tree(const Configuration& configuration) const {
  return folder_ / fmt::format("{:016x}", BitsHash()(configuration.bits()));
}

void BuildTrees::adopt(std::span<const store::Run> unfinished) {
  std::set<fs::path> needed;
  for (const store::Run& run : unfinished) needed.insert(own_tree(run.configuration));
  std::multimap<fs::file_time_type, fs::path> by_age;
  std::vector<fs::path> stale;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, none)) {
    // What a worker's tree was made of is no longer known.
    if (entry.path().filename().string().starts_with("worker-")) stale.push_back(entry.path());
    if (!entry.is_directory() || entry.path().has_extension() || (!stale.empty() && stale.back() == entry.path()))
      continue;
    if (needed.contains(entry.path())) {
      set_aside({entry.path()});
    } else {
      by_age.emplace(entry.last_write_time(), entry.path());
    }
  }
  std::ranges::for_each(stale, remove_tree);
  for (const auto& [time, folder] : by_age) give_back({folder});
}

BuildTrees::Tree BuildTrees::take(const store::Run& run, std::optional<std::size_t> worker) {
  const fs::path own = own_tree(run.configuration);
  const bool shared = reusable_ && worker && !fs::exists(label_file(own));
  Tree tree{.folder = shared ? folder_ / fmt::format("worker-{}", *worker) : own, .shared = shared};
  {
    const std::scoped_lock lock(mutex_);
    // Another run of the same configuration may be under way.
    if (!in_use_.insert(tree.folder).second) in_use_.insert(tree.folder += fmt::format("-{}", run.id));
    std::erase(cached_, tree.folder);
  }
  const std::string before = fs::exists(label_file(tree.folder)) ? read_bytes(label_file(tree.folder)) : "";
  const bool may_reuse_build = !run.rebuild || run.build;
  if (may_reuse_build &&
      (before == label(run.configuration, true) || (!run.clean && before == label(run.configuration, false)))) {
    return {tree.folder, true, before == label(run.configuration, true), shared};
  }
  fs::remove(label_file(tree.folder));
  const std::string toolchain = build_systems::tree_kind(project_, run.configuration);
  const fs::path kind_file = tree.folder.string() + ".kind";
  if (run.clean || !shared || trace::content_of(kind_file) != toolchain) remove_build(tree.folder);
  if (shared) write_file(kind_file, toolchain);
  tree.is_new = !fs::exists(tree.folder);
  tree.clean = tree.is_new && (run.clean || !remembers_checks_);
  return tree;
}

void BuildTrees::mark_built(const Tree& tree, const Configuration& configuration) const {
  write_file(label_file(tree.folder), label(configuration, tree.clean));
}

void BuildTrees::set_aside(const Tree& tree) {
  std::unique_lock lock(mutex_);
  in_use_.erase(tree.folder);
  if (waiting_.contains(tree.folder)) return;
  lock.unlock();
  const std::uintmax_t bytes = bytes_in(tree.folder);
  lock.lock();
  waiting_[tree.folder] = bytes;
}

bool BuildTrees::too_many_wait() const {
  const std::scoped_lock lock(mutex_);
  std::uintmax_t total = 0;
  for (const auto& [folder, bytes] : waiting_) total += bytes;
  return total > waiting_bytes;
}

void BuildTrees::give_back(const Tree& tree) {
  std::unique_lock lock(mutex_);
  in_use_.erase(tree.folder);
  waiting_.erase(tree.folder);
  if (!tree.shared) cached_.push_back(tree.folder);
  if (cached_.size() <= cached_trees) return;
  const fs::path oldest = cached_.front();
  cached_.pop_front();
  in_use_.insert(oldest);
  lock.unlock();
  remove_build(oldest);
  lock.lock();
  in_use_.erase(oldest);
}

void BuildTrees::discard(const Tree& tree) {
  remove_build(tree.folder);
  const std::scoped_lock lock(mutex_);
  in_use_.erase(tree.folder);
  waiting_.erase(tree.folder);
}

void BuildTrees::remove_all() { remove_tree(folder_.parent_path()); }

}  // namespace faultline::runner
