#pragma once

#include <span>
#include <string>
#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::localization {

/// What one line of a compiler's or linker's output says about a failed build.
struct BuildMessage {
  enum class Kind { error, missing_symbol, duplicate_symbol, context };

  Kind kind = Kind::error;
  FileLine place;      ///< as the tool wrote it; linkers often give no line, or no file either
  std::string symbol;  ///< without qualifiers and parameters
  std::string text;
};

/// Understands gcc, clang, javac, rustc, GNU ld, gold, lld and mold. Warnings and other lines are passed over.
std::vector<BuildMessage> read_build_messages(std::span<const std::string> lines);

}  // namespace faultline::localization
