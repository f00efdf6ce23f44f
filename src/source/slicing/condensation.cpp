#include "source/slicing/condensation.hpp"

#include <algorithm>

namespace faultline::source {
namespace {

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

}  // namespace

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

}  // namespace faultline::source
