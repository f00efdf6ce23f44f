#include "source/slicing/slicer.hpp"

#include <algorithm>
#include <deque>

#include "source/slicing/condensation.hpp"
#include "source/slicing/dependence_graph.hpp"

namespace faultline::source {
namespace {

std::vector<const Adjacency*> edges_towards(const DependenceGraph& graph, SliceDirection direction) {
  if (direction == SliceDirection::both) return {&graph.backward, &graph.forward};
  return {direction == SliceDirection::backward ? &graph.backward : &graph.forward};
}

/// A breadth-first search in which a step within a line, or to a node without one, costs nothing.
void lower_distances(const DependenceGraph& graph, const Adjacency& edges, std::span<const LineId> seeds,
                     std::vector<std::uint32_t>& of_line) {
  struct Step {
    std::uint32_t state;
    std::uint32_t distance;
    LineId line;  ///< the last on the way
  };
  std::deque<Step> open;
  for (const LineId seed : seeds) {
    for (const NodeId node : graph.nodes_of_line[seed]) open.push_back({DependenceGraph::free_state(node), 0, seed});
  }
  std::vector<bool> done(edges.size());
  while (!open.empty()) {
    const auto [state, distance, line] = open.front();
    open.pop_front();
    if (done[state]) continue;
    done[state] = true;
    for (const LineId own : graph.lines_of_node[DependenceGraph::node_of(state)])
      of_line[own] = std::min(of_line[own], distance);
    for (const std::uint32_t next : edges[state]) {
      if (done[next]) continue;
      const std::span<const LineId> lines = graph.lines_of_node[DependenceGraph::node_of(next)];
      if (lines.empty() || std::ranges::find(lines, line) != lines.end()) {
        open.push_front({next, distance, line});
      } else {
        open.push_back({next, distance + 1, lines.front()});
      }
    }
  }
}

}  // namespace

Slicer::Slicer(const Program& program) : graph_(std::make_shared<const DependenceGraph>(program.linkage())) {}

std::vector<std::uint32_t> Slicer::distances(std::span<const LineId> seeds, SliceDirection direction) const {
  std::vector<std::uint32_t> of_line(graph_->nodes_of_line.size(), outside);
  for (const Adjacency* edges : edges_towards(*graph_, direction)) lower_distances(*graph_, *edges, seeds, of_line);
  return of_line;
}

Bits Slicer::slice(std::span<const LineId> seeds, SliceDirection direction) const {
  const std::vector<std::uint32_t> of_line = distances(seeds, direction);
  Bits lines(of_line.size());
  for (LineId line = 0; line < of_line.size(); ++line) lines.set(line, of_line[line] != outside);
  return lines;
}

void Slicer::for_each_slice(std::span<const LineId> seeds, SliceDirection direction,
                            const std::function<void(LineId, const Bits&)>& visit) const {
  if (seeds.empty()) return;
  std::vector<Condensation> condensations;
  for (const Adjacency* edges : edges_towards(*graph_, direction)) condensations.emplace_back(*graph_, *edges);
  for (const LineId seed : seeds) {
    Bits lines(graph_->nodes_of_line.size());
    for (Condensation& condensation : condensations) condensation.add_slice(seed, lines);
    visit(seed, lines);
  }
}

}  // namespace faultline::source
