#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/place.hpp"

namespace faultline::formats {

/// A piece of a source text, with the span that an error about it underlines.
struct Token {
  std::string text;  ///< without its quotes
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// Throws InputError with a caret under the token.
[[noreturn]] void fail_at(const SourceText& source, const Token& token, std::string message, std::string fix = {});

/// What the text formats differ in, below the level of their grammars.
struct Lexicon {
  std::string_view line_comment;     ///< empty for none
  bool block_comments = false;       ///< as in C
  bool free_form = false;            ///< line ends are blanks, also outside brackets
  std::string_view word_characters;  ///< besides letters, digits and '_'
  bool keywords_ignore_case = false;
};

/// A cursor in a source text. Every call first skips blanks and comments. Copy it to look ahead.
/// No-break and typographic spaces are blanks too.
class Scanner {
 public:
  Scanner(const SourceText& source, const Lexicon& lexicon, std::size_t begin = 0, std::size_t end = std::string::npos);

  [[nodiscard]] const SourceText& source() const { return *source_; }
  /// Where the next token starts.
  std::size_t offset();
  /// The width of the blanks that start the next token's line. A tab reaches the next multiple of 8, as in UVL's lexer.
  std::size_t indentation();
  /// Zero at the end of the text.
  char peek();
  bool at_end() { return peek() == '\0'; }
  bool at_line_end() { return at_end() || peek() == '\n'; }
  /// Moves on to the next token that is not a line end. False if there is none.
  bool skip_empty_lines();

  /// Passes the symbol or whole keyword if it comes next. Between the brackets passed, line ends are blanks.
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  void expect_line_end();

  std::optional<Token> word();
  std::optional<Token> quoted(char quote = '"');
  /// A word, or anything in double quotes. `what` names the thing expected for the error, as in "a feature".
  Token name(std::string_view what);
  /// Up to one of the characters or the line's end, without blanks around it.
  Token until(std::string_view characters);
  /// Digits with an optional sign, fraction and exponent.
  std::optional<double> number();
  std::size_t whole_number();
  /// Passes one word, quoted text or character.
  Token any();
  /// Passes this many bytes from `offset()`, whatever they are.
  Token take(std::size_t length);

  [[noreturn]] void fail(const Token& token, std::string message, std::string fix = {}) const;
  /// "expected WHAT, found ..." at the next token.
  [[noreturn]] void fail_expected(std::string_view what, std::string fix = {});

 private:
  [[nodiscard]] bool is_word_character(char character) const;
  [[nodiscard]] bool word_goes_on(std::size_t at) const;
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

  const SourceText* source_;
  Lexicon lexicon_;
  std::string_view text_;
  std::size_t at_;
  std::size_t open_brackets_ = 0;
};

/// Turns offsets into line numbers, for readers that need one for every item.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
      line_ends_.push_back(at);
    }
  }

  [[nodiscard]] std::size_t line_at(std::size_t offset) const {
    return 1 + (std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
  }

 private:
  std::vector<std::size_t> line_ends_;
};

}  // namespace faultline::formats
