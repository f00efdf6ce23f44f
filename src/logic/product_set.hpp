#pragma once

#include <cstddef>
#include <utility>
#include "support/error.hpp"

namespace faultline {

class TooManyNodes : public UnfinishedError {
  using UnfinishedError::UnfinishedError;
};

/// Operations that would need more live nodes throw TooManyNodes.
inline constexpr std::size_t most_bdd_nodes = 12'000'000;
inline constexpr std::size_t most_bdd_variables = 20'000;

/// A set of configurations as a binary decision diagram. Equal sets have equal ids, and a copy is cheap.
/// This class alone calls BuDDy, whose state is global: all sets must be used from one thread at a time.
class ProductSet {
 public:
  /// The empty set.
  ProductSet() = default;
  static ProductSet everything() { return ProductSet(1); }
  /// The configurations in which the variable at this level of the diagram is true.
  static ProductSet variable(std::size_t level);

  ProductSet(const ProductSet& other) : ProductSet(other.node_) {}
  ProductSet(ProductSet&& other) noexcept : node_(std::exchange(other.node_, 0)) {}
  ProductSet& operator=(ProductSet other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~ProductSet();

  [[nodiscard]] bool empty() const { return node_ == 0; }
  [[nodiscard]] std::size_t node_count() const;
  [[nodiscard]] bool intersects(const ProductSet& other) const { return !(*this & other).empty(); }

  ProductSet operator&(const ProductSet& other) const;
  ProductSet operator|(const ProductSet& other) const;
  ProductSet operator-(const ProductSet& other) const;
  ProductSet operator~() const { return everything() - *this; }
  ProductSet& operator&=(const ProductSet& other) { return *this = *this & other; }
  ProductSet& operator|=(const ProductSet& other) { return *this = *this | other; }
  ProductSet& operator-=(const ProductSet& other) { return *this = *this - other; }
  bool operator==(const ProductSet&) const = default;

  /// A node of the diagram, valid while a set that reaches it lives.
  struct Node {
    int id;  ///< 0 is false and 1 is true

    [[nodiscard]] bool is_leaf() const { return id < 2; }
    [[nodiscard]] std::size_t level() const;
    [[nodiscard]] Node child(bool value) const;
  };
  [[nodiscard]] Node root() const { return {node_}; }
  /// Changes whenever the ids of dead nodes may have been given out again.
  static std::size_t epoch();

 private:
  friend class Condition;
  explicit ProductSet(int node);

  int node_ = 0;
};

}  // namespace faultline
