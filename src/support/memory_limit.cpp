#include "support/memory_limit.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace faultline {

std::uint64_t memory_limit() {
  auto limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  if (std::uint64_t bytes = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> bytes) limit = std::min(limit, bytes);
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0)
    limit = std::min<std::uint64_t>(limit, address_space.rlim_cur);
  return limit;
}

}  // namespace faultline
