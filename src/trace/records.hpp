// Reads the stand-in's records, and keeps the trace of a build tree up to date over several builds.
#pragma once

#include <filesystem>

#include "trace/action.hpp"

namespace faultline::trace {

/// Call it before the tree changes again, since it looks at which files are there. No file gives an empty trace, and a
/// record that was cut short is left out.
BuildTrace read_trace(const std::filesystem::path& records);

/// The trace of a reused tree: the later build's actions, after those earlier ones that succeeded, that it did not
/// repeat and whose output is still there. Earlier probes stay too, since the tree may keep their answers.
BuildTrace merge(BuildTrace earlier, BuildTrace later);

}  // namespace faultline::trace
