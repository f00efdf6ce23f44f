#include "support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace faultline {

std::size_t processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void run_in_parallel(std::size_t items, std::size_t workers, const std::stop_token& stop, const Task& task) {
  const std::stop_source give_up;
  const std::stop_callback forward(stop, [&] { give_up.request_stop(); });
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  const auto work = [&](std::size_t worker) {
    try {
      for (std::size_t item = next++; item < items && !give_up.stop_requested(); item = next++) {
        task(item, worker, give_up.get_token());
      }
    } catch (...) {
      if (give_up.request_stop()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t worker = 1; worker < std::min(workers, items); ++worker) threads.emplace_back(work, worker);
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace faultline
