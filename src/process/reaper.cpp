#include "process/reaper.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "support/pause.hpp"

namespace faultline::process {
namespace {

bool is_our_child(pid_t process) {
  siginfo_t info{};
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

Reaper& Reaper::instance() {
  static Reaper reaper;
  return reaper;
}

Reaper::Reaper() {
  // The watcher is about to lead a session.
  strangers_ = {getsid(0), OrphanGuard::watcher()};
  const std::vector<pid_t> processes = all_processes();
  if (processes.empty()) return;
  for (const pid_t process : processes) {
    if (is_our_child(process)) strangers_.insert(getsid(process));
  }
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  patrol_ = std::jthread([this](const std::stop_token& stop) { patrol(stop); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): only starting the watcher throws, and the constructor did that
Reaper::~Reaper() {
  patrol_ = {};
  sweep();
  Sessions sessions;
  for (const auto& [orphan, child] : orphans_) sessions.insert(getsid(orphan));
  if (!sessions.empty()) signal_sessions(with_descendants(sessions), SIGKILL);
}

pid_t Reaper::start(const std::function<pid_t()>& spawn) {
  const std::shared_lock unknown_child(spawning_);
  const pid_t leader = spawn();
  const std::scoped_lock lock(mutex_);
  commands_.try_emplace(leader, leader, ++started_);
  has_work_.notify_one();
  return leader;
}

int Reaper::finish(pid_t leader) {
  int status = 0;
  waitpid(leader, &status, 0);
  const std::scoped_lock lock(mutex_);
  commands_.erase(leader);
  if (patrol_.joinable()) ended_.insert(leader);
  return status;
}

/// Looking after each command would cost more than a quick test does, and the more so on a busy login node.
void Reaper::patrol(const std::stop_token& stop) {
  for (std::size_t processes = 0; !stop.stop_requested(); processes = sweep()) {
    {
      std::unique_lock lock(mutex_);
      has_work_.wait(lock, stop, [this] { return !commands_.empty() || !orphans_.empty() || !ended_.empty(); });
    }
    pause_for(std::chrono::milliseconds(80 + processes / 4), stop);
  }
}

std::size_t Reaper::sweep() {
  std::unique_lock lock(mutex_);
  const Sessions ended = std::exchange(ended_, {});
  std::uint64_t oldest_command = started_ + 1;
  for (const auto& [leader, command] : commands_) oldest_command = std::min(oldest_command, command.commands_so_far);
  lock.unlock();
  std::vector<pid_t> children = all_processes();
  const std::size_t processes = children.size();
  std::erase_if(children, std::not_fn(is_our_child));

  const std::scoped_lock no_unknown_child(spawning_);
  lock.lock();
  Sessions doomed;
  for (const pid_t child : children) {
    const pid_t session = getsid(child);
    if (commands_.contains(child) || strangers_.contains(session)) continue;
    if (waitpid(child, nullptr, WNOHANG) != 0) {
      orphans_.erase(child);
    } else if (!commands_.contains(session)) {
      const auto lasts = [](const auto& entry) { return entry.second.lasting; };
      const auto [entry, is_new] = orphans_.try_emplace(child, session, started_);
      Child& orphan = entry->second;
      if (is_new) orphan.lasting = std::cmp_less(std::ranges::count_if(orphans_, lasts), lasting_daemons);
      if (ended.contains(session) || (!orphan.lasting && orphan.commands_so_far < oldest_command))
        doomed.insert(session);
    }
  }
  if (!doomed.empty()) signal_sessions(with_descendants(doomed), SIGKILL);
  return processes;
}

}  // namespace faultline::process
