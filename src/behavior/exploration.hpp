#pragma once

#include "behavior/position_graph.hpp"

namespace faultline::behavior {

/// Expands the graph for a search among sequences of at most k actions, up to about `edge_budget` edges. Returns true
/// if it then holds them all. Otherwise it holds the short ones, and the long ones that many products can run.
bool explore(PositionGraph& graph, const Behavior& behavior, std::size_t k, std::size_t edge_budget);

}  // namespace faultline::behavior
