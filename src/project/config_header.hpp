// A configuration header holds options as lines that users comment in or out, or whose numbers they change.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::project {

/// A `#define` of a macro without parameters, which may be commented out. An `#undef` counts as one that is.
struct HeaderLine {
  std::size_t number = 0;
  std::string_view written;  ///< a part of the header's text, without the line's end
  std::string name;
  std::string value;  ///< without brackets around it
  bool is_active = false;
  bool is_undef = false;
  bool is_default = false;      ///< it counts only if the macro is not defined yet
  bool is_conditional = false;  ///< another condition stands around it, besides the include guard
  std::string comment;          ///< beside it, or else above its group of lines

  [[nodiscard]] bool is_on() const { return is_active && value != "0"; }
};

std::vector<HeaderLine> header_lines(std::string_view text);

/// What a configuration asks of one macro.
struct HeaderSetting {
  enum class Kind { on, off, undefined, value };
  Kind kind = Kind::on;  ///< `off` is 0 for a macro that is 1, and undefined for any other
  std::string value;
};

/// The header with those lines changed that must be. All other lines keep their text and their numbers.
std::string with_settings(std::string_view text, const std::map<std::string, HeaderSetting>& settings);

}  // namespace faultline::project
