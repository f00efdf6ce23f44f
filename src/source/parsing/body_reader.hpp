#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "source/parsing/declarator.hpp"
#include "source/parsing/flow_graph.hpp"
#include "source/parsing/syntax_tree.hpp"
#include "source/parsing/unit.hpp"

namespace faultline::source {

/// Code nested more deeply is left out with a warning, since reading it takes stack.
inline constexpr std::size_t deepest_nesting = 1000;

/// Turns the syntax of one function into its nodes, calls, accesses and dependences. The grammars of C, C++ and Java
/// are so alike that one reader serves them all. statements.cpp builds the flow graph, expressions.cpp follows
/// values, and calls.cpp records calls.
class BodyReader {
 public:
  /// A class declared inside the function, for the caller to read.
  struct InnerClass {
    SyntaxNode syntax;      ///< a declaration, or the body of an anonymous class
    std::string_view base;  ///< of an anonymous class
  };

  BodyReader(Language language, const MappedText& text, Body& body);

  void read_parameters(SyntaxNode list);
  void read_statement(SyntaxNode statement);
  /// The declaration of a field or a global.
  void read_initializer(SyntaxNode type, const Declarator& declarator);
  /// The unparsed replacement text of a macro, whose value goes to the result or, if it has no parameters, its name.
  void read_macro(SyntaxNode definition);
  void finish();

  [[nodiscard]] const std::vector<InnerClass>& inner_classes() const { return inner_classes_; }
  /// Some code that was nested too deeply to read, or null.
  [[nodiscard]] SyntaxNode too_deep() const { return too_deep_; }

 private:
  /// What an assignment or a call can change: a local variable, or else a field or global.
  struct Target {
    VariableId local = no_index;
    Access access;
  };

  struct Local {
    std::string_view name;
    std::string_view type;
    bool shared = false;
    bool reference = false;
    std::uint32_t parameter = no_index;
    VariableId hides = no_index;
    std::vector<Target> aliases;  ///< what it was set to point at
  };

  /// A statement that `break` or `continue` may leave.
  struct Enclosing {
    std::string_view label;
    BlockId after = no_index;
    BlockId next_round = no_index;
    BlockId switch_head = no_index;
    bool has_default = false;
    bool only_by_label = false;
    NodeId value = no_index;  ///< of a switch expression
  };

  struct Exit {
    BlockId block;
    NodeId value;
  };

  // body_reader.cpp
  BlockId add_block();
  BlockId branch_from(BlockId block);
  void go_to(BlockId block);
  BlockId decide(NodeId decision);
  NodeId add_node(SyntaxNode syntax);
  NodeId add_hidden_node() { return body_.node_count++; }
  void mark(NodeId node, SourceLine line);
  [[nodiscard]] SourceLine line_of(SyntaxNode syntax) const { return text_.origin(syntax.line()); }
  void depend(NodeId from, NodeId to) { body_.dependences.push_back({from, to}); }
  VariableId declare(Local local, NodeId value);
  VariableId declare(SyntaxNode type, const Declarator& declarator, NodeId value);
  void declare_parameter(SyntaxNode parameter, NodeId value, std::uint32_t position);
  [[nodiscard]] VariableId find_local(std::string_view name) const;
  void close_scope(std::size_t open_locals);
  bool descend(SyntaxNode syntax);

  // statements.cpp
  void read_block(SyntaxNode block);
  void read_children(SyntaxNode statement);
  void read_simple(SyntaxNode statement);
  void read_declaration(SyntaxNode declaration);
  NodeId read_condition(SyntaxNode condition, SyntaxNode statement);
  void read_if(SyntaxNode statement);
  void read_conditional_text(SyntaxNode directive);
  void read_loop(SyntaxNode statement);
  void read_do(SyntaxNode statement);
  void read_switch(SyntaxNode statement) { read_switch_into(statement, no_index); }
  void read_switch_into(SyntaxNode statement, NodeId value);
  void read_case(SyntaxNode label);
  void read_switch_rule(SyntaxNode rule);
  void read_labeled(SyntaxNode statement);
  void read_break(SyntaxNode statement);
  void read_yield(SyntaxNode statement);
  void read_goto(SyntaxNode statement);
  void read_return(SyntaxNode statement);
  void read_assert(SyntaxNode statement);
  void read_try(SyntaxNode statement);
  void read_inner_class(SyntaxNode declaration);
  void jump(SyntaxNode statement, BlockId target);
  void may_throw(NodeId node, std::size_t calls_before);
  BlockId labelled_block(std::string_view label);
  Enclosing* innermost_switch();

  // expressions.cpp
  void read_value(SyntaxNode expression, NodeId node);
  void read_operands(SyntaxNode expression, NodeId node);
  void read_name(SyntaxNode name, NodeId node);
  void read_member(SyntaxNode member, NodeId node);
  void read_assignment(SyntaxNode assignment, NodeId node);
  void read_update(SyntaxNode update, NodeId node);
  void read_binary(SyntaxNode expression, NodeId node);
  void read_choice(SyntaxNode expression, NodeId node);
  void read_lambda(SyntaxNode lambda, NodeId node);
  void read_instanceof(SyntaxNode expression, NodeId node);
  void read_designated(SyntaxNode pair, NodeId node);
  void read_cast(SyntaxNode cast, NodeId node) { read_value(cast.field("value"), node); }
  void assign(SyntaxNode place, NodeId node);
  void change(const Target& target, NodeId node, bool certainly);
  void note_alias(VariableId local, SyntaxNode value);
  [[nodiscard]] std::optional<Target> target_of(SyntaxNode expression) const;
  [[nodiscard]] Receiver receiver_of(SyntaxNode object) const;

  // calls.cpp
  void read_call(SyntaxNode expression, NodeId node);
  void read_new(SyntaxNode expression, NodeId node);
  void read_delegation(SyntaxNode invocation, NodeId node);
  void read_member_initializer(SyntaxNode initializer, NodeId node);
  void read_method_reference(SyntaxNode reference, NodeId node);
  void read_overloaded_operator(SyntaxNode expression, SyntaxNode operand, std::string_view symbol, NodeId node);
  void initialize(SyntaxNode type, const Declarator& declarator, NodeId node);
  void add_call(Call call, SyntaxNode name, SyntaxNode object, SyntaxNode arguments, NodeId node);
  void add_mention(std::string name, Receiver receiver, SourceLine line, NodeId node);
  Argument read_argument(SyntaxNode expression, NodeId user);
  void share_locals_with(SyntaxNode class_body, NodeId node);

  Language language_;
  const MappedText& text_;
  Body& body_;
  FlowGraph graph_;
  BlockId block_ = entry_block;
  SourceLine statement_line_;
  std::vector<Local> locals_;
  std::vector<VariableId> in_scope_;
  std::unordered_map<std::string_view, VariableId> visible_;
  std::vector<Enclosing> enclosing_;
  std::string_view pending_label_;
  std::unordered_map<std::string_view, BlockId> labels_;
  std::vector<BlockId> handlers_;
  Exit exit_{exit_block, Body::result};
  std::size_t depth_ = 0;
  SyntaxNode too_deep_;
  std::vector<InnerClass> inner_classes_;
};

}  // namespace faultline::source
