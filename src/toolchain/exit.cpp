#include "toolchain/exit.hpp"

#include <fmt/core.h>

#include <cstring>

namespace faultline::toolchain {

std::optional<int> Exit::signal() const {
  constexpr int shell_offset = 128;
  if (kind == Kind::signalled) return number;
  if (kind != Kind::exited || number <= shell_offset || sigabbrev_np(number - shell_offset) == nullptr)
    return std::nullopt;
  return number - shell_offset;
}

std::string name_of(const Exit& exit) {
  if (exit.kind == Exit::Kind::timed_out) return "timed out";
  if (exit.kind == Exit::Kind::stopped) return "interrupted";
  if (exit.kind == Exit::Kind::unreported) return "failed";
  const std::optional<int> signal = exit.signal();
  if (!signal) return fmt::format("exit status {}", exit.number);
  if (sigabbrev_np(*signal) == nullptr) return fmt::format("killed by signal {}", *signal);
  return fmt::format("killed by SIG{} ({})", sigabbrev_np(*signal), sigdescr_np(*signal));
}

}  // namespace faultline::toolchain
