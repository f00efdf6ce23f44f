// Finds the classes, functions and variables in a file's syntax tree, and hands the code of each to a BodyReader. It
// also looks inside the parts that did not parse, because an unknown macro mostly spoils one declaration and leaves its
// neighbours whole.
#include "source/parsing/unit_reader.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <deque>

#include "source/parsing/body_reader.hpp"
#include "source/words.hpp"
#include "support/wording.hpp"

namespace faultline::source {
namespace {

std::string tokens_of(SyntaxNode syntax) {
  std::string tokens;
  syntax.walk([&tokens](SyntaxNode node) {
    if (!node.is_token()) return true;
    if (!node.is_comment()) tokens.append(trim(node.text())).push_back(' ');
    return false;
  });
  return tokens;
}

std::string unquoted(std::string_view literal) {
  std::string text;
  for (std::size_t at = literal.find('"') + 1; at + 1 < literal.size(); ++at) {
    text += literal[at] == '\\' ? literal[++at] : literal[at];
  }
  return text;
}

/// Where declarations stand.
struct EnclosingScope {
  std::string owner;
  std::string scope;
  bool file_local = false;
};

class UnitReader {
 public:
  UnitReader(Language language, const MappedText& text)
      : text_(text), unit_{language, text.files, language == Language::java || !text.origins.empty()} {}

  Unit read(SyntaxNode root) {
    const SyntaxNode package = root.child_of_kind("package_declaration");
    open_.emplace_back(root, EnclosingScope{.scope = package ? std::string(package.last_child().text()) : ""});
    for (; !open_.empty(); open_.pop_front()) {
      const auto& [list, around] = open_.front();
      const std::vector<SyntaxNode> members = list.children();
      for (std::size_t at = 0; at < members.size(); ++at) {
        if (at > 0 && members[at].kind() == "compound_statement") read_named_test(members[at - 1], members[at], around);
        read_member(members[at], around);
      }
    }
    return std::move(unit_);
  }

  [[nodiscard]] SyntaxNode too_deep() const { return too_deep_; }

 private:
  void read_member(SyntaxNode member, const EnclosingScope& around) {
    const std::string_view kind = member.kind();
    if (is_one_of(kind, {"function_definition", "method_declaration", "constructor_declaration",
                         "compact_constructor_declaration"})) {
      read_function(member, around);
    } else if (is_one_of(kind, {"declaration", "field_declaration", "constant_declaration"})) {
      read_variables(member, around);
    } else if (is_one_of(kind, {"enumerator", "enum_constant"})) {
      read_constant(member, around);
    } else if (is_one_of(kind, {"type_definition", "alias_declaration"})) {
      read_alias(member, around);
    } else if (is_one_of(kind, {"preproc_def", "preproc_function_def"})) {
      const auto macro = member.field("parameters") ? Function::Kind::macro : Function::Kind::initializer;
      add(start_body(macro, member, member.field("name"), {}), {},
          [&](BodyReader& reader) { reader.read_macro(member); });
    } else if (is_one_of(kind, {"static_initializer", "block"})) {
      Body body = start_body(Function::Kind::initializer, member, {}, around);
      add(std::move(body), around,
          [&](BodyReader& reader) { reader.read_statement(kind == "block" ? member : member.first_child()); });
    } else if (kind == "namespace_definition") {
      const std::string_view name = member.field("name").text();
      open_.emplace_back(member.field("body"),
                         EnclosingScope{"", nested(around, name), around.file_local || name.empty()});
    } else if (kind.starts_with("preproc_") ||
               is_one_of(kind, {"ERROR", "linkage_specification", "declaration_list", "template_declaration",
                                "friend_declaration", "enum_body_declarations"})) {
      open_.emplace_back(member, around);
    } else if (kind.ends_with("_specifier") || kind.ends_with("_declaration")) {
      read_class(member, simple_name(member.field("name")), around);
    }
  }

  [[nodiscard]] std::string nested(const EnclosingScope& around, std::string_view name) const {
    if (around.scope.empty() || name.empty()) return around.scope + std::string(name);
    const char* java_separator = around.owner.empty() ? "." : "$";
    return around.scope + (unit_.language == Language::java ? java_separator : "::") + std::string(name);
  }

  void open_class(Class found, SyntaxNode members, const EnclosingScope& around) {
    found.scope = nested(around, found.name);
    open_.emplace_back(members, EnclosingScope{found.name, found.scope, around.file_local});
    unit_.classes.push_back(std::move(found));
  }

