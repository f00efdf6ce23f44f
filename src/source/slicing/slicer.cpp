// A slice is the set of lines that can be reached from a seed in the dependence graph. One slice takes a plain search.
// For many, the graph's cycles are first collapsed, since all nodes of a cycle have the same slice.
#include "source/slicing/slicer.hpp"

#include <algorithm>
#include <deque>
#include <vector>

#include "model/bits.hpp"
#include "source/slicing/dependence_graph.hpp"

namespace faultline::source {
namespace {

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

/// Tarjan's strongly connected components, with a stack of its own. Returns how many there are.
std::uint32_t find_components(const Adjacency& edges, std::vector<std::uint32_t>& component_of) {
  struct Visit {
    std::uint32_t state;
    std::uint32_t position;  ///< among the unassigned
    std::uint32_t edges_done = 0;
  };
  component_of.assign(edges.size(), no_index);
  std::vector<std::uint32_t> lowest(edges.size(), no_index);
  std::vector<std::uint32_t> unassigned;
  std::vector<Visit> path;
  std::uint32_t count = 0;
  const auto enter = [&](std::uint32_t state) {
    lowest[state] = static_cast<std::uint32_t>(unassigned.size());
    path.push_back({state, lowest[state]});
    unassigned.push_back(state);
  };
  for (std::uint32_t root = 0; root < edges.size(); ++root) {
    if (lowest[root] == no_index) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.edges_done == edges[visit.state].size()) {
        const bool closes = lowest[visit.state] == visit.position;
        for (; closes && unassigned.size() > visit.position; unassigned.pop_back())
          component_of[unassigned.back()] = count;
        count += closes ? 1 : 0;
        path.pop_back();
      } else if (const std::uint32_t next = edges[visit.state][visit.edges_done]; lowest[next] == no_index) {
        enter(next);
      } else {
        if (component_of[next] == no_index) lowest[visit.state] = std::min(lowest[visit.state], lowest[next]);
        ++visit.edges_done;
      }
    }
  }
  return count;
}

Condensation::Condensation(const DependenceGraph& graph, const Adjacency& edges)
    : graph_(graph), core_slice_(graph.nodes_of_line.size()) {
  const std::uint32_t count = find_components(edges, component_of_);
  if (count == 0) return;
  Adjacency::Pairs steps;
  Adjacency::Pairs lines;
  std::vector<std::uint32_t> sizes(count);
  for (std::uint32_t state = 0; state < edges.size(); ++state) {
    const std::uint32_t component = component_of_[state];
    ++sizes[component];
    for (const std::uint32_t next : edges[state]) {
      if (component_of_[next] != component) steps.emplace_back(component, component_of_[next]);
    }
    for (const LineId line : graph.lines_of_node[DependenceGraph::node_of(state)]) lines.emplace_back(component, line);
  }
  successors_ = {count, steps};
  lines_ = {count, lines};
  last_search_.resize(count);

  const auto core = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
  open_ = {core};
  search(core_slice_, false);
  for (std::uint32_t component = 0; component < count; ++component) {
    in_core_slice_.push_back(last_search_[component] == searches_);
    reaches_core_.push_back(component == core ||
                            std::ranges::any_of(successors_[component], [this](std::uint32_t next) {
                              return static_cast<bool>(reaches_core_[next]);
                            }));
  }
}

void Condensation::add_slice(LineId seed, Bits& slice) {
  bool reaches_core = false;
  for (const NodeId node : graph_.nodes_of_line[seed]) {
    open_.push_back(component_of_[DependenceGraph::free_state(node)]);
    reaches_core |= reaches_core_[open_.back()];
  }
  if (reaches_core) slice |= core_slice_;
  search(slice, reaches_core);
}

void Condensation::search(Bits& slice, bool skip_core) {
  ++searches_;
  while (!open_.empty()) {
    const std::uint32_t component = open_.back();
    open_.pop_back();
    if ((skip_core && in_core_slice_[component]) || std::exchange(last_search_[component], searches_) == searches_)
      continue;
    for (const LineId line : lines_[component]) slice.set(line);
    open_.insert(open_.end(), successors_[component].begin(), successors_[component].end());
  }
}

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
