#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "source/preprocessor/line_markers.hpp"
#include "spectra/language.hpp"
#include "support/error.hpp"

namespace faultline::source {

struct Unit;

/// Larger texts are left out with a warning.
inline constexpr std::size_t largest_source = std::size_t{64} << 20U;

/// What one text declares and does. Cheap to copy.
struct ParsedSource {
  std::string name;
  std::shared_ptr<const Unit> unit;  ///< null for a text that was left out
};

/// Parses each distinct text once, whatever its name, so keep one for all the products of a line. Several threads
/// may use it at once. A text with syntax errors gives one warning, and all of it that can be read.
class SourceParser {
 public:
  explicit SourceParser(Warn warn) : warn_(std::move(warn)) {}

  /// Text as written. The name's extension gives the language; a file in another language is left out silently.
  /// In C and C++ all branches of an `#if` count.
  ParsedSource parse(const SourceText& source);

  /// The output of `cc -E` for the file `output.name`. Its lines count as those that the line markers name.
  ParsedSource parse_preprocessed(const SourceText& output, const RenameFile& rename = {});

 private:
  ParsedSource parse_once(const std::string& name, Language language, const MappedText& mapped);

  Warn warn_;
  std::mutex mutex_;
  std::map<std::pair<std::uint64_t, Language>, std::shared_ptr<const Unit>> units_;
  std::set<std::pair<std::string, std::size_t>> warned_;  ///< a header comes with many texts
};

}  // namespace faultline::source
