#include "trace/definitions.hpp"

#include <algorithm>

#include "support/wording.hpp"

namespace faultline::trace {
namespace {

/// The tokens since the last outermost statement ended, without those in parentheses and brackets.
class Statement {
 public:
  void add(std::string_view token) {
    if (token == ")" || token == "]") {
      nesting_ -= nesting_ > 0 ? 1 : 0;
      return;
    }
    if (nesting_ == 0) tokens_.push_back(token);
    if (token == "(" || token == "[") ++nesting_;
  }

  /// Whether a brace after it holds more outermost statements.
  [[nodiscard]] bool opens_scope() const { return has("namespace") || (!tokens_.empty() && tokens_.back() == "\""); }

  /// What it defines if `end`, a brace or a semicolon, follows; else empty.
  [[nodiscard]] std::string_view defined_name(std::string_view end) const {
    if (has("static") || has("typedef") || has("inline") || has("template") || has("using")) return {};
    if (has("=")) return has("(") ? std::string_view() : variable();
    if (end == "{") return function();
    return has("extern") || has("(") ? std::string_view() : variable();
  }

 private:
  [[nodiscard]] bool has(std::string_view token) const { return std::ranges::find(tokens_, token) != tokens_.end(); }

  /// The name before the last parentheses, since attributes and macros come first, up to a constructor's colon.
  [[nodiscard]] std::string_view function() const {
    std::string_view name;
    for (std::size_t i = 1; i < tokens_.size(); ++i) {
      if (tokens_[i] == ":" && tokens_[i - 1] == "(") break;
      if (tokens_[i] == "(" && tokens_[i - 1] != "noexcept" && tokens_[i - 1] != "throw") name = tokens_[i - 1];
    }
    return name;
  }

  [[nodiscard]] std::string_view variable() const {
    const auto end =
        std::ranges::find_if(tokens_, [](auto token) { return token == "=" || token == "[" || token == ","; });
    if (end - tokens_.begin() < 2) return {};
    const std::string_view before = end[-2];
    return before == "struct" || before == "union" || before == "enum" || before == "class" ? std::string_view()
                                                                                            : end[-1];
  }

  std::vector<std::string_view> tokens_;
  int nesting_ = 0;
};

}  // namespace

std::vector<std::string_view> defined_names(std::span<const Token> tokens) {
  std::vector<std::string_view> names;
  Statement statement;
  int depth = 0;
  for (const Token& token : tokens) {
    const std::string_view text = token.text;
    if (token.in_directive) continue;
    if (depth > 0) {
      // Both branches of an #if may open a brace, so one that closes at the margin is taken to close them all.
      if (text == "}") depth = token.starts_line ? 0 : depth - 1;
      if (text == "{") ++depth;
    } else if (text == "{" || text == ";" || text == "}") {
      const std::string_view name = statement.defined_name(text);
      if (text != "}" && !name.empty() && is_word_character(name.front())) names.push_back(name);
      if (text == "{" && !statement.opens_scope()) depth = 1;
      statement = {};
    } else {
      statement.add(text);
    }
  }
  return names;
}

}  // namespace faultline::trace
