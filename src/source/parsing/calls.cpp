// Records the calls in a function. The callee is not known until the whole product is linked, so each call gets a node
// for each argument's value, and one for what the callee may leave in that argument. Linking connects those that apply.
#include <utility>

#include "source/parsing/body_reader.hpp"
#include "source/words.hpp"

namespace faultline::source {

void BodyReader::read_call(SyntaxNode expression, NodeId node) {
  const SyntaxNode arguments = expression.field("arguments");
  SyntaxNode callee = expression.field(language_ == Language::java ? "name" : "function");
  SyntaxNode object = expression.field("object");
  Call call;
  if (callee.kind() == "field_expression") {
    object = callee.field("argument");
    // In C this is a pointer to a function, and in C++ it may be.
    read_name(callee, node);
    callee = callee.field("field");
  } else if (callee.kind() == "qualified_identifier") {
    call.receiver = {Receiver::Kind::type, std::string(qualifier_of(callee))};
  } else if (language_ != Language::java &&
             (!is_one_of(callee.kind(), {"identifier", "template_function", "primitive_type"}) ||
              find_local(callee.text()) != no_index)) {
    add_call({.kind = Call::Kind::indirect}, callee, callee, arguments, node);
    return;
  }
  if (object) call.receiver = receiver_of(object);
  call.name = simple_name(callee);
  if (is_one_of(call.name, {"make_unique", "make_shared"})) {
    SyntaxNode instance = callee;
    while (instance.kind() == "qualified_identifier") instance = instance.field("name");
    call = {Call::Kind::construction, std::string(simple_name(instance.field("arguments").first_child()))};
  }
  add_call(std::move(call), callee ? callee : expression, object, arguments, node);
}

void BodyReader::read_new(SyntaxNode expression, NodeId node) {
  const std::string_view type = simple_name(expression.field("type"));
  const SyntaxNode arguments =
      expression.field(expression.kind() == "compound_literal_expression" ? "value" : "arguments");
  read_value(expression.field("declarator"), node);
  add_call({Call::Kind::construction, std::string(type)}, expression, {}, arguments, node);
  if (const SyntaxNode class_body = expression.child_of_kind("class_body")) {
    inner_classes_.push_back({class_body, type});
    share_locals_with(class_body, node);
    // The library that receives the object may call its methods.
    for (const SyntaxNode member : class_body.children()) {
      if (member.kind() != "method_declaration") continue;
      add_mention(std::string(member.field("name").text()), {Receiver::Kind::type, std::string(type)},
                  line_of(expression), node);
    }
  }
}

/// `this(...)` or `super(...)`.
void BodyReader::read_delegation(SyntaxNode invocation, NodeId node) {
  add_call({Call::Kind::construction, body_.function.owner, receiver_of(invocation.field("constructor"))}, invocation,
           {}, invocation.field("arguments"), node);
}

/// `: name(...)` sets a field, or else constructs a base.
void BodyReader::read_member_initializer(SyntaxNode initializer, NodeId node) {
  const std::string name(simple_name(initializer.first_child()));
  add_call({Call::Kind::construction, name}, initializer, {}, initializer.last_child(), node);
  body_.accesses.push_back({name, {Receiver::Kind::self}, line_of(initializer), node, true});
}

void BodyReader::read_method_reference(SyntaxNode reference, NodeId node) {
  const SyntaxNode object = reference.first_child();
  read_value(object, node);
  const std::string_view name = reference.text().ends_with("new") ? simple_name(object) : reference.last_child().text();
  add_mention(std::string(name), receiver_of(object), line_of(reference), node);
}

void BodyReader::read_overloaded_operator(SyntaxNode expression, SyntaxNode operand, std::string_view symbol,
                                          NodeId node) {
  if (language_ != Language::cpp || operand.kind().ends_with("_literal")) return;
  if (const VariableId local = find_local(operand.text()); local != no_index && !locals_[local].shared) return;
  add_mention("operator" + std::string(symbol), {Receiver::Kind::unknown}, line_of(expression), node);
}

void BodyReader::initialize(SyntaxNode type, const Declarator& declarator, NodeId node) {
  const bool lists_arguments = is_one_of(declarator.value.kind(), {"argument_list", "initializer_list"});
  const bool constructs = language_ == Language::cpp && !declarator.indirect && !is_scalar_type(type);
  if (declarator.value.kind() == "argument_list" || declarator.parameters ||
      (constructs && (lists_arguments || !declarator.value))) {
    // Inside a function, the grammar takes `Type name(a, b);` for the declaration of a function.
    add_call({Call::Kind::construction, type ? std::string(simple_name(type)) : body_.type}, declarator.name, {},
             declarator.parameters ? declarator.parameters : declarator.value, node);
  } else {
    read_value(declarator.value, node);
  }
}

void BodyReader::add_call(Call call, SyntaxNode name, SyntaxNode object, SyntaxNode arguments, NodeId node) {
  const std::vector<SyntaxNode> expressions = arguments.children();
  if (object) call.object = read_argument(object, node);
  for (const SyntaxNode expression : expressions) call.arguments.push_back(read_argument(expression, node));
  call.line = line_of(name);
  call.site = add_node(name);
  call.result = node;
  depend(call.site, node);
  // The object decides which method runs.
  if (object) depend(call.object.value, call.site);

  const auto expose = [this](SyntaxNode expression, Argument& argument) {
    const std::optional<Target> target = target_of(expression);
    if (!target) return;
    argument.effect = add_hidden_node();
    argument.shared = target->local == no_index || locals_[target->local].shared || expression.text().starts_with('&');
    if (target->local != no_index) argument.parameter = locals_[target->local].parameter;
    change(*target, argument.effect, false);
  };
  if (object && call.kind != Call::Kind::indirect) expose(object, call.object);
  for (std::size_t at = 0; at < expressions.size(); ++at) expose(expressions[at], call.arguments[at]);
  body_.calls.push_back(std::move(call));
}

void BodyReader::add_mention(std::string name, Receiver receiver, SourceLine line, NodeId node) {
  body_.calls.push_back({Call::Kind::mention, std::move(name), std::move(receiver), line, node, node});
}

Argument BodyReader::read_argument(SyntaxNode expression, NodeId user) {
  const NodeId value = add_node(expression);
  expression.kind() == "parameter_declaration" ? read_name(expression.field("type"), value)
                                               : read_value(expression, value);
  // Any result may depend on any argument; this stands in for the summary edges of a system dependence graph.
  depend(value, user);
  return {value};
}

/// The methods of an anonymous class are functions of their own, to which captured variables look like globals.
void BodyReader::share_locals_with(SyntaxNode class_body, NodeId node) {
  for (const std::string_view name : identifiers_in(class_body.text())) {
    const VariableId local = find_local(name);
    if (local == no_index) continue;
    graph_[block_].events.push_back({local, node, false});
    body_.accesses.push_back({std::string(name), {}, statement_line_, node, true});
  }
}

}  // namespace faultline::source
