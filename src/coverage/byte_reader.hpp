#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace faultline::coverage {

/// Hands out the bytes of a binary coverage file, and throws InputError where they run out.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string file) : rest_(bytes), file_(std::move(file)) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) refuse("the coverage file is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// A reader of the next bytes alone.
  ByteReader part(std::size_t count) { return {take(count), file_}; }

  [[noreturn]] void refuse(const std::string& message) const { throw InputError(Place{.file = file_}, message); }

 private:
  std::string_view rest_;
  std::string file_;
};

}  // namespace faultline::coverage
