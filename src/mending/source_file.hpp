#pragma once

// A C or C++ file as its author sees it: conditionals, and the declarations and functions between them. Places in it
// are the positions of its logical lines.

#include "build_systems/file_edits.hpp"
#include "source/preprocessor/logical_lines.hpp"
#include "support/strings.hpp"

namespace faultline::mending {

/// One branch of a conditional.
struct Arm {
  std::size_t at = 0;       ///< its own directive
  std::size_t end = 0;      ///< the directive that ends it
  std::size_t opening = 0;  ///< the #if
  bool is_alone = false;    ///< the conditional has no other
};

/// A declaration, a function or a #define that nothing else holds.
struct Item {
  std::size_t first = 0;  ///< of the comment right above it, if there is one
  std::size_t code = 0;
  std::size_t end = 0;  ///< past its last line
};

class SourceFile {
 public:
  SourceFile(std::string file, std::string text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile() = default;

  const std::string name;

  [[nodiscard]] const std::vector<source::LogicalLine>& lines() const { return lines_; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  /// For the number of a line as it is written.
  [[nodiscard]] std::size_t place_of(std::size_t number) const;
  [[nodiscard]] std::optional<Item> item_at(std::size_t place) const;
  /// Its code up to the body or the value.
  [[nodiscard]] std::string head_of(const Item& item) const;
  /// Whether a conditional could be put around these lines.
  [[nodiscard]] bool is_balanced(std::size_t first, std::size_t end) const;
  [[nodiscard]] bool has_code(std::size_t first, std::size_t end) const;

  /// The outermost first, and without a header's include guard.
  [[nodiscard]] std::vector<Arm> arms_around(std::size_t place) const;
  /// What has to hold for the arm to be taken.
  [[nodiscard]] Strings tests_of(const Arm& arm) const;
  [[nodiscard]] std::size_t items_in(const Arm& arm) const;
  /// It has several items, and most of the file's.
  [[nodiscard]] bool holds_module(const Arm& arm) const;
  /// Past the last line that the include guard holds.
  [[nodiscard]] std::size_t end_of_body() const { return include_guard_ ? include_guard_->end : lines_.size(); }

  [[nodiscard]] build_systems::FileEdit insert(std::size_t place, std::string text) const;
  [[nodiscard]] build_systems::FileEdit replace(std::size_t place, std::string text) const;
  /// The arm's directive with `sign operand` after its test. Its indentation and its comment stay.
  [[nodiscard]] std::string extended(const Arm& arm, std::string_view sign, const std::string& operand) const;
  /// The directive with the indentation, before and after the #, of the one at that place.
  [[nodiscard]] std::string indented_like(std::size_t place, const std::string& directive) const;

 private:
  void find_arms();
  void find_items();

  std::string text_;
  std::vector<source::LogicalLine> lines_;
  std::vector<Arm> arms_;  ///< by their directives
  std::optional<Arm> include_guard_;
  std::vector<Item> items_;
};

}  // namespace faultline::mending
