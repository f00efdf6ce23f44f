#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "toolchain/step.hpp"

namespace faultline::runner {

/// The log of one run, for the user to read.
class RunLog {
 public:
  explicit RunLog(const std::filesystem::path& file) : file_(file, std::ios::app) {}

  /// Moves the step's output to the log.
  toolchain::Step record(const std::string& title, toolchain::Step step) {
    constexpr std::size_t largest_log = std::size_t{16} << 20U;
    const std::string whole = std::exchange(step.output, {});
    const std::string& text = written_ < largest_log ? whole : step.error_lines;
    written_ += text.size();
    file_ << fmt::format("=== {}: {} after {:.2f} s\n", title, toolchain::ending_of(step), step.seconds) << text
          << (text.empty() || text.ends_with('\n') ? "" : "\n") << std::flush;
    return step;
  }

 private:
  std::ofstream file_;
  std::size_t written_ = 0;
};

}  // namespace faultline::runner
