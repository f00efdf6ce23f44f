#pragma once

// A step that fails for lack of memory or disk says something of the machine, and nothing of the options.

#include <filesystem>

#include "toolchain/step.hpp"

namespace faultline::runner {

/// Throws UnfinishedError if a tool of the build ran out of memory, disk or processes or was killed from outside, and
/// for any build that failed while the disk of its folder is full.
void refuse_starved_build(const toolchain::Step& step, const std::filesystem::path& folder);

/// Throws UnfinishedError if the test failed for a full disk. Its word alone does not count, since it may be testing
/// just that; nor does a lack of memory, which a fault in the program can cause.
void refuse_starved_test(const toolchain::Step& step, const std::filesystem::path& folder);

}  // namespace faultline::runner
