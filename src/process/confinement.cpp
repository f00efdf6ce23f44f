#include "process/confinement.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <future>

#include "support/descriptor.hpp"

namespace faultline::process {
namespace {

long landlock_version() { return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION); }

void confine_this_thread(std::span<const std::filesystem::path> folders) {
  // Headers older than the kernel lack these names.
  constexpr std::uint64_t move_between_folders = 1U << 13U;
  constexpr std::uint64_t truncate_files = 1U << 14U;
  const long version = landlock_version();
  if (version < 1) return;
  const std::uint64_t writes = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                               LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                               LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM |
                               (version >= 2 ? move_between_folders : 0) | (version >= 3 ? truncate_files : 0);
  const landlock_ruleset_attr handled{.handled_access_fs = writes};
  const Descriptor rules(static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  for (const std::filesystem::path& folder : folders) {
    const Descriptor opened(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    const landlock_path_beneath_attr rule{.allowed_access = writes, .parent_fd = opened.get()};
    syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  syscall(SYS_landlock_restrict_self, rules.get(), 0);
}

}  // namespace

bool can_confine_writes() { return landlock_version() >= 1; }

void with_writes_confined(std::span<const std::filesystem::path> folders, const std::function<void()>& work) {
  std::async(std::launch::async, [&] {
    confine_this_thread(folders);
    work();
  }).get();
}

}  // namespace faultline::process
