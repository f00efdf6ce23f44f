// Uses posix_spawn rather than libuv or Boost.Process: both fork, which copies the page tables of a large hunt for
// every test, and neither can wait for a process and leave it unreaped while its group is killed.
#include "process/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <string_view>
#include <system_error>
#include <utility>

#include "process/bounded_output.hpp"
#include "process/reaper.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"

namespace faultline::process {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kept_output = std::size_t{1} << 20U;
constexpr auto grace_period = std::chrono::seconds(2);
constexpr int poll_milliseconds = 50;

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// The entries "NAME=VALUE", and those of ours that they do not replace.
std::vector<char*> whole_environment(const std::vector<std::string>& changes) {
  std::vector<char*> entries = c_strings(changes);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto replaces = [name](const std::string& change) { return change.starts_with(name); };
    if (std::ranges::none_of(changes, replaces)) entries.insert(entries.end() - 1, *entry);
  }
  return entries;
}

pid_t spawn(const Process& process, int standard_output, int standard_error) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, standard_output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, standard_error, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!process.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, process.folder.c_str());

  // A session of its own also cuts the program off from the terminal, where a prompt would stop it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const std::string& program = process.arguments.front();
  std::vector<std::string> changes;
  for (const auto& [name, value] : process.environment) changes.push_back(fmt::format("{}={}", name, value));
  const int error = posix_spawnp(&child, program.c_str(), &actions, &attributes, c_strings(process.arguments).data(),
                                 whole_environment(changes).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return child;
  const std::string message = fmt::format("cannot start '{}': {}", program, std::strerror(error));
  if (error == ENOMEM || error == EAGAIN) throw UnfinishedError(message, "run fewer jobs at once");
  throw InputError(message, error == ENOEXEC ? "a script needs a first line such as #!/bin/sh"
                                             : "check its name, that it is on the PATH, and that it is executable");
}

/// One of the child's output streams.
class Stream {
 public:
  Stream(Descriptor source, std::size_t kept, bool echo)
      : source_(std::move(source)), text_(kept), echo_(echo), ended_(source_.get() < 0) {
    if (!ended_) fcntl(source_.get(), F_SETFL, O_NONBLOCK);
  }

  [[nodiscard]] pollfd watch() const { return {.fd = ended_ ? -1 : source_.get(), .events = POLLIN}; }
  /// Whether no process holds it open any more.
  [[nodiscard]] bool has_ended() const { return ended_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Takes what is waiting, up to the most that a pipe holds.
  void drain() {
    std::array<char, 1U << 16U> block;
    for (int blocks = 0; blocks < 16 && !ended_; ++blocks) {
      const ssize_t size = read(source_.get(), block.data(), block.size());
      ended_ = size == 0;
      if (size <= 0) return;
      const std::string_view bytes(block.data(), size);
      text_.append(bytes);
      size_ += bytes.size();
      if (echo_) fmt::print(stderr, "{}", bytes);
    }
  }

  std::string finish() {
    drain();
    return std::move(text_).text();
  }

 private:
  Descriptor source_;
  BoundedOutput text_;
  bool echo_;
  bool ended_;
  std::size_t size_ = 0;
};

/// The child stays a zombie, so that its group's number cannot go to a stranger before the group is killed.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

std::vector<std::string> shell_command(std::string command) { return {"/bin/sh", "-c", std::move(command)}; }

ProcessOutcome run_process(const Process& process, const std::stop_token& stop) {
  using End = toolchain::Exit::Kind;
  if (stop.stop_requested()) return {.exit = {End::stopped}};
  Pipe messages = make_pipe();
  Pipe data = process.capture_result ? make_pipe() : Pipe();
  const auto start = Clock::now();
  const auto seconds = [start] { return std::chrono::duration<double>(Clock::now() - start).count(); };
  const pid_t child = Reaper::instance().start(
      [&] { return spawn(process, (process.capture_result ? data : messages).input.get(), messages.input.get()); });
  messages.input = {};
  data.input = {};
  Stream output(std::move(messages.output), kept_output, process.echo);
  Stream result(std::move(data.output), process.largest_result, false);
  const Descriptor exit_notice(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));

  ProcessOutcome outcome;
  Sessions sessions{child};
  auto deadline = Clock::time_point::max();
  while (Clock::now() < deadline && result.size() <= process.largest_result) {
    // The shell dies of SIGTERM at once; the programs under it, which hold the pipe, may need the grace period.
    const bool ended = has_ended(child);
    if (ended && (outcome.exit.kind == End::exited || output.has_ended())) break;
    const bool late = process.time_limit && seconds() > *process.time_limit;
    if (outcome.exit.kind == End::exited && (late || stop.stop_requested())) {
      outcome.exit.kind = late ? End::timed_out : End::stopped;
      sessions = with_descendants(sessions);
      signal_sessions(sessions, SIGTERM);
      deadline = Clock::now() + grace_period;
    }
    std::array watched{output.watch(), result.watch(), pollfd{.fd = ended ? -1 : exit_notice.get(), .events = POLLIN}};
    poll(watched.data(), watched.size(), poll_milliseconds);
    output.drain();
    result.drain();
  }
  outcome.seconds = seconds();
  output.drain();
  // Looking for other groups takes time, so where there is no sign of any it is left to the reaper.
  if (outcome.exit.kind != End::exited || !output.has_ended()) signal_sessions(sessions, SIGKILL);
  kill(-child, SIGKILL);
  const int status = Reaper::instance().finish(child);
  result.drain();
  if (result.size() > process.largest_result) {
    throw UnfinishedError(fmt::format("this command printed more than {} MiB where its answer was expected: {}",
                                      process.largest_result >> 20U, fmt::join(process.arguments, " ")),
                          "run it by hand to see what it prints");
  }
  outcome.output = output.finish();
  outcome.result = result.finish();
  if (outcome.exit.kind == End::exited)
    outcome.exit = WIFSIGNALED(status) ? toolchain::Exit::by_signal(WTERMSIG(status))
                                       : toolchain::Exit::with_status(WEXITSTATUS(status));
  return outcome;
}

Environment inherited_environment() {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    if (sign != std::string_view::npos) variables.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return variables;
}

}  // namespace faultline::process
