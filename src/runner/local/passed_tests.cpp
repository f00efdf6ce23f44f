#include "runner/local/passed_tests.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"

namespace faultline::runner {
namespace {

constexpr std::uint32_t changes = IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB;

/// What CTest or we write beside the tests, in the top folder of the tree.
bool is_log(const std::string& name) {
  static const Pattern log(R"(0/(Testing(/Temporary(/.*)?)?|faultline[-.][^/]*))");
  return log.matches_all_of(name);
}

}  // namespace

WatchedTree::WatchedTree(const std::vector<std::filesystem::path>& folders, const Strings& bookkeeping,
                         const std::string& context)
    : folders_(folders), events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  static const Pattern intermediate(R"(\.(o|lo|d)$)");
  std::set<std::string> names;
  std::map<std::string, std::filesystem::path> to_watch;
  std::error_code gone;
  for (std::size_t root = 0; root < folders.size(); ++root) {
    to_watch[std::to_string(root)] = folders[root];
    for (std::filesystem::recursive_directory_iterator entry(folders[root], gone); entry != end(entry);
         entry.increment(gone)) {
      const std::string name = std::to_string(root) + entry->path().string().substr(folders[root].string().size());
      const bool is_folder = !entry->is_symlink(gone) && entry->is_directory(gone);
      if (is_folder) to_watch[name] = entry->path();
      if (intermediate.occurs_in(name) || is_log(name) ||
          (name.find("/Testing") == std::string::npos && project::matches_any(bookkeeping, name)))
        continue;
      names.insert(entry->is_symlink(gone) ? name + '\n' + std::filesystem::read_symlink(entry->path(), gone).string()
                                           : name);
    }
  }
  hashes_[""] = project::Hash().add(context).add_all(names).text();
  for (const auto& [name, folder] : to_watch) {
    const int watch = inotify_add_watch(events_.get(), folder.c_str(), IN_OPEN | changes);
    is_reliable_ &= watch >= 0;
    watched_[watch] = name;
  }
}

std::filesystem::path WatchedTree::path_of(const std::string& name) const {
  return folders_.at(std::stoul(name)) / name.substr(name.find('/') + 1);
}

const std::string& WatchedTree::hash_of(const std::string& name) {
  const auto [hash, is_new] = hashes_.try_emplace(name);
  if (is_new) hash->second = project::hash_of_file(path_of(name));
  return hash->second;
}

std::optional<std::map<std::string, std::string>> WatchedTree::take_inputs() {
  std::set<std::string> opened{""};
  bool has_written = false;
  std::array<char, 1U << 16U> buffer{};
  for (ssize_t size = 0; (size = read(events_.get(), buffer.data(), buffer.size())) > 0;) {
    inotify_event event{};
    for (const char* at = buffer.data(); at < buffer.data() + size; at += sizeof event + event.len) {
      std::memcpy(&event, at, sizeof event);
      is_reliable_ &= (event.mask & IN_Q_OVERFLOW) == 0;
      if (event.len == 0) continue;
      const std::string name = watched_[event.wd] + '/' + (at + sizeof event);
      const bool is_change = (event.mask & changes) != 0;
      if (is_change) hashes_.erase(name);
      if (is_change) has_written |= !is_log(name);
      if (!is_change && (event.mask & IN_ISDIR) == 0 && !is_log(name)) opened.insert(name);
    }
  }
  // The tree is no longer the one that its hash stands for.
  is_reliable_ &= !has_written;
  if (!is_reliable_) return std::nullopt;
  std::map<std::string, std::string> inputs;
  for (const std::string& name : opened) inputs[name] = hash_of(name);
  return inputs;
}

bool WatchedTree::has(const std::map<std::string, std::string>& inputs) {
  return is_reliable_ &&
         std::ranges::all_of(inputs, [this](const auto& input) { return hash_of(input.first) == input.second; });
}

void PassedTests::add(const std::string& test, std::map<std::string, std::string> inputs) {
  constexpr std::size_t most_for_one_test = 32;
  const std::scoped_lock lock(mutex_);
  auto& known = inputs_[test];
  if (known.size() == most_for_one_test) known.erase(known.begin());
  known.push_back(std::move(inputs));
}

bool PassedTests::has_passed_in(const std::string& test, WatchedTree& tree) const {
  const std::scoped_lock lock(mutex_);
  const auto known = inputs_.find(test);
  return known != inputs_.end() &&
         std::ranges::any_of(known->second, [&](const auto& inputs) { return tree.has(inputs); });
}

}  // namespace faultline::runner
