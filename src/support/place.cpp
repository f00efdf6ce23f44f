#include "support/place.hpp"

#include <algorithm>
#include <string_view>

namespace faultline {

Place SourceText::place_at(std::size_t offset, std::size_t length) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;  // npos + 1 is the start of the text
  const std::size_t end = std::min(text.find('\n', before.size()), text.size());
  return {.file = name,
          .line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
          .column = before.size() - start + 1,
          .length = length,
          .excerpt = text.substr(start, end - start)};
}

}  // namespace faultline
