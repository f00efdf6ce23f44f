#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace faultline::formats {

/// Turns offsets into line numbers, for readers that need one for every item.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
      line_ends_.push_back(at);
    }
  }

  [[nodiscard]] std::size_t line_at(std::size_t offset) const {
    return 1 + (std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
  }

 private:
  std::vector<std::size_t> line_ends_;
};

}  // namespace faultline::formats
