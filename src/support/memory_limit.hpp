#pragma once

#include <cstdint>

namespace faultline {

/// In bytes: the least of the machine's memory, the container's limit and `ulimit -v`.
std::uint64_t memory_limit();

}  // namespace faultline
