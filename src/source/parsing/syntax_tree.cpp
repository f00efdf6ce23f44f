#include "source/parsing/syntax_tree.hpp"

#include <cstdint>

#include "support/error.hpp"

extern "C" {
const TSLanguage* tree_sitter_c();
const TSLanguage* tree_sitter_cpp();
const TSLanguage* tree_sitter_java();
}

namespace faultline::source {
namespace {

const TSLanguage* grammar_of(Language language) {
  if (language == Language::java) return tree_sitter_java();
  return language == Language::c ? tree_sitter_c() : tree_sitter_cpp();
}

TSTree* parse_tree(Language language, std::string_view text) {
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), grammar_of(language))) {
    throw UnfinishedError("the installed tree-sitter cannot load the grammars", "install tree-sitter 0.20.7 or later");
  }
  return ts_parser_parse_string(parser.get(), nullptr, text.data(), static_cast<std::uint32_t>(text.size()));
}

}  // namespace

std::string_view SyntaxNode::kind() const { return *this ? ts_node_type(node_) : ""; }

std::string_view SyntaxNode::text() const {
  return *this ? std::string_view(source_ + begin(), end() - begin()) : std::string_view();
}

bool SyntaxNode::is_text_literal() const {
  const std::string_view name = kind();
  return name.ends_with("string_literal") || name == "char_literal";
}

SyntaxNode SyntaxNode::field(std::string_view name) const {
  if (!*this) return {};
  return {ts_node_child_by_field_name(node_, name.data(), static_cast<std::uint32_t>(name.size())), source_};
}

std::vector<SyntaxNode> SyntaxNode::fields(std::string_view name) const {
  std::vector<SyntaxNode> found;
  if (!*this) return found;
  Cursor cursor(node_);
  for (bool more = cursor.down(); more; more = cursor.next()) {
    const char* field = cursor.field();
    if (field != nullptr && field == name && ts_node_is_named(cursor.node()))
      found.emplace_back(cursor.node(), source_);
  }
  return found;
}

std::vector<SyntaxNode> SyntaxNode::children() const {
  std::vector<SyntaxNode> found;
  if (!*this || ts_node_named_child_count(node_) == 0) return found;
  found.reserve(ts_node_named_child_count(node_));
  Cursor cursor(node_);
  for (bool more = cursor.down(); more; more = cursor.next()) {
    const SyntaxNode child(cursor.node(), source_);
    if (ts_node_is_named(child.node_) && !child.is_comment()) found.push_back(child);
  }
  return found;
}

SyntaxNode SyntaxNode::first_child() const {
  const std::vector<SyntaxNode> all = children();
  return all.empty() ? SyntaxNode() : all.front();
}

SyntaxNode SyntaxNode::last_child() const {
  const std::vector<SyntaxNode> all = children();
  return all.empty() ? SyntaxNode() : all.back();
}

SyntaxNode SyntaxNode::child_of_kind(std::string_view kind) const {
  for (const SyntaxNode child : children()) {
    if (child.kind() == kind) return child;
  }
  return {};
}

std::vector<SyntaxNode> SyntaxNode::errors() const {
  std::vector<SyntaxNode> found;
  walk([&found](SyntaxNode node) {
    if (!ts_node_has_error(node.node_)) return false;
    if (node.kind() != "ERROR" && !ts_node_is_missing(node.node_)) return true;
    if (!found.empty() && node.begin() < found.back().end()) found.pop_back();
    found.push_back(node);
    return true;
  });
  return found;
}

SyntaxTree::SyntaxTree(Language language, std::string_view text)
    : tree_(parse_tree(language, text), ts_tree_delete), text_(text.data()) {}

}  // namespace faultline::source
