#include "store/state_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cstring>

#include "support/error.hpp"
#include "support/text_file.hpp"

namespace faultline::store {

namespace fs = std::filesystem;

StateFolder::StateFolder(const fs::path& project, const fs::path& chosen)
    : path_(fs::weakly_canonical(fs::absolute(chosen.empty() ? project / ".faultline" : chosen))) {}

Descriptor StateFolder::claim() const {
  std::error_code error;
  fs::create_directories(path_, error);
  // Parts of the folder get deleted, so it must hold nothing of the user's.
  const bool is_new = !error && !fs::exists(path_ / "lock") && !fs::exists(store());
  std::vector<fs::path> reserved = reports();
  reserved.insert(reserved.end(), {builds(), jobs(), run(0).parent_path(), open_run(), earlier(), mending(), record(),
                                   path_ / "faultline.toml"});
  if (is_new && std::ranges::any_of(reserved, [](const fs::path& each) { return fs::exists(each); })) {
    throw InputError(fmt::format("the state folder '{}' holds other files", path_.string()),
                     "give --state a folder of its own");
  }
  const bool was_empty = !error && fs::is_empty(path_);
  Descriptor lock(open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock.get() < 0) {
    throw InputError(fmt::format("cannot write to the state folder '{}': {}", path_.string(),
                                 error ? error.message() : std::strerror(errno)),
                     "choose another with --state");
  }
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) {
      throw InputError(fmt::format("cannot lock the state folder '{}': {}", path_.string(), std::strerror(errno)),
                       "choose a folder on a file system with locks, such as a local disk, with --state");
    }
    throw UnfinishedError(fmt::format("another hunt is using the state folder '{}'", path_.string()),
                          "wait for it to end, or choose another folder with --state");
  }
  if (was_empty) {
    write_file(path_ / ".gitignore", "*\n");
    write_file(path_ / "CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n");
  }
  return lock;
}

std::vector<fs::path> StateFolder::reports() const {
  return {path_ / "report.html", path_ / "junit.xml", path_ / "results.sarif", path_ / "summary.md"};
}

void StateFolder::remove_reports() const {
  for (const fs::path& file : reports()) fs::remove(file);
}

}  // namespace faultline::store
