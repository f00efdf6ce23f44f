// Builds a function's control-flow graph while walking its statements. `block_` is the block that control is in; a
// branch ends it with a decision and opens a block for each way out. A stack of the enclosing loops and switches gives
// `break` and `continue` their targets. Control and data dependences are computed from the finished graph.
#include <algorithm>
#include <utility>

#include "source/parsing/body_reader.hpp"
#include "source/words.hpp"

namespace faultline::source {

void BodyReader::read_statement(SyntaxNode statement) {
  using Read = void (BodyReader::*)(SyntaxNode);
  static const std::unordered_map<std::string_view, Read> readers{
      {"assert_statement", &BodyReader::read_assert},
      {"attributed_statement", &BodyReader::read_children},
      {"block", &BodyReader::read_block},
      {"break_statement", &BodyReader::read_break},
      {"case_statement", &BodyReader::read_case},
      {"class_declaration", &BodyReader::read_inner_class},
      {"class_specifier", &BodyReader::read_inner_class},
      {"co_return_statement", &BodyReader::read_return},
      {"compound_statement", &BodyReader::read_block},
      {"constructor_body", &BodyReader::read_block},
      {"continue_statement", &BodyReader::read_break},
      {"declaration", &BodyReader::read_declaration},
      {"do_statement", &BodyReader::read_do},
      {"else_clause", &BodyReader::read_children},
      {"enhanced_for_statement", &BodyReader::read_loop},
      {"ERROR", &BodyReader::read_children},
      {"field_initializer_list", &BodyReader::read_children},
      {"finally_clause", &BodyReader::read_children},
      {"for_range_loop", &BodyReader::read_loop},
      {"for_statement", &BodyReader::read_loop},
      {"function_definition", &BodyReader::read_children},
      {"goto_statement", &BodyReader::read_goto},
      {"if_statement", &BodyReader::read_if},
      {"init_statement", &BodyReader::read_children},
      {"labeled_statement", &BodyReader::read_labeled},
      {"local_variable_declaration", &BodyReader::read_declaration},
      {"preproc_elif", &BodyReader::read_conditional_text},
      {"preproc_elifdef", &BodyReader::read_conditional_text},
      {"preproc_else", &BodyReader::read_children},
      {"preproc_if", &BodyReader::read_conditional_text},
      {"preproc_ifdef", &BodyReader::read_conditional_text},
      {"record_declaration", &BodyReader::read_inner_class},
      {"resource", &BodyReader::read_declaration},
      {"resource_specification", &BodyReader::read_children},
      {"return_statement", &BodyReader::read_return},
      {"struct_specifier", &BodyReader::read_inner_class},
      {"switch_block", &BodyReader::read_block},
      {"switch_block_statement_group", &BodyReader::read_children},
      {"switch_expression", &BodyReader::read_switch},
      {"switch_label", &BodyReader::read_case},
      {"switch_rule", &BodyReader::read_switch_rule},
      {"switch_statement", &BodyReader::read_switch},
      {"synchronized_statement", &BodyReader::read_children},
      {"throw_statement", &BodyReader::read_return},
      {"try_statement", &BodyReader::read_try},
      {"try_with_resources_statement", &BodyReader::read_try},
      {"while_statement", &BodyReader::read_loop},
      {"yield_statement", &BodyReader::read_yield},
  };
  if (!descend(statement)) return;
  const SourceLine outer_line = std::exchange(statement_line_, line_of(statement));
  const auto reader = readers.find(statement.kind());
  (this->*(reader == readers.end() ? &BodyReader::read_simple : reader->second))(statement);
  statement_line_ = outer_line;
  --depth_;
}

void BodyReader::read_block(SyntaxNode block) {
  const std::size_t open_locals = in_scope_.size();
  read_children(block);
  close_scope(open_locals);
}

void BodyReader::read_children(SyntaxNode statement) {
  for (const SyntaxNode child : statement.children()) read_statement(child);
}

void BodyReader::read_simple(SyntaxNode statement) {
  if (statement.kind().starts_with("preproc_") || statement.text() == ";") return;
  const std::size_t calls = body_.calls.size();
  const NodeId node = add_node(statement);
  read_value(statement, node);
  may_throw(node, calls);
}

void BodyReader::read_declaration(SyntaxNode declaration) {
  if (has_storage(declaration, "extern")) return;
  const SyntaxNode type = declaration.field("type");
  if (type.field("body")) read_inner_class(type);
  const bool is_resource = declaration.kind() == "resource";
  for (const SyntaxNode syntax : is_resource ? std::vector{declaration} : declaration.fields("declarator")) {
    const Declarator declarator = read_declarator(syntax);
    if (declarator.parameters && language_ == Language::c) continue;
    const std::size_t calls = body_.calls.size();
    const bool sets_value = declarator.value || (language_ == Language::cpp && !is_scalar_type(type)) ||
                            declarator.parameters || syntax.kind() == "array_declarator";
    const NodeId node = sets_value ? add_node(syntax) : no_index;
    if (sets_value) initialize(type, declarator, node);
    if (!has_storage(declaration, "static")) {
      note_alias(declare(type, declarator, node), declarator.value);
    } else if (sets_value) {
      // It keeps its value between calls, as a global does.
      body_.accesses.push_back({std::string(declarator.name.text()), {}, line_of(syntax), node, true});
    }
    may_throw(node, calls);
  }
}

NodeId BodyReader::read_condition(SyntaxNode condition, SyntaxNode statement) {
  if (condition.kind() == "condition_clause") {
    read_statement(condition.field("initializer"));
    condition = condition.field("value");
  }
  const NodeId node = add_node(condition ? condition : statement);
  if (condition.kind() == "declaration") {
    read_value(condition.field("value"), node);
    declare(condition.field("type"), read_declarator(condition.field("declarator")), node);
  } else {
    read_value(condition, node);
  }
  return node;
}

void BodyReader::read_if(SyntaxNode statement) {
  const BlockId after = add_block();
  // A loop, so that a long chain of `else if` does not count as nesting.
  while (statement.kind() == "if_statement") {
    statement_line_ = line_of(statement);
    const BlockId head = decide(read_condition(statement.field("condition"), statement));
    block_ = branch_from(head);
    read_statement(statement.field("consequence"));
    go_to(after);
    block_ = branch_from(head);
    statement = statement.field("alternative");
    if (statement.kind() == "else_clause") statement = statement.first_child();
  }
  read_statement(statement);
  go_to(after);
}

void BodyReader::read_conditional_text(SyntaxNode directive) {
  const SyntaxNode condition = directive.first_child();
  const SyntaxNode alternative = directive.field("alternative");
  const BlockId after = add_block();
  const BlockId head = decide(read_condition(condition, directive));
  block_ = branch_from(head);
  for (const SyntaxNode child : directive.children()) {
    if (child != condition && child != alternative) read_statement(child);
  }
  go_to(after);
  block_ = branch_from(head);
  read_statement(alternative);
  go_to(after);
}

void BodyReader::read_loop(SyntaxNode statement) {
  const std::size_t open_locals = in_scope_.size();
  const std::string_view label = std::exchange(pending_label_, {});
  for (const SyntaxNode start : statement.fields(language_ == Language::java ? "init" : "initializer")) {
    read_statement(start);
  }
  const BlockId top = add_block();
  go_to(top);
  const SyntaxNode range = statement.field(language_ == Language::java ? "value" : "right");
  const NodeId condition = read_condition(range ? range : statement.field("condition"), statement);
  if (range) {
    const SyntaxNode element = statement.field(language_ == Language::java ? "name" : "declarator");
    note_alias(declare(statement.field("type"), read_declarator(element), condition), range);
  }
  const BlockId head = decide(condition);
  const Enclosing loop{.label = label, .after = add_block(), .next_round = add_block()};
  graph_[head].successors.push_back(loop.after);

  block_ = branch_from(head);
  enclosing_.push_back(loop);
  read_statement(statement.field("body"));
  enclosing_.pop_back();
  go_to(loop.next_round);
  for (const SyntaxNode update : statement.fields("update")) read_statement(update);
  go_to(top);
  block_ = loop.after;
  close_scope(open_locals);
}

void BodyReader::read_do(SyntaxNode statement) {
  const BlockId top = add_block();
  const Enclosing loop{.label = std::exchange(pending_label_, {}), .after = add_block(), .next_round = add_block()};
  go_to(top);
  enclosing_.push_back(loop);
  read_statement(statement.field("body"));
  enclosing_.pop_back();
  go_to(loop.next_round);
  // Macros wrap their statements in `do ... while (0)`, which is no loop.
  if (const SyntaxNode condition = statement.field("condition"); condition && condition.text() != "(0)") {
    statement_line_ = line_of(condition);
    const BlockId head = decide(read_condition(condition, statement));
    graph_[head].successors.push_back(top);
  }
  go_to(loop.after);
}

void BodyReader::read_switch_into(SyntaxNode statement, NodeId value) {
  const BlockId head = decide(read_condition(statement.field("condition"), statement));
  const BlockId after = add_block();
  enclosing_.push_back({.after = after, .switch_head = head, .value = value});
  block_ = add_block();
  read_statement(statement.field("body"));
  if (!enclosing_.back().has_default) graph_[head].successors.push_back(after);
  enclosing_.pop_back();
  go_to(after);
}

void BodyReader::read_case(SyntaxNode label) {
  const bool is_java = language_ == Language::java;
  const SyntaxNode value = is_java ? label.first_child() : label.field("value");
  if (Enclosing* choice = innermost_switch()) {
    choice->has_default |= !value;
    const BlockId head = choice->switch_head;
    go_to(branch_from(head));
    if (value) read_value(is_java ? label : value, graph_[head].decision);
  }
  if (is_java) return;
  for (const SyntaxNode child : label.children()) {
    if (child != value) read_statement(child);
  }
}

void BodyReader::read_switch_rule(SyntaxNode rule) {
  const SyntaxNode action = rule.last_child();
  read_statement(rule.first_child());
  if (action.kind() != "expression_statement") read_statement(action);
  read_yield(action.kind() == "expression_statement" ? action : rule);
}

void BodyReader::read_yield(SyntaxNode statement) {
  const NodeId value = add_node(statement);
  if (statement.kind() != "switch_rule") read_operands(statement, value);
  if (const Enclosing* choice = innermost_switch()) {
    if (choice->value != no_index) depend(value, choice->value);
    jump(statement, choice->after);
  }
}

void BodyReader::read_labeled(SyntaxNode statement) {
  const std::string_view label = statement.first_child().text();
  const SyntaxNode inner = statement.last_child();
  if (language_ != Language::java) {
    go_to(labelled_block(label));
    read_statement(inner);
    return;
  }
  const BlockId after = add_block();
  enclosing_.push_back({.label = label, .after = after, .only_by_label = true});
  if (is_one_of(inner.kind(), {"for_statement", "enhanced_for_statement", "while_statement", "do_statement"})) {
    pending_label_ = label;
  }
  read_statement(inner);
  enclosing_.pop_back();
  go_to(after);
}

void BodyReader::read_break(SyntaxNode statement) {
  const bool continues = statement.kind() == "continue_statement";
  const std::string_view label = statement.first_child().text();
  const auto target_in = [continues](const Enclosing& outer) { return continues ? outer.next_round : outer.after; };
  const auto left = std::find_if(enclosing_.rbegin(), enclosing_.rend(), [&](const Enclosing& outer) {
    return target_in(outer) != no_index && (label.empty() ? !outer.only_by_label : label == outer.label);
  });
  if (left != enclosing_.rend()) jump(statement, target_in(*left));
}

void BodyReader::read_goto(SyntaxNode statement) { jump(statement, labelled_block(statement.field("label").text())); }

void BodyReader::read_return(SyntaxNode statement) {
  if (statement.first_child()) {
    const std::size_t calls = body_.calls.size();
    const NodeId value = add_node(statement);
    read_operands(statement, value);
    depend(value, exit_.value);
    may_throw(value, calls);
  }
  jump(statement, statement.kind() == "throw_statement" && !handlers_.empty() ? handlers_.back() : exit_.block);
}

void BodyReader::read_assert(SyntaxNode statement) {
  const NodeId node = add_node(statement);
  read_operands(statement, node);
  add_mention("assert", {}, line_of(statement), node);
}

void BodyReader::read_try(SyntaxNode statement) {
  const std::size_t open_locals = in_scope_.size();
  const BlockId handler = add_block();
  const BlockId after = add_block();
  graph_[decide(add_node(statement))].successors.push_back(handler);
  block_ = branch_from(block_);
  handlers_.push_back(handler);
  read_statement(statement.field("resources"));
  read_statement(statement.field("body"));
  handlers_.pop_back();
  go_to(after);

  block_ = handler;
  const NodeId thrown = add_node(statement);
  decide(thrown);
  for (const SyntaxNode clause : statement.children()) {
    if (clause.kind() != "catch_clause") continue;
    block_ = branch_from(handler);
    statement_line_ = line_of(clause);
    const SyntaxNode parameter =
        language_ == Language::java ? clause.first_child() : clause.field("parameters").first_child();
    declare_parameter(parameter, add_node(clause), no_index);
    read_statement(clause.field("body"));
    go_to(after);
    close_scope(open_locals);
  }
  if (graph_[handler].successors.empty()) graph_[handler].successors.push_back(after);
  block_ = after;
  close_scope(open_locals);
  read_statement(statement.child_of_kind("finally_clause"));
}

void BodyReader::read_inner_class(SyntaxNode declaration) { inner_classes_.push_back({declaration, {}}); }

void BodyReader::jump(SyntaxNode statement, BlockId target) {
  const BlockId from = decide(add_node(statement));
  block_ = add_block();
  graph_[from].successors.push_back(target);
  graph_[from].skipped = block_;
}

void BodyReader::may_throw(NodeId node, std::size_t calls_before) {
  if (handlers_.empty() || body_.calls.size() == calls_before) return;
  graph_[decide(node)].successors.push_back(handlers_.back());
  block_ = branch_from(block_);
}

BlockId BodyReader::labelled_block(std::string_view label) {
  const auto [entry, is_new] = labels_.try_emplace(label);
  if (is_new) entry->second = add_block();
  return entry->second;
}

BodyReader::Enclosing* BodyReader::innermost_switch() {
  const auto found = std::find_if(enclosing_.rbegin(), enclosing_.rend(),
                                  [](const Enclosing& outer) { return outer.switch_head != no_index; });
  return found == enclosing_.rend() ? nullptr : &*found;
}

}  // namespace faultline::source
