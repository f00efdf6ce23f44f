#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "spectra/spectra.hpp"

namespace faultline::toolchain {

/// One message of a tool. Output is read into these once, when a step ends; all later stages go by the fields.
struct Diagnostic {
  enum class Kind : std::uint8_t {
    // Errors in the project.
    error,
    undeclared_name,   ///< from a compiler
    redefinition,      ///< likewise
    undefined_symbol,  ///< from a linker
    duplicate_symbol,  ///< likewise
    // Something was not found. It stays an error if it is the project's own, and else becomes a missing dependency.
    missing_header,
    missing_library,
    missing_package,
    missing_dependency,
    // The configuration was refused.
    rejection,          ///< by #error, CMake's message() or the like
    overridden_option,  ///< the build system gave an option another value than the one asked for
    // These explain a failure only if nothing above does.
    driver_error,
    complaint,  ///< the line that says best what went wrong, or else how the command ended
    // These are no failures of their own, and have no signature.
    macro_expansion,  ///< where the macro of the error before it was used
    summary,          ///< what a tool says about any failure
    exhaustion,       ///< the machine ran out of memory, disk or processes
    missing_command,
  };

  Kind kind = Kind::error;
  FileLine place;  ///< as the tool wrote it; linkers often give no line, or no file either
  /// What it is about: an identifier without qualifiers, a header, a library, an option or a program.
  std::string symbol;
  std::string message;  ///< the tool's words, without the place
  /// The message without what differs between two sightings of one fault.
  std::string signature;
  std::string excerpt;  ///< its lines in the step's error lines
  /// For a missing dependency: the check of the configure step that did not find it.
  std::string failed_check;

  [[nodiscard]] bool is_error() const { return kind <= Kind::missing_package; }
  [[nodiscard]] bool is_refusal() const { return kind == Kind::rejection || kind == Kind::overridden_option; }
  [[nodiscard]] bool is_from_linker() const {
    return kind == Kind::undefined_symbol || kind == Kind::duplicate_symbol || kind == Kind::missing_library;
  }
};

using Lines = std::span<const std::string_view>;

/// Reads the message that starts at `lines[at]`, if it is one of its tool's. It may look at the lines around it.
using MessageReader = std::optional<Diagnostic> (*)(Lines lines, std::size_t at);

/// The diagnostic for something that the machine lacks, such as "<zlib.h>".
Diagnostic missing_dependency(const std::string& name);

/// A line without addresses, offsets, columns, temporary names and the compiler's suggestions.
std::string normalised(std::string_view line);

}  // namespace faultline::toolchain
