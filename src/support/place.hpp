#pragma once

#include <cstddef>
#include <string>

namespace faultline {

/// A spot in a user's file. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;  ///< in bytes
  std::size_t length = 1;  ///< bytes to underline
  std::string excerpt;     ///< the text of the line
};

/// The text of a file, with the name under which messages cite it.
struct SourceText {
  std::string name;
  std::string text;

  /// Takes time in proportion to the offset: meant for errors, not for every token.
  [[nodiscard]] Place place_at(std::size_t offset, std::size_t length = 1) const;
};

}  // namespace faultline
