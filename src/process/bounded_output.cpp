#include "process/bounded_output.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace faultline::process {

void BoundedOutput::append(std::string_view bytes) {
  const std::size_t room = std::min(kept_ - head_.size(), bytes.size());
  head_ += bytes.substr(0, room);
  tail_ += bytes.substr(room);
  if (tail_.size() > 2 * kept_) shorten_tail();
}

void BoundedOutput::shorten_tail() {
  if (tail_.size() <= kept_) return;
  dropped_ += tail_.size() - kept_;
  tail_.erase(0, tail_.size() - kept_);
}

std::string BoundedOutput::text() && {
  shorten_tail();
  if (dropped_ > 0) head_ += fmt::format("\n[{} bytes left out]\n", dropped_);
  return std::move(head_ += tail_);
}

}  // namespace faultline::process
