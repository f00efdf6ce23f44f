#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline {

/// Lines of one text that stand in the place of lines of another. Positions count from 0, and either count may be 0.
struct Hunk {
  std::size_t old_first = 0;
  std::size_t old_count = 0;
  std::size_t new_first = 0;
  std::size_t new_count = 0;
  bool operator==(const Hunk&) const = default;
};

/// Views into the text, each with its line end.
std::vector<std::string_view> lines_with_ends(std::string_view text);

/// In order, and with the fewest lines possible unless that is more than 2,000.
std::vector<Hunk> diff_lines(std::string_view before, std::string_view after);

/// For `patch -p1` and `git apply`. Empty if the texts are the same.
std::string unified_diff(const std::string& file, std::string_view before, std::string_view after);

}  // namespace faultline
