#include "coverage/gcov_flow.hpp"

#include <algorithm>

namespace faultline::coverage::gcov {
namespace {

/// Every call that enters a function leaves it, so its entry and exit are one node.
std::uint32_t node_of(std::uint32_t block) { return block == 1 ? 0 : block; }

}  // namespace

Flow::Flow(const Function& function, std::span<const std::int64_t> counts, bool by_clang)
    : function_(&function), by_clang_(by_clang), counted_(!counts.empty()), taken_(function.arcs.size()) {
  std::size_t next = 0;
  for (std::size_t arc = 0; arc < taken_.size() && next < counts.size(); ++arc) {
    if (function.arcs[arc].counted) taken_[arc] = counts[next++];
  }
  derive_uncounted_arcs();
}

/// Peels the leaves off the spanning tree: a node with one unknown arc settles it.
void Flow::derive_uncounted_arcs() {
  struct Node {
    std::int64_t surplus = 0;  ///< known arrivals minus known departures
    std::uint32_t unknown = 0;
    std::size_t unknown_arcs = 0;  ///< their indexes, combined by exclusive or
  };
  std::vector<Node> nodes(function_->blocks.size());
  for (std::size_t index = 0; index < taken_.size(); ++index) {
    const Arc& arc = function_->arcs[index];
    Node& from = nodes[node_of(arc.from)];
    Node& to = nodes[node_of(arc.to)];
    if (arc.counted) {
      from.surplus -= taken_[index];
      to.surplus += taken_[index];
      continue;
    }
    for (Node* end : {&from, &to}) {
      ++end->unknown;
      end->unknown_arcs ^= index;
    }
  }
  for (const Stop& stop : stops_) --nodes[node_of(stop.block)].surplus;

  for (std::uint32_t first = 2; first < nodes.size(); ++first) {
    for (std::uint32_t leaf = first; leaf != 0 && nodes[leaf].unknown == 1;) {
      const std::size_t index = nodes[leaf].unknown_arcs;
      const Arc& arc = function_->arcs[index];
      const std::uint32_t other = node_of(arc.from == leaf ? arc.to : arc.from);
      taken_[index] = arc.from == leaf ? nodes[leaf].surplus : -nodes[leaf].surplus;
      nodes[leaf].unknown = 0;
      nodes[other].surplus += nodes[leaf].surplus;
      nodes[other].unknown_arcs ^= index;
      --nodes[other].unknown;
      leaf = other;
    }
  }
}

std::int64_t Flow::contradictions() const {
  std::int64_t sum = 0;
  for (const std::int64_t count : taken_) sum -= std::min<std::int64_t>(count, 0);
  return sum;
}

void Flow::add(const Stop& stop) {
  const std::vector<Arc>& arcs = function_->arcs;
  const auto leaves_block = [&](const Arc& arc) { return arc.from == stop.block; };
  // clang counts the only way out of a block at the block's start, so it counted one that was never taken.
  if (by_clang_ && std::ranges::count_if(arcs, leaves_block) == 1) {
    --taken_[std::ranges::find_if(arcs, leaves_block) - arcs.begin()];
  }
  stops_.push_back(stop);
  derive_uncounted_arcs();
}

Flow::Doubt Flow::doubt_about(const Stop& stop) const {
  Flow stopped = *this;
  stopped.add(stop);
  bool foreseen = false;
  for (std::size_t index = 0; index < taken_.size(); ++index) {
    const Arc& arc = function_->arcs[index];
    foreseen = foreseen || (arc.fake && arc.from == stop.block && taken_[index] > 0);
  }
  return {stopped.contradictions() - contradictions(), !foreseen, !counted_};
}

std::vector<Line> Flow::executed_lines() const {
  std::vector<bool> entered(function_->blocks.size());
  std::vector<bool> left(entered.size());
  for (std::size_t index = 0; index < taken_.size(); ++index) {
    if (taken_[index] <= 0) continue;
    entered[function_->arcs[index].to] = true;
    left[function_->arcs[index].from] = true;
  }
  std::vector<Line> lines;
  for (const Stop& stop : stops_) {
    const std::vector<Line>& block = function_->blocks[stop.block];
    lines.insert(lines.end(), block.begin(), std::find(block.rbegin(), block.rend(), stop.line).base());
    entered[stop.block] = false;
  }
  for (std::size_t block = 0; block < entered.size(); ++block) {
    if (!entered[block] && !left[block]) continue;
    lines.insert(lines.end(), function_->blocks[block].begin(), function_->blocks[block].end());
  }
  return lines;
}

}  // namespace faultline::coverage::gcov
