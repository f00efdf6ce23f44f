#include "process/orphan_guard.hpp"

#include <sys/mman.h>

#include <csignal>
#include <span>

#include "process/sessions.hpp"
#include "support/descriptor.hpp"

namespace faultline::process {
namespace {

/// The guarded sessions are in shared memory, so that the watcher sleeps until our end of its pipe closes.
struct Watch {
  std::span<std::atomic<pid_t>> slots;
  Pipe lifeline = make_pipe();
  pid_t process = 0;

  Watch() {
    constexpr std::size_t count = 16384;
    void* memory = mmap(nullptr, count * sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    slots = {static_cast<std::atomic<pid_t>*>(memory), count};
    process = fork();
    if (process == 0) wait_and_kill();
  }

  [[noreturn]] void wait_and_kill() const {
    setsid();
    dup2(lifeline.output.get(), STDIN_FILENO);
    closefrom(STDIN_FILENO + 1);
    for (char never = 0; read(STDIN_FILENO, &never, 1) != 0;) continue;
    Sessions sessions;
    for (const pid_t session : slots) {
      if (session != 0) sessions.insert(session);
    }
    if (!sessions.empty()) signal_sessions(with_descendants(sessions), SIGKILL);
    _exit(0);
  }
};

const Watch& the_watch() {
  static const Watch watch;
  return watch;
}

}  // namespace

OrphanGuard::OrphanGuard(pid_t session) {
  for (std::atomic<pid_t>& slot : the_watch().slots) {
    if (pid_t vacant = 0; !slot.compare_exchange_strong(vacant, session)) continue;
    slot_ = &slot;
    break;
  }
}

OrphanGuard::~OrphanGuard() {
  if (slot_ != nullptr) *slot_ = 0;
}

pid_t OrphanGuard::watcher() { return the_watch().process; }

}  // namespace faultline::process
