#include "process/sessions.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

namespace faultline::process {
namespace {

/// 0 if the text starts with no number.
pid_t process_number(const char* text) { return static_cast<pid_t>(std::strtol(text, nullptr, 10)); }

/// 0 if the process has gone.
pid_t parent_of(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("PPid:")) return process_number(&line[line.find(':') + 1]);
  }
  return 0;
}

}  // namespace

std::vector<pid_t> all_processes() {
  // The numbers in the /proc of another namespace would name strangers.
  std::error_code missing;
  if (std::filesystem::read_symlink("/proc/self", missing) != std::to_string(getpid())) return {};
  std::vector<pid_t> processes;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir("/proc"), closedir);
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    if (const pid_t process = process_number(entry->d_name); process > 0) processes.push_back(process);
  }
  return processes;
}

Sessions with_descendants(Sessions sessions) {
  std::set<std::pair<pid_t, pid_t>> offshoots;
  for (const pid_t process : all_processes()) {
    const pid_t session = getsid(process);
    const pid_t parent = session == process ? parent_of(process) : 0;
    if (const pid_t origin = parent > 0 ? getsid(parent) : 0; origin > 0) offshoots.emplace(origin, session);
  }
  for (std::size_t known = 0; known < sessions.size();) {
    known = sessions.size();
    for (const auto& [origin, session] : offshoots) {
      if (sessions.contains(origin)) sessions.insert(session);
    }
  }
  return sessions;
}

void signal_sessions(const Sessions& sessions, int signal) {
  std::set<pid_t> groups;
  for (const pid_t process : all_processes()) {
    if (sessions.contains(getsid(process))) groups.insert(getpgid(process));
  }
  groups.insert(sessions.begin(), sessions.end());
  for (const pid_t group : groups) {
    if (group > 1) kill(-group, signal);
  }
}

}  // namespace faultline::process
