#pragma once

#include <tree_sitter/api.h>

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "spectra/language.hpp"

namespace faultline::source {

/// A node of a SyntaxTree, which must outlive it. Kinds and field names are those of the tree-sitter grammars.
/// A node may be null; it then has an empty kind and text, and no fields or children.
class SyntaxNode {
 public:
  SyntaxNode() = default;
  SyntaxNode(TSNode node, const char* source) : node_(node), source_(source) {}

  explicit operator bool() const { return node_.id != nullptr; }
  bool operator==(const SyntaxNode& other) const { return node_.id == other.node_.id; }

  [[nodiscard]] std::string_view kind() const;
  [[nodiscard]] std::string_view text() const;
  /// Byte offsets in the parsed text.
  [[nodiscard]] std::size_t begin() const { return ts_node_start_byte(node_); }
  [[nodiscard]] std::size_t end() const { return ts_node_end_byte(node_); }
  /// Lines of the parsed text, from 1.
  [[nodiscard]] std::size_t line() const { return ts_node_start_point(node_).row + 1; }
  [[nodiscard]] std::size_t last_line() const { return ts_node_end_point(node_).row + 1; }
  /// A leaf or a whole literal.
  [[nodiscard]] bool is_token() const { return ts_node_child_count(node_) == 0 || is_text_literal(); }
  [[nodiscard]] bool is_comment() const { return kind().ends_with("comment"); }

  [[nodiscard]] SyntaxNode field(std::string_view name) const;
  [[nodiscard]] std::vector<SyntaxNode> fields(std::string_view name) const;
  /// Without punctuation, keywords and comments.
  [[nodiscard]] std::vector<SyntaxNode> children() const;
  [[nodiscard]] SyntaxNode first_child() const;
  [[nodiscard]] SyntaxNode last_child() const;
  [[nodiscard]] SyntaxNode child_of_kind(std::string_view kind) const;
  /// The innermost nodes below this one that the grammar could not place, or that it misses, in order.
  [[nodiscard]] std::vector<SyntaxNode> errors() const;

  /// Visits this node and all below it in the order of the text, punctuation included, without recursion.
  /// `enter` returns whether to go below the node that it is given.
  template <typename Enter>
  void walk(Enter enter) const {
    if (!*this) return;
    Cursor cursor(node_);
    for (bool more = true; more;) {
      if (enter(SyntaxNode(cursor.node(), source_)) && cursor.down()) continue;
      while (more && !cursor.next()) more = cursor.up();
    }
  }

 private:
  [[nodiscard]] bool is_text_literal() const;

  class Cursor {
   public:
    explicit Cursor(TSNode node) : cursor_(ts_tree_cursor_new(node)) {}
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() { ts_tree_cursor_delete(&cursor_); }

    [[nodiscard]] TSNode node() const { return ts_tree_cursor_current_node(&cursor_); }
    [[nodiscard]] const char* field() const { return ts_tree_cursor_current_field_name(&cursor_); }
    bool down() { return ts_tree_cursor_goto_first_child(&cursor_); }
    bool next() { return ts_tree_cursor_goto_next_sibling(&cursor_); }
    bool up() { return ts_tree_cursor_goto_parent(&cursor_); }

   private:
    TSTreeCursor cursor_;
  };

  TSNode node_{};
  const char* source_ = nullptr;
};

/// The syntax of a text, which must outlive it. Any text gives a tree; what does not parse is in "ERROR" nodes.
class SyntaxTree {
 public:
  SyntaxTree(Language language, std::string_view text);

  [[nodiscard]] SyntaxNode root() const { return {ts_tree_root_node(tree_.get()), text_}; }

 private:
  std::unique_ptr<TSTree, void (*)(TSTree*)> tree_;
  const char* text_;
};

}  // namespace faultline::source
