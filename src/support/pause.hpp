#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace faultline {

/// Sleeps, but not beyond a stop request.
inline void pause_for(std::chrono::duration<double> time, const std::stop_token& stop) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

}  // namespace faultline
