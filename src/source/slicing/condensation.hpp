#pragma once

#include <vector>

#include "model/bits.hpp"
#include "source/slicing/dependence_graph.hpp"

namespace faultline::source {

/// One direction of a dependence graph, made ready for many slices. Each cycle becomes one component. Fields and
/// globals tie much of a program into one such component, so its slice is found once, and a seed that reaches it
/// costs only what it adds.
class Condensation {
 public:
  Condensation(const DependenceGraph& graph, const Adjacency& edges);

  /// Adds the seed's slice to the set.
  void add_slice(LineId seed, Bits& slice);

 private:
  /// Visits what `open_` leads to.
  void search(Bits& slice, bool skip_core);

  const DependenceGraph& graph_;
  std::vector<std::uint32_t> component_of_;  ///< an edge never leads to a higher number
  Adjacency successors_;
  Adjacency lines_;
  std::vector<bool> reaches_core_;
  std::vector<bool> in_core_slice_;
  Bits core_slice_;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> last_search_;
  std::uint32_t searches_ = 0;
};

}  // namespace faultline::source
