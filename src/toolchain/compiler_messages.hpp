#pragma once

// The messages of gcc, clang, javac, GNU ld, gold, lld and mold, each read by a `MessageReader`. Warnings are passed
// over. The messages of a build system are read in its own folder under build_systems/.

#include "toolchain/diagnostic.hpp"

namespace faultline::toolchain {

std::optional<Diagnostic> read_compiler_message(Lines lines, std::size_t at);
std::optional<Diagnostic> read_linker_message(Lines lines, std::size_t at);

/// The last file among the colon-separated fields of the text, with its line if one follows it.
FileLine place_in(std::string_view text);

/// The identifier that a compiler's or linker's message misses or has twice, without qualifiers and parameters.
std::string bare_symbol(std::string_view quoted);

}  // namespace faultline::toolchain
