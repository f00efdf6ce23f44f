#pragma once

#include <string>
#include <string_view>

namespace faultline::process {

/// The start and the end of a stream of any length: the first error and the last words are what matter.
class BoundedOutput {
 public:
  /// Keeps up to this many bytes at each end.
  explicit BoundedOutput(std::size_t kept) : kept_(kept) {}

  void append(std::string_view bytes);
  [[nodiscard]] std::string text() &&;

 private:
  void shorten_tail();

  std::size_t kept_;
  std::size_t dropped_ = 0;
  std::string head_;
  std::string tail_;
};

}  // namespace faultline::process
