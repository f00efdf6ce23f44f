#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::source {

/// A line of a file, which is given by its index in a list of names.
struct SourceLine {
  std::uint32_t file = 0;
  std::uint32_t line = 0;  ///< from 1

  auto operator<=>(const SourceLine&) const = default;
};

/// `# 12 "file" 1 3`, as "Preprocessor Output" in GCC's manual describes it, or `#line 12 "file"`.
struct LineMarker {
  std::uint32_t line = 0;
  std::string file;
  bool system = false;
};

/// For a line that starts with "#".
std::optional<LineMarker> read_marker(std::string_view text);

/// Gives the name by which to know a file that a line marker names, or nothing to leave that file's text out.
using RenameFile = std::function<std::optional<std::string>(const std::string&)>;

/// Text to parse, and where its lines were written.
struct MappedText {
  std::string text;
  std::vector<std::string> files;   ///< the first is empty and stands for the text's own file
  std::vector<SourceLine> origins;  ///< for each line of the text; empty if all are the text's own

  /// For a line of the text, from 1.
  [[nodiscard]] SourceLine origin(std::size_t line) const;
};

/// The output of `cc -E` without its directives, its blank lines and the text of system headers.
MappedText follow_line_markers(std::string_view output, const RenameFile& rename = {});

}  // namespace faultline::source
