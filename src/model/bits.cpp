#include "model/bits.hpp"

#include <algorithm>
#include <string_view>

namespace faultline {

Bits::Bits(std::size_t size, bool value)
    : size_(size), words_((size + word_bits - 1) / word_bits, value ? ~Word{0} : 0) {
  clear_tail();
}

void Bits::resize(std::size_t size) {
  size_ = size;
  words_.resize((size + word_bits - 1) / word_bits);
  clear_tail();
}

void Bits::clear_tail() {
  if (size_ % word_bits != 0) words_.back() &= mask(size_) - 1;
}

std::size_t Bits::count() const { return count_common(*this); }

std::size_t Bits::count_common(const Bits& other) const {
  std::size_t total = 0;
  for (std::size_t at = 0; at < words_.size(); ++at) total += std::popcount(words_[at] & other.words_[at]);
  return total;
}

bool Bits::any() const { return intersects(*this); }

bool Bits::intersects(const Bits& other) const {
  return !std::ranges::equal(words_, other.words_, [](Word mine, Word theirs) { return (mine & theirs) == 0; });
}

bool Bits::is_subset_of(const Bits& other) const {
  return std::ranges::equal(words_, other.words_, [](Word mine, Word theirs) { return (mine & ~theirs) == 0; });
}

std::vector<std::size_t> Bits::indexes() const {
  std::vector<std::size_t> found;
  for_each([&](std::size_t index) { found.push_back(index); });
  return found;
}

Bits& Bits::operator&=(const Bits& other) {
  for (std::size_t at = 0; at < words_.size(); ++at) words_[at] &= other.words_[at];
  return *this;
}

Bits& Bits::operator|=(const Bits& other) {
  for (std::size_t at = 0; at < words_.size(); ++at) words_[at] |= other.words_[at];
  return *this;
}

Bits& Bits::operator^=(const Bits& other) {
  for (std::size_t at = 0; at < words_.size(); ++at) words_[at] ^= other.words_[at];
  return *this;
}

Bits& Bits::operator-=(const Bits& other) {
  for (std::size_t at = 0; at < words_.size(); ++at) words_[at] &= ~other.words_[at];
  return *this;
}

Bits Bits::operator~() const { return Bits(size_, true) - *this; }

std::size_t BitsHash::operator()(const Bits& bits) const {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bits.words().data()), bits.words().size_bytes()});
}

}  // namespace faultline
