#pragma once

#include "scanning/proofs.hpp"

namespace faultline::scanning {

/// Such as "'hash_block' is used at src/cache.c:88, under CACHE", and where it is defined.
std::vector<Remark> explain_claim(const Claim& claim, const Inquiry& inquiry, const Workbench& workbench);

}  // namespace faultline::scanning
