#pragma once

#include <filesystem>
#include <functional>
#include <span>

namespace faultline::process {

/// Runs `work` in a thread that, with all programs that it starts, may change files only below these folders. That
/// takes Landlock, which Linux has from 5.13; without it nothing is confined. Exceptions are passed on.
void with_writes_confined(std::span<const std::filesystem::path> folders, const std::function<void()>& work);

bool can_confine_writes();

}  // namespace faultline::process
