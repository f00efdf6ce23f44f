#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "source/linkage.hpp"

namespace faultline::source {

/// For each index below a size a list of numbers, all in one array.
class Adjacency {
 public:
  using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  Adjacency() = default;
  /// Each pair puts its second into the list of its first.
  Adjacency(std::size_t size, const Pairs& pairs);

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t index) const {
    return std::span(items_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

/// The dependences of a whole product.
///
/// A slice that has followed a call into a function must not leave it towards the function's other callers (Horwitz,
/// Reps and Binkley, "Interprocedural slicing using dependence graphs", 1990). So each node has two states: free, and
/// inside a call. A field or global frees the search again, since any caller may have stored the value. A slice is
/// then what can be reached among the states.
struct DependenceGraph {
  explicit DependenceGraph(const Linkage& linkage);

  static std::uint32_t free_state(NodeId node) { return 2 * node; }
  static NodeId node_of(std::uint32_t state) { return state / 2; }

  Adjacency forward;   ///< between states
  Adjacency backward;  ///< between states
  Adjacency lines_of_node;
  Adjacency nodes_of_line;
};

}  // namespace faultline::source
