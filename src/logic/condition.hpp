#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logic/product_set.hpp"
#include "model/configuration.hpp"

namespace faultline {

/// A set of configurations, valid or not, that costs nothing to copy: source code has one on every token. Equal sets
/// compare equal. All are made on one thread, and live as long as the ConditionScope around them.
class Condition {
 public:
  /// Holds nowhere.
  constexpr Condition() = default;
  static constexpr Condition always() { return Condition(1); }
  static Condition of(Literal literal);
  static Condition of(std::span<const Literal> interaction);

  [[nodiscard]] bool is_never() const { return node_ == 0; }
  [[nodiscard]] bool is_always() const { return node_ == 1; }
  [[nodiscard]] bool is_constant() const { return node_ < 2; }
  [[nodiscard]] bool holds_in(const Configuration& configuration) const;
  [[nodiscard]] std::size_t node_count() const { return set().node_count(); }
  /// Adds the features on which it depends.
  void add_features_to(Bits& features) const;
  /// A variable's level is its feature's index.
  [[nodiscard]] ProductSet::Node root() const { return {node_}; }

  friend Condition operator&(Condition a, Condition b) {
    if (a.is_always() || b.is_never() || a == b) return b;
    return b.is_always() || a.is_never() ? a : kept(a.set() & b.set());
  }
  friend Condition operator|(Condition a, Condition b) {
    if (a.is_never() || b.is_always() || a == b) return b;
    return b.is_never() || a.is_always() ? a : kept(a.set() | b.set());
  }
  friend Condition operator-(Condition a, Condition b) {
    if (a.is_never() || b.is_always() || a == b) return {};
    return b.is_never() ? a : kept(a.set() - b.set());
  }
  Condition operator~() const { return always() - *this; }
  Condition& operator&=(Condition other) { return *this = *this & other; }
  Condition& operator|=(Condition other) { return *this = *this | other; }
  Condition& operator-=(Condition other) { return *this = *this - other; }
  auto operator<=>(const Condition&) const = default;

 private:
  constexpr explicit Condition(int node) : node_(node) {}
  static Condition kept(const ProductSet& set);
  [[nodiscard]] ProductSet set() const { return ProductSet(node_); }

  int node_ = 0;
};

/// Frees all conditions when the last scope ends.
class ConditionScope {
 public:
  ConditionScope();
  ConditionScope(const ConditionScope&) = delete;
  ConditionScope& operator=(const ConditionScope&) = delete;
  ~ConditionScope();
};

}  // namespace faultline
