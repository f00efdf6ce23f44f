// Joins the dependences inside each function into one graph for the product. Calls connect arguments to parameters and
// results to their uses; each field or global is one node, between all its writers and all its readers. Whether a call
// changes an argument depends on the callee's own calls, so that is repeated until nothing more is learnt.
#include "source/slicing/dependence_graph.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "source/library_effects.hpp"

namespace faultline::source {
namespace {

enum class EdgeKind : std::uint8_t { local, into_callee, into_caller, shared };

struct Edge {
  NodeId from;
  NodeId to;
  EdgeKind kind;
};

/// The nodes that a call is connected to: those of one function, or stand-ins for all the functions of a set.
struct CallInterface {
  NodeId entry;
  NodeId result;
  std::vector<Parameter> parameters;
  bool variadic = false;
};

class GraphBuilder {
 public:
  explicit GraphBuilder(const Linkage& linkage) : linkage_(linkage), set_interfaces_(linkage.callee_sets.size()) {
    node_count = linkage.variable_count;
    for (FunctionId id = 0; id < linkage.definitions.size(); ++id) add_body(id);
    find_changed_parameters();
    for (FunctionId id = 0; id < linkage.definitions.size(); ++id) {
      for (std::size_t at = 0; at < body(id).calls.size(); ++at) add_call(id, at);
      for (std::size_t at = 0; at < body(id).accesses.size(); ++at) {
        const Access& access = body(id).accesses[at];
        add_access(interfaces_[id].entry + access.node, linkage.links[id].accesses[at], access.writes);
      }
    }
  }

  std::uint32_t node_count = 0;  ///< the variables come first
  std::vector<Edge> edges;
  Adjacency::Pairs marks;

 private:
  [[nodiscard]] const Body& body(FunctionId id) const { return *linkage_.definitions[id].body; }

  void add_body(FunctionId id) {
    const NodeId base = std::exchange(node_count, node_count + body(id).node_count);
    for (const auto& [from, to] : body(id).dependences) edges.push_back({base + from, base + to, EdgeKind::local});
    for (const auto& [node, line] : body(id).marks) marks.emplace_back(base + node, linkage_.line_id(id, line));
    CallInterface& nodes =
        interfaces_.emplace_back(base + Body::entry, base + Body::result, body(id).parameters, body(id).variadic);
    for (Parameter& parameter : nodes.parameters) {
      parameter.value += base;
      parameter.effect += base;
    }
  }

  [[nodiscard]] const std::vector<FunctionId>& callees(FunctionId id, std::size_t call) const {
    return linkage_.callee_sets[linkage_.links[id].calls[call]];
  }

  /// The position after the last argument stands for the object.
  [[nodiscard]] bool changes(FunctionId id, std::size_t index, std::size_t position) const {
    const Call& call = body(id).calls[index];
    const bool is_object = position == call.arguments.size();
    if (callees(id, index).empty()) {
      if (is_object) return library_changes_object(call.name);
      return call.arguments[position].shared && call.kind != Call::Kind::construction &&
             library_changes_argument(linkage_.definitions[id].language, call.name, position);
    }
    // A method changes its object by writing fields, and those writes have edges of their own.
    return !is_object && std::ranges::any_of(callees(id, index), [&](FunctionId callee) {
      return position < interfaces_[callee].parameters.size() && interfaces_[callee].parameters[position].changed;
    });
  }

  static const Argument& argument_at(const Call& call, std::size_t position) {
    return position == call.arguments.size() ? call.object : call.arguments[position];
  }

  bool learn_changed_parameters(FunctionId id) {
    bool learnt = false;
    for (std::size_t index = 0; index < body(id).calls.size(); ++index) {
      const Call& call = body(id).calls[index];
      for (std::size_t position = 0; position <= call.arguments.size(); ++position) {
        const std::uint32_t own = argument_at(call, position).parameter;
        if (own == no_index || interfaces_[id].parameters[own].changed || !changes(id, index, position)) continue;
        interfaces_[id].parameters[own].changed = learnt = true;
      }
    }
    return learnt;
  }

  void find_changed_parameters() {
    for (bool learnt = true; learnt;) {
      learnt = false;
      for (FunctionId id = 0; id < interfaces_.size(); ++id) learnt |= learn_changed_parameters(id);
    }
  }