  void read_class(SyntaxNode declaration, std::string_view name, const EnclosingScope& around) {
    const SyntaxNode members = declaration.field("body");
    if (!members) return;
    if (declaration.kind() == "enum_specifier") {
      open_.emplace_back(members, EnclosingScope{.scope = around.scope});
      return;
    }
    Class found{name.empty() ? anonymous_name(members) : std::string(name), around.owner};
    for (const SyntaxNode clause : declaration.children()) {
      if (!is_one_of(clause.kind(), {"superclass", "super_interfaces", "extends_interfaces", "base_class_clause"}))
        continue;
      const SyntaxNode list = clause.child_of_kind("type_list");
      for (const SyntaxNode base : (list ? list : clause).children()) {
        if (base.kind() != "access_specifier") found.bases.emplace_back(simple_name(base));
      }
    }
    for (const std::string_view word : identifiers_in(declaration.child_of_kind("modifiers").text())) {
      found.modifiers.emplace_back(word);
    }
    if (declaration.kind() == "interface_declaration") found.modifiers.emplace_back("interface");
    open_class(std::move(found), members, around);
  }

  static std::string anonymous_name(SyntaxNode members) {
    return fmt::format("{:x}", XXH3_64bits(members.text().data(), members.text().size()));
  }

  void read_alias(SyntaxNode alias, const EnclosingScope& around) {
    const SyntaxNode type = alias.field("type");
    std::string_view target = simple_name(type);
    for (const SyntaxNode declarator :
         alias.field("name") ? std::vector{alias.field("name")} : alias.fields("declarator")) {
      const std::string_view name = read_declarator(declarator).name.text();
      if (target.empty()) target = name;
      if (name != target) unit_.aliases.push_back({std::string(name), std::string(target)});
    }
    read_class(type, target, around);
  }

  void read_variables(SyntaxNode declaration, const EnclosingScope& around) {
    const SyntaxNode type = declaration.field("type");
    read_class(type, simple_name(type), around);
    for (const SyntaxNode syntax : declaration.fields("declarator")) {
      Declarator declarator = read_declarator(syntax);
      if (declarator.parameters || !declarator.name || (has_storage(declaration, "extern") && !declarator.value))
        continue;
      if (!declarator.value) declarator.value = declaration.field("default_value");
      Body body = start_body(Function::Kind::initializer, declaration, declarator.name, around);
      body.type = simple_name(type);
      add(std::move(body), around, [&](BodyReader& reader) { reader.read_initializer(type, declarator); });
    }
  }

  void read_constant(SyntaxNode constant, const EnclosingScope& around) {
    const bool is_java = unit_.language == Language::java;
    const Declarator declarator{
        .name = constant.field("name"), .value = constant.field(is_java ? "arguments" : "value"), .indirect = true};
    Body body = start_body(Function::Kind::initializer, constant, declarator.name, around);
    body.type = around.owner;
    if (const SyntaxNode members = constant.field("body")) {
      open_class({anonymous_name(members), around.owner, {around.owner}}, members, around);
    }
    add(std::move(body), around, [&](BodyReader& reader) { reader.read_initializer({}, declarator); });
  }

  void read_function(SyntaxNode definition, const EnclosingScope& around) {
    const SyntaxNode code = definition.field("body");
    const Declarator declarator =
        unit_.language == Language::java
            ? Declarator{.name = definition.field("name"), .parameters = definition.field("parameters")}
            : read_declarator(definition.field("declarator"));
    if (!declarator.name || (!code && unit_.language != Language::java)) return;
    Body body = start_body(Function::Kind::function, definition, declarator.name, around);
    body.type = simple_name(definition.field("type"));
    Function& function = body.function;
    if (function.name == function.owner) function.kind = Function::Kind::constructor;
    body.variadic =
        function.kind == Function::Kind::constructor && declarator.name.text().find('~') != std::string_view::npos;
    const std::vector<SyntaxNode> parameters = declarator.parameters.children();
    // `TEST(Suite, Name) {` looks like a function without a type.
    const bool is_test = unit_.language != Language::java && !definition.field("type") && !parameters.empty() &&
                         lower_case(function.name).find("test") != std::string::npos && function.owner.empty();
    if (is_test) name_test(function, parameters, parameters.size() > 1 ? 1 : 0);
    add(std::move(body), around, [&](BodyReader& reader) {
      if (!is_test) reader.read_parameters(declarator.parameters);
      reader.read_statement(definition.child_of_kind("field_initializer_list"));
      reader.read_statement(code);
    });
  }

