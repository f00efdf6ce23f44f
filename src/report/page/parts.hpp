#pragma once

#include <string_view>

namespace faultline::report {

/// The files of this folder, which the binary carries.
struct PageParts {
  std::string_view skeleton;  ///< a format string with named arguments
  std::string_view style;
  std::string_view script;
};

PageParts page_parts();

}  // namespace faultline::report
