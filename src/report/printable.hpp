#pragma once

#include <string>
#include <string_view>

namespace faultline::report {

/// The text with a visible symbol, such as ␛, for each control character but tabs and line ends. What remains of valid
/// UTF-8 is allowed in XML, and does nothing to a terminal.
std::string printable(std::string_view text);

}  // namespace faultline::report