  /// One interface for a whole set of callees keeps the edges in proportion to calls plus callees, rather than their
  /// product.
  const CallInterface& interface_of(std::uint32_t set) {
    const std::vector<FunctionId>& members = linkage_.callee_sets[set];
    if (members.size() == 1) return interfaces_[members.front()];
    if (set_interfaces_[set]) return *set_interfaces_[set];
    CallInterface nodes{node_count, node_count + 1};
    node_count += 2;
    for (const FunctionId member : members) {
      const CallInterface& inner = interfaces_[member];
      nodes.variadic |= inner.variadic;
      edges.push_back({nodes.entry, inner.entry, EdgeKind::into_callee});
      edges.push_back({inner.result, nodes.result, EdgeKind::into_caller});
      for (std::size_t at = 0; at < inner.parameters.size(); ++at) {
        if (at == nodes.parameters.size()) {
          nodes.parameters.push_back({node_count, node_count + 1});
          node_count += 2;
        }
        edges.push_back({nodes.parameters[at].value, inner.parameters[at].value, EdgeKind::into_callee});
        edges.push_back({inner.parameters[at].effect, nodes.parameters[at].effect, EdgeKind::into_caller});
      }
    }
    return set_interfaces_[set].emplace(std::move(nodes));
  }

  void add_call(FunctionId id, std::size_t index) {
    const Call& call = body(id).calls[index];
    const NodeId base = interfaces_[id].entry;
    add_access(base + call.site, linkage_.links[id].pointers[index], false);
    for (std::size_t position = 0; position <= call.arguments.size(); ++position) {
      const NodeId effect = argument_at(call, position).effect;
      if (effect != no_index && changes(id, index, position))
        edges.push_back({base + call.result, base + effect, EdgeKind::local});
    }
    if (callees(id, index).empty()) return;
    const CallInterface& nodes = interface_of(linkage_.links[id].calls[index]);
    edges.push_back({base + call.site, nodes.entry, EdgeKind::into_callee});
    edges.push_back({nodes.result, base + call.result, EdgeKind::into_caller});
    for (std::size_t at = 0; at < call.arguments.size() && !nodes.parameters.empty(); ++at) {
      if (at >= nodes.parameters.size() && !nodes.variadic) break;
      const Parameter& parameter = nodes.parameters[std::min(at, nodes.parameters.size() - 1)];
      const Argument& argument = call.arguments[at];
      edges.push_back({base + argument.value, parameter.value, EdgeKind::into_callee});
      if (argument.effect != no_index)
        edges.push_back({parameter.effect, base + argument.effect, EdgeKind::into_caller});
    }
  }

  void add_access(NodeId node, std::uint32_t set, bool writes) {
    for (const NodeId variable : linkage_.variable_sets[set]) {
      edges.push_back(writes ? Edge{node, variable, EdgeKind::shared} : Edge{variable, node, EdgeKind::shared});
    }
  }

  const Linkage& linkage_;
  std::vector<CallInterface> interfaces_;
  std::vector<std::optional<CallInterface>> set_interfaces_;
};

Adjacency between_states(const GraphBuilder& built, bool forward) {
  const EdgeKind descends = forward ? EdgeKind::into_callee : EdgeKind::into_caller;
  Adjacency::Pairs pairs;
  pairs.reserve(2 * built.edges.size());
  for (const Edge& edge : built.edges) {
    const std::uint32_t from = DependenceGraph::free_state(forward ? edge.from : edge.to);
    const std::uint32_t to = DependenceGraph::free_state(forward ? edge.to : edge.from);
    pairs.emplace_back(from, edge.kind == descends ? to + 1 : to);
    if (edge.kind == EdgeKind::shared) pairs.emplace_back(from + 1, to);
    if (edge.kind == EdgeKind::local || edge.kind == descends) pairs.emplace_back(from + 1, to + 1);
  }
  return {2 * std::size_t{built.node_count}, pairs};
}

}  // namespace

Adjacency::Adjacency(std::size_t size, const Pairs& pairs) : starts_(size + 1), items_(pairs.size()) {
  for (const auto& pair : pairs) ++starts_[pair.first];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const auto& [index, item] : pairs) items_[--starts_[index]] = item;
}

DependenceGraph::DependenceGraph(const Linkage& linkage) {
  GraphBuilder built(linkage);
  forward = between_states(built, true);
  backward = between_states(built, false);
  lines_of_node = {built.node_count, built.marks};
  for (auto& [node, line] : built.marks) std::swap(node, line);
  nodes_of_line = {linkage.lines.size(), built.marks};
}

}  // namespace faultline::source
