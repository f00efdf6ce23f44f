#include "source/parsing/body_reader.hpp"

#include <utility>

#include "source/words.hpp"

namespace faultline::source {

BodyReader::BodyReader(Language language, const MappedText& text, Body& body)
    : language_(language), text_(text), body_(body), graph_(2), statement_line_(body.named) {
  body_.node_count = 2;
  mark(Body::entry, body_.named);
  graph_[entry_block].skipped = exit_block;
  block_ = branch_from(decide(Body::entry));
}

void BodyReader::read_parameters(SyntaxNode list) {
  body_.variadic |= list.text().find("...") != std::string_view::npos;
  for (const SyntaxNode parameter : list.children()) {
    if (parameter.text() == "void" || parameter.text() == "..." || parameter.kind() == "receiver_parameter") continue;
    const NodeId value = add_node(parameter);
    body_.parameters.push_back({value, add_hidden_node()});
    declare_parameter(parameter, value, static_cast<std::uint32_t>(body_.parameters.size() - 1));
    read_value(parameter.field("default_value"), value);
  }
}

void BodyReader::read_initializer(SyntaxNode type, const Declarator& declarator) {
  // The node does not depend on the entry, since a variable is initialised whether or not anything is called.
  const NodeId node = add_hidden_node();
  mark(node, body_.named);
  initialize(type, declarator, node);
  body_.accesses.push_back({body_.function.name, {}, body_.named, node, true});
}

void BodyReader::read_macro(SyntaxNode definition) {
  const SyntaxNode parameters = definition.field("parameters");
  const NodeId node = add_node(definition);
  for (const SyntaxNode parameter : parameters.children()) {
    body_.parameters.push_back({node, add_hidden_node()});
    declare({.name = parameter.text()}, node);
  }
  body_.variadic = true;
  const std::string_view text = definition.field("value").text();
  for (const std::string_view name : identifiers_in(text)) {
    if (find_local(name) != no_index) continue;
    const std::size_t next = text.find_first_not_of(" \t", name.data() + name.size() - text.data());
    if (next != std::string_view::npos && text[next] == '(') {
      add_mention(std::string(name), {}, body_.named, node);
    } else {
      body_.accesses.push_back({std::string(name), {}, body_.named, node});
    }
  }
  depend(node, Body::result);
  if (!parameters) body_.accesses.push_back({body_.function.name, {}, body_.named, node, true});
}

void BodyReader::finish() {
  go_to(exit_block);
  add_control_dependences(graph_, body_.dependences);
  add_data_dependences(graph_, body_.node_count, body_.dependences);
  body_.dependences.shrink_to_fit();
  body_.accesses.shrink_to_fit();
  body_.calls.shrink_to_fit();
}

BlockId BodyReader::add_block() {
  graph_.emplace_back();
  return static_cast<BlockId>(graph_.size() - 1);
}

BlockId BodyReader::branch_from(BlockId block) {
  const BlockId branch = add_block();
  graph_[block].successors.push_back(branch);
  return branch;
}

void BodyReader::go_to(BlockId block) {
  graph_[block_].successors.push_back(block);
  block_ = block;
}

BlockId BodyReader::decide(NodeId decision) {
  graph_[block_].decision = decision;
  return block_;
}

NodeId BodyReader::add_node(SyntaxNode syntax) {
  const NodeId node = add_hidden_node();
  graph_[block_].nodes.push_back(node);
  mark(node, line_of(syntax));
  // Coverage tools often count a statement of several lines on its first.
  mark(node, statement_line_);
  return node;
}

void BodyReader::mark(NodeId node, SourceLine line) {
  if (body_.marks.empty() || body_.marks.back().node != node || body_.marks.back().line != line) {
    body_.marks.push_back({node, line});
  }
}

VariableId BodyReader::declare(Local local, NodeId value) {
  const auto variable = static_cast<VariableId>(locals_.size());
  local.hides = std::exchange(visible_.try_emplace(local.name, no_index).first->second, variable);
  locals_.push_back(std::move(local));
  in_scope_.push_back(variable);
  if (value != no_index) graph_[block_].events.push_back({variable, value, true});
  return variable;
}

VariableId BodyReader::declare(SyntaxNode type, const Declarator& declarator, NodeId value) {
  if (declarator.name.kind() == "structured_binding_declarator") {
    for (const SyntaxNode name : declarator.name.children()) declare({.name = name.text(), .shared = true}, value);
  }
  std::string_view type_name = simple_name(type);
  if (type_name == "var" || type_name.empty()) type_name = simple_name(declarator.value.field("type"));
  return declare({.name = declarator.name.text(),
                  .type = type_name,
                  .shared = declarator.indirect || !is_scalar_type(type),
                  .reference = declarator.reference},
                 value);
}

void BodyReader::declare_parameter(SyntaxNode parameter, NodeId value, std::uint32_t position) {
  SyntaxNode declarator = parameter;
  if (parameter.kind() == "spread_parameter") declarator = parameter.last_child();
  if (parameter.kind().ends_with("parameter_declaration")) declarator = parameter.field("declarator");
  locals_[declare(parameter.field("type"), read_declarator(declarator), value)].parameter = position;
}

VariableId BodyReader::find_local(std::string_view name) const {
  const auto found = visible_.find(name);
  return found == visible_.end() ? no_index : found->second;
}

void BodyReader::close_scope(std::size_t open_locals) {
  for (; in_scope_.size() > open_locals; in_scope_.pop_back()) {
    const Local& local = locals_[in_scope_.back()];
    visible_[local.name] = local.hides;
  }
}

bool BodyReader::descend(SyntaxNode syntax) {
  if (!syntax) return false;
  if (depth_ >= deepest_nesting) {
    too_deep_ = syntax;
    return false;
  }
  ++depth_;
  return true;
}

}  // namespace faultline::source
