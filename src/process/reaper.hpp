#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <functional>
#include <map>
#include <shared_mutex>
#include <thread>

#include "process/orphan_guard.hpp"
#include "process/sessions.hpp"

namespace faultline::process {

/// Inherits the processes that commands leave behind, and ends them. Threads may share it.
///
/// One that stayed in its command's session goes with the command. A daemon has left that session, and other commands
/// may be using it, as they do a compiler cache; so the first few daemons stay until this program ends.
class Reaper {
 public:
  static Reaper& instance();
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;

  /// `spawn` starts a command as the leader of a session, and returns its number.
  pid_t start(const std::function<pid_t()>& spawn);
  /// Waits for the command's leader, and returns its status as waitpid does.
  int finish(pid_t leader);

  static constexpr std::size_t lasting_daemons = 32;

 private:
  struct Child {
    Child(pid_t session, std::uint64_t commands) : guard(session), commands_so_far(commands) {}

    OrphanGuard guard;
    std::uint64_t commands_so_far;  ///< when it started, or was inherited
    bool lasting = false;
  };

  Reaper();
  ~Reaper();
  void patrol(const std::stop_token& stop);
  /// Returns how many processes it had to look at.
  std::size_t sweep();

  Sessions strangers_;          ///< our own, and those of the children that we had before the first command
  std::shared_mutex spawning_;  ///< shared while a child exists that is not yet among the commands
  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::uint64_t started_ = 0;
  std::map<pid_t, Child> commands_;
  std::map<pid_t, Child> orphans_;
  Sessions ended_;  ///< since the last sweep
  std::jthread patrol_;
};

}  // namespace faultline::process
