#pragma once

#include <sys/types.h>

#include <atomic>

namespace faultline::process {

/// While it lives, the session and its descendants are killed if this program dies, even by SIGKILL. Otherwise a build
/// would go on writing to the folder in which a resumed hunt builds again.
class OrphanGuard {
 public:
  explicit OrphanGuard(pid_t session);
  OrphanGuard(const OrphanGuard&) = delete;
  OrphanGuard& operator=(const OrphanGuard&) = delete;
  ~OrphanGuard();

  /// The child process that does the killing. The first call starts it.
  static pid_t watcher();

 private:
  std::atomic<pid_t>* slot_ = nullptr;
};

}  // namespace faultline::process
