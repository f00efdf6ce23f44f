#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace faultline {

/// The processors that this program may use.
std::size_t processor_count();

/// Called with the item, the number of the worker that has it, and a token that asks it to give up.
using Task = std::function<void(std::size_t item, std::size_t worker, const std::stop_token& stop)>;

/// Runs the items in order on up to `workers` threads, which mostly wait for processes. A stop request or an
/// exception stops the rest; the exception is thrown again once all have ended.
void run_in_parallel(std::size_t items, std::size_t workers, const std::stop_token& stop, const Task& task);

}  // namespace faultline
