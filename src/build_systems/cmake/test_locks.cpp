#include "build_systems/cmake/test_locks.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "support/stopped.hpp"

namespace faultline::build_systems {
namespace {

struct TestLockQueue {
  std::mutex mutex;
  std::condition_variable_any shortened;
  std::vector<const TestLock*> locks;  ///< held or awaited, oldest first, so that none waits for ever
};

TestLockQueue& test_lock_queue() {
  static TestLockQueue queue;
  return queue;
}

}  // namespace

TestLock::TestLock(std::set<std::string> resources, bool is_serial, const std::stop_token& stop)
    : resources_(std::move(resources)), is_serial_(is_serial) {
  TestLockQueue& queue = test_lock_queue();
  std::unique_lock lock(queue.mutex);
  queue.locks.push_back(this);
  const auto is_next = [&] {
    return std::none_of(queue.locks.begin(), std::ranges::find(queue.locks, this),
                        [&](const TestLock* earlier) { return excludes(*earlier); });
  };
  if (queue.shortened.wait(lock, stop, is_next)) return;
  std::erase(queue.locks, this);
  queue.shortened.notify_all();
  throw Stopped();
}

TestLock::~TestLock() {
  TestLockQueue& queue = test_lock_queue();
  const std::scoped_lock lock(queue.mutex);
  std::erase(queue.locks, this);
  queue.shortened.notify_all();
}

bool TestLock::excludes(const TestLock& other) const {
  return is_serial_ || other.is_serial_ ||
         std::ranges::any_of(resources_, [&](const std::string& name) { return other.resources_.contains(name); });
}

}  // namespace faultline::build_systems
