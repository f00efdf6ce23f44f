#pragma once

#include <filesystem>
#include <vector>

#include "toolchain/step.hpp"

namespace faultline::toolchain {

/// Turns what a step printed into its error lines and diagnostics. This is the only way in which output is read.
struct OutputReader {
  /// Paths are made relative to these, so that one failure reads the same in every build tree.
  std::vector<std::filesystem::path> folders;
  /// For the messages of build systems; those of compilers and linkers are always read.
  std::span<const MessageReader> readers;

  /// For a build. Diagnostics that the step has already, as from a tool's structured output, stay in front.
  void explain_build(Step& step) const;

  /// For a test or a listing, whose failure gets one complaint. A test that passed although a sanitizer reported an
  /// error has failed.
  void explain_test(Step& step) const;

  /// The messages in some error lines, in order.
  [[nodiscard]] std::vector<Diagnostic> messages_in(std::string_view error_lines) const;
};

}  // namespace faultline::toolchain
