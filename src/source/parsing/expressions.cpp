// Records which variables an expression reads and writes. Local variables become events in the flow graph, where their
// order matters; fields and globals become accesses by name, which are linked across the product later. There is no
// points-to analysis: a local pointer remembers the few variables that it was set to, and a write through it may change
// any of them.
#include <utility>

#include "source/parsing/body_reader.hpp"
#include "source/words.hpp"

namespace faultline::source {
namespace {

/// A pointer that is set to more places than this is followed to the first ones only.
constexpr std::size_t most_aliases = 8;

bool is_member_access(SyntaxNode expression) {
  return is_one_of(expression.kind(), {"field_access", "field_expression"});
}

SyntaxNode object_of(SyntaxNode member) {
  return member.field(member.kind() == "field_access" ? "object" : "argument");
}

/// The operand whose storage an expression leads to: `p` for `*p`, `&p`, `p[i]`, `(T*)p` and `p + 1`. Null for others.
SyntaxNode underlying(SyntaxNode expression) {
  const std::string_view kind = expression.kind();
  if (kind == "parenthesized_expression") return expression.first_child();
  if (kind == "cast_expression") return expression.field("value");
  if (kind == "array_access") return expression.field("array");
  if (kind == "binary_expression" && expression.field("operator").text() == "+") return expression.field("left");
  if (is_one_of(kind, {"pointer_expression", "subscript_expression", "update_expression"})) {
    return expression.field("argument");
  }
  return {};
}

SyntaxNode root_of(SyntaxNode expression) {
  while (const SyntaxNode inner = underlying(expression)) expression = inner;
  return expression;
}

SyntaxNode without_parentheses(SyntaxNode expression) {
  while (expression.kind() == "parenthesized_expression") expression = expression.first_child();
  return expression;
}

}  // namespace

void BodyReader::read_value(SyntaxNode expression, NodeId node) {
  using Read = void (BodyReader::*)(SyntaxNode, NodeId);
  static const std::unordered_map<std::string_view, Read> readers{
      {"assignment_expression", &BodyReader::read_assignment},
      {"binary_expression", &BodyReader::read_binary},
      {"call_expression", &BodyReader::read_call},
      {"cast_expression", &BodyReader::read_cast},
      {"compound_literal_expression", &BodyReader::read_new},
      {"conditional_expression", &BodyReader::read_choice},
      {"explicit_constructor_invocation", &BodyReader::read_delegation},
      {"field_access", &BodyReader::read_member},
      {"field_expression", &BodyReader::read_member},
      {"field_initializer", &BodyReader::read_member_initializer},
      {"identifier", &BodyReader::read_name},
      {"initializer_pair", &BodyReader::read_designated},
      {"instanceof_expression", &BodyReader::read_instanceof},
      {"lambda_expression", &BodyReader::read_lambda},
      {"method_invocation", &BodyReader::read_call},
      {"method_reference", &BodyReader::read_method_reference},
      {"new_expression", &BodyReader::read_new},
      {"object_creation_expression", &BodyReader::read_new},
      {"qualified_identifier", &BodyReader::read_name},
      {"switch_expression", &BodyReader::read_switch_into},
      {"ternary_expression", &BodyReader::read_choice},
      {"update_expression", &BodyReader::read_update},
  };
  if (!descend(expression)) return;
  mark(node, line_of(expression));
  const auto reader = readers.find(expression.kind());
  (this->*(reader == readers.end() ? &BodyReader::read_operands : reader->second))(expression, node);
  --depth_;
}

void BodyReader::read_operands(SyntaxNode expression, NodeId node) {
  if (expression.kind() == "subscript_expression") {
    read_overloaded_operator(expression, expression.field("argument"), "[]", node);
  }
  for (const SyntaxNode operand : expression.children()) {
    if (operand.kind() != "compound_statement") {
      read_value(operand, node);
      continue;
    }
    // A GNU statement expression, as `assert` expands to.
    const NodeId first = body_.node_count;
    read_statement(operand);
    for (NodeId inner = first; inner < body_.node_count; ++inner) depend(inner, node);
  }
}

void BodyReader::read_name(SyntaxNode name, NodeId node) {
  std::optional<Target> target = target_of(name);
  if (!target) return;
  if (target->local == no_index) {
    target->access.node = node;
    body_.accesses.push_back(std::move(target->access));
    return;
  }
  graph_[block_].events.push_back({target->local, node, false});
  for (const Target& alias : locals_[target->local].aliases) {
    if (alias.local != no_index) graph_[block_].events.push_back({alias.local, node, false});
  }
}

void BodyReader::read_member(SyntaxNode member, NodeId node) {
  read_value(object_of(member), node);
  read_name(member, node);
}

void BodyReader::read_assignment(SyntaxNode assignment, NodeId node) {
  const SyntaxNode place = without_parentheses(assignment.field("left"));
  const std::string_view symbol = assignment.field("operator").text();
  read_value(assignment.field("right"), node);
  if (symbol != "=" || underlying(place)) {
    read_value(place, node);
  } else if (is_member_access(place)) {
    read_value(object_of(place), node);
  }
  read_overloaded_operator(assignment, place, symbol, node);
  assign(place, node);
  if (place.kind() == "identifier") note_alias(find_local(place.text()), assignment.field("right"));
}

void BodyReader::read_update(SyntaxNode update, NodeId node) {
  read_value(update.first_child(), node);
  assign(without_parentheses(update.first_child()), node);
}

void BodyReader::read_binary(SyntaxNode expression, NodeId node) {
  // A loop down the left operands, so that a long sum or conjunction does not count as nesting.
  std::vector<SyntaxNode> chain;
  for (; expression.kind() == "binary_expression"; expression = expression.field("left")) chain.push_back(expression);
  read_value(expression, node);
  std::ranges::reverse(chain);
  for (const SyntaxNode link : chain) {
    const std::string_view symbol = link.field("operator").text();
    if (!is_one_of(symbol, {"&&", "||", "and", "or"})) {
      read_value(link.field("right"), node);
      read_overloaded_operator(link, link.field("left"), symbol, node);
      continue;
    }
    const BlockId head = decide(node);
    block_ = branch_from(head);
    read_value(link.field("right"), node);
    go_to(branch_from(head));
  }
}

void BodyReader::read_choice(SyntaxNode expression, NodeId node) {
  read_value(expression.field("condition"), node);
  const BlockId head = decide(node);
  const BlockId after = add_block();
  for (const char* branch : {"consequence", "alternative"}) {
    block_ = branch_from(head);
    read_value(expression.field(branch), node);
    go_to(after);
  }
}

/// As if the body ran where it is written, any number of times.
void BodyReader::read_lambda(SyntaxNode lambda, NodeId node) {
  const std::size_t open_locals = in_scope_.size();
  const BlockId head = add_block();
  go_to(head);
  decide(node);
  block_ = branch_from(head);
  read_value(lambda.field("captures"), node);
  const SyntaxNode parameters = (language_ == Language::java ? lambda : lambda.field("declarator")).field("parameters");
  for (const SyntaxNode parameter :
       parameters.kind() == "identifier" ? std::vector{parameters} : parameters.children()) {
    declare_parameter(parameter, node, no_index);
  }
  const Exit outer_exit = std::exchange(exit_, {head, node});
  const SyntaxNode code = lambda.field("body");
  is_one_of(code.kind(), {"block", "compound_statement"}) ? read_statement(code) : read_value(code, node);
  exit_ = outer_exit;
  go_to(head);
  block_ = branch_from(head);
  close_scope(open_locals);
}

void BodyReader::read_instanceof(SyntaxNode expression, NodeId node) {
  read_value(expression.field("left"), node);
  if (const SyntaxNode name = expression.field("name")) declare(expression.field("right"), {.name = name}, node);
}

void BodyReader::read_designated(SyntaxNode pair, NodeId node) {
  read_value(pair.field("value"), node);
  if (const SyntaxNode designator = pair.field("designator"); designator.kind() == "field_designator") {
    body_.accesses.push_back(
        {std::string(designator.first_child().text()), {Receiver::Kind::unknown}, line_of(pair), node, true});
  }
}

void BodyReader::assign(SyntaxNode place, NodeId node) {
  const std::optional<Target> target = target_of(place);
  if (!target) return;
  mark(node, line_of(place));
  if (target->local != no_index && !underlying(place) && !locals_[target->local].reference) {
    graph_[block_].events.push_back({target->local, node, true});
  } else {
    change(*target, node, true);
  }
}

/// The target keeps its old value too, since only a part of it may change.
void BodyReader::change(const Target& target, NodeId node, bool certainly) {
  const auto change_one = [&](const Target& one) {
    if (one.local == no_index) {
      body_.accesses.push_back({one.access.name, one.access.receiver, statement_line_, node, true});
      return;
    }
    const NodeId merged = add_hidden_node();
    depend(node, merged);
    graph_[block_].events.push_back({one.local, merged, false});
    graph_[block_].events.push_back({one.local, merged, true});
    if (const std::uint32_t position = locals_[one.local].parameter; position != no_index) {
      depend(node, body_.parameters[position].effect);
      body_.parameters[position].changed |= certainly;
    }
  };
  change_one(target);
  if (target.local == no_index) return;
  for (const Target& alias : locals_[target.local].aliases) change_one(alias);
}

void BodyReader::note_alias(VariableId local, SyntaxNode value) {
  if (local == no_index || !locals_[local].shared) return;
  const std::optional<Target> target = target_of(value);
  if (!target || target->local == local) return;
  std::vector<Target> added{*target};
  if (target->local != no_index) {
    const Local& other = locals_[target->local];
    if (!other.shared && !locals_[local].reference && value.text().find('&') == std::string_view::npos) return;
    added.insert(added.end(), other.aliases.begin(), other.aliases.end());
  }
  std::vector<Target>& aliases = locals_[local].aliases;
  for (const Target& alias : added) {
    const bool is_known = std::ranges::any_of(aliases, [&](const Target& known) {
      return known.local == alias.local && known.access.name == alias.access.name;
    });
    if (!is_known && aliases.size() < most_aliases) aliases.push_back(alias);
  }
}

std::optional<BodyReader::Target> BodyReader::target_of(SyntaxNode expression) const {
  const SyntaxNode root = root_of(expression);
  if (is_member_access(root)) {
    const std::string name(simple_name(root.field("field")));
    return Target{.access = {name, receiver_of(object_of(root)), text_.origin(root.last_line())}};
  }
  if (root.kind() == "qualified_identifier") {
    const Receiver scope{Receiver::Kind::type, std::string(qualifier_of(root))};
    return Target{.access = {std::string(simple_name(root)), scope, line_of(root)}};
  }
  if (root.kind() != "identifier" && root.kind() != "type_identifier") return std::nullopt;
  if (const VariableId local = find_local(root.text()); local != no_index) return Target{local};
  return Target{.access = {std::string(root.text()), {}, line_of(root)}};
}

Receiver BodyReader::receiver_of(SyntaxNode object) const {
  using Kind = Receiver::Kind;
  for (; object; object = underlying(object)) {
    const std::string_view kind = object.kind();
    if (kind == "this") return {Kind::self};
    if (kind == "super") return {Kind::base};
    if (is_one_of(kind, {"cast_expression", "object_creation_expression", "new_expression"})) {
      return {Kind::type, std::string(simple_name(object.field("type")))};
    }
    if (is_member_access(object)) return {Kind::variable, std::string(simple_name(object.field("field")))};
    if (kind == "method_invocation") return {Kind::result, std::string(object.field("name").text())};
    if (kind != "identifier") continue;
    const VariableId local = find_local(object.text());
    if (local == no_index) return {Kind::variable, std::string(object.text())};
    if (!locals_[local].type.empty()) return {Kind::type, std::string(locals_[local].type)};
  }
  return {Kind::unknown};
}

}  // namespace faultline::source