  /// `TEST_CASE("name") {` looks like a call and a block.
  void read_named_test(SyntaxNode head, SyntaxNode code, const EnclosingScope& around) {
    const SyntaxNode call = head.kind() == "call_expression" ? head : head.first_child();
    const std::vector<SyntaxNode> arguments = call.field("arguments").children();
    const auto title = std::ranges::find(arguments, "string_literal", &SyntaxNode::kind);
    if (call.field("function").text().ends_with("TEST_SUITE")) {
      open_.emplace_back(code, around);
    } else if (title != arguments.end()) {
      Body body = start_body(Function::Kind::test_macro, code, call.field("function"), around);
      body.first = body.named;
      name_test(body.function, arguments, title - arguments.begin());
      add(std::move(body), around, [&](BodyReader& reader) { reader.read_statement(code); });
    }
  }

  static void name_test(Function& function, const std::vector<SyntaxNode>& arguments, std::size_t title) {
    function.kind = Function::Kind::test_macro;
    function.annotations = {function.name};
    const std::string_view name = arguments[title].text();
    function.name = name.ends_with('"') ? unquoted(name) : std::string(name);
    function.scope = function.owner = title > 0 ? arguments.front().text() : "";
  }

  [[nodiscard]] Body start_body(Function::Kind kind, SyntaxNode whole, SyntaxNode name,
                                const EnclosingScope& around) const {
    Body body{.function = {kind, std::string(simple_name(name)), around.owner, around.scope}};
    Function& function = body.function;
    if (name.kind() == "operator_name" || function.name.starts_with("operator ")) std::erase(function.name, ' ');
    if (const std::string_view qualifier = qualifier_of(name); !qualifier.empty()) {
      function.owner = qualifier;
      function.scope = nested(around, qualifier);
    }
    for (const SyntaxNode modifier : whole.child_of_kind("modifiers").children()) {
      function.annotations.emplace_back(simple_name(modifier));
    }
    function.tokens = tokens_of(whole);
    function.fingerprint = XXH3_64bits(function.tokens.data(), function.tokens.size());
    body.first = text_.origin(whole.line());
    body.named = name ? text_.origin(name.line()) : body.first;
    body.last = text_.origin(whole.last_line() - (whole.text().ends_with('\n') ? 1 : 0));
    body.file_local = function.owner.empty() && (around.file_local || has_storage(whole, "static"));
    return body;
  }

  template <typename Read>
  void add(Body body, const EnclosingScope& around, Read read_code) {
    BodyReader reader(unit_.language, text_, body);
    read_code(reader);
    reader.finish();
    if (reader.too_deep()) too_deep_ = reader.too_deep();
    for (const auto& [syntax, base] : reader.inner_classes()) {
      if (base.empty()) {
        read_class(syntax, simple_name(syntax.field("name")), around);
      } else {
        open_class({anonymous_name(syntax), around.owner, {std::string(base)}}, syntax, around);
      }
    }
    unit_.bodies.push_back(std::move(body));
  }

  const MappedText& text_;
  Unit unit_;
  std::deque<std::pair<SyntaxNode, EnclosingScope>> open_;  ///< lists of declarations still to read
  SyntaxNode too_deep_;
};

/// The grammars miss a semicolon in `SECTION("name") {` and a type in the default argument `= {}`. Nothing is lost.
bool is_harmless(SyntaxNode error, std::string_view text) {
  const std::size_t next = text.find_first_not_of(" \t\r\n", error.end());
  return is_one_of(error.kind(), {";", "type_identifier"}) && next != std::string_view::npos && text[next] == '{';
}

}  // namespace

Unit read_unit(Language language, const MappedText& text, std::vector<SyntaxProblem>& problems) {
  const SyntaxTree tree(language, text.text);
  UnitReader reader(language, text);
  Unit unit = reader.read(tree.root());

  std::vector<SyntaxNode> errors = tree.root().errors();
  std::erase_if(errors, [&](SyntaxNode error) { return language != Language::java && is_harmless(error, text.text); });
  if (!errors.empty()) {
    const std::string others = errors.size() > 1 ? " and " + counted(errors.size() - 1, "other place") : "";
    problems.push_back({text.origin(errors.front().line()), "cannot parse this line" + others});
  }
  if (reader.too_deep()) {
    problems.push_back(
        {text.origin(reader.too_deep().line()), fmt::format("code is nested more than {} deep", deepest_nesting)});
  }
  return unit;
}

}  // namespace faultline::source
