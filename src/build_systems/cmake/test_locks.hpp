#pragma once

#include <set>
#include <stop_token>
#include <string>

namespace faultline::build_systems {

/// What CTest's RESOURCE_LOCK and RUN_SERIAL ask for, among all jobs of this process.
class TestLock {
 public:
  /// Waits until no other lock has one of the resources, and none is serial. A serial one waits for all. Throws
  /// Stopped.
  TestLock(std::set<std::string> resources, bool is_serial, const std::stop_token& stop);
  TestLock(const TestLock&) = delete;
  TestLock& operator=(const TestLock&) = delete;
  ~TestLock();

 private:
  [[nodiscard]] bool excludes(const TestLock& other) const;

  std::set<std::string> resources_;
  bool is_serial_;
};

}  // namespace faultline::build_systems
