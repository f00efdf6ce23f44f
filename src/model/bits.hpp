#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace faultline {

/// A set of indexes below a size. Its words are open to the inner loops that combine several sets without making a
/// temporary. Bits past the size stay zero; two sets that meet in an operation have the same size.
class Bits {
 public:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;

  Bits() = default;
  explicit Bits(std::size_t size, bool value = false);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Word> words() const { return words_; }
  [[nodiscard]] std::span<Word> words() { return words_; }

  [[nodiscard]] bool test(std::size_t index) const { return (words_[index / word_bits] & mask(index)) != 0; }
  void set(std::size_t index) { words_[index / word_bits] |= mask(index); }
  void reset(std::size_t index) { words_[index / word_bits] &= ~mask(index); }
  void set(std::size_t index, bool value) { value ? set(index) : reset(index); }
  /// New indexes are not in the set.
  void resize(std::size_t size);

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t count_common(const Bits& other) const;
  [[nodiscard]] bool any() const;
  [[nodiscard]] bool intersects(const Bits& other) const;
  [[nodiscard]] bool is_subset_of(const Bits& other) const;
  [[nodiscard]] std::vector<std::size_t> indexes() const;

  /// Visits the indexes in ascending order.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      for (Word word = words_[at]; word != 0; word &= word - 1) visit(at * word_bits + std::countr_zero(word));
    }
  }

  Bits& operator&=(const Bits& other);
  Bits& operator|=(const Bits& other);
  Bits& operator^=(const Bits& other);
  Bits& operator-=(const Bits& other);
  Bits operator~() const;
  friend Bits operator&(Bits a, const Bits& b) { return std::move(a &= b); }
  friend Bits operator|(Bits a, const Bits& b) { return std::move(a |= b); }
  friend Bits operator^(Bits a, const Bits& b) { return std::move(a ^= b); }
  friend Bits operator-(Bits a, const Bits& b) { return std::move(a -= b); }
  auto operator<=>(const Bits&) const = default;

 private:
  static Word mask(std::size_t index) { return Word{1} << (index % word_bits); }
  void clear_tail();

  std::size_t size_ = 0;
  std::vector<Word> words_;
};

struct BitsHash {
  std::size_t operator()(const Bits& bits) const;
};

}  // namespace faultline
