#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace faultline::formats {

/// A comment in which a composer says where the next lines of a Java file come from. Like C's #line, it is a line of
/// its own:
///
///     //#line 12 "features/Overdraft/bank/Account.java" Overdraft
///
/// The feature is optional, and `//#line generated` precedes lines that come from nowhere.
struct OriginMark {
  std::size_t first_line = 0;  ///< of the composed file: the one after the mark
  std::string file;            ///< relative to the project; empty for generated lines
  std::size_t line = 0;
  std::string feature;
};

/// A mark that cannot be read gets a warning, and its lines count as generated.
std::vector<OriginMark> read_origin_marks(const SourceText& source, const Warn& warn);

}  // namespace faultline::formats
