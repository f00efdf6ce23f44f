#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace faultline::toolchain {

/// How a command ended.
struct Exit {
  enum class Kind : std::uint8_t {
    exited,
    signalled,
    timed_out,
    stopped,     ///< by us, on a stop request
    unreported,  ///< a test runner or a check of ours says that it failed, but gives no status
  };

  Kind kind = Kind::exited;
  int number = 0;  ///< the exit status, or the signal

  static Exit with_status(int status) { return {Kind::exited, status}; }
  static Exit by_signal(int signal) { return {Kind::signalled, signal}; }

  [[nodiscard]] bool has_status(int status) const { return kind == Kind::exited && number == status; }
  /// The signal that killed the command, also where a shell reports it as 128 plus its number.
  [[nodiscard]] std::optional<int> signal() const;

  bool operator==(const Exit&) const = default;
};

/// "exit status 3", "killed by SIGSEGV (Segmentation fault)" or "timed out". Logs and signatures show it, and nothing
/// reads it back.
std::string name_of(const Exit& exit);

}  // namespace faultline::toolchain
