// The tokenizer that all text formats share. A format describes its comments and words in a Lexicon, and its parser
// asks for one token at a time. Each token keeps its offset in the text, so any later error can show the line with a
// caret.
#include "formats/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// The bytes of the blank that starts the text, or 0. Text from web pages has spaces other than ASCII's.
std::size_t blank_length(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text[0]) < 0x80) return text[0] == ' ' || text[0] == '\t' ? 1 : 0;
  if (text.starts_with("\u00A0")) return 2;
  const std::string_view three = text.substr(0, 3);
  return (three >= "\u2000" && three <= "\u200A") || three == "\u202F" || three == "\u3000" ? 3 : 0;
}

}  // namespace

void fail_at(const SourceText& source, const Token& token, std::string message, std::string fix) {
  throw InputError(source.place_at(token.offset, token.length), std::move(message), std::move(fix));
}

Scanner::Scanner(const SourceText& source, const Lexicon& lexicon, std::size_t begin, std::size_t end)
    : source_(&source), lexicon_(lexicon), text_(std::string_view(source.text).substr(0, end)), at_(begin) {}

std::size_t Scanner::offset() {
  while (at_ < text_.size()) {
    if (const std::size_t blank = blank_length(rest()); blank > 0) {
      at_ += blank;
    } else if (text_[at_] == '\n' && (lexicon_.free_form || open_brackets_ > 0)) {
      ++at_;
    } else if (!lexicon_.line_comment.empty() && rest().starts_with(lexicon_.line_comment)) {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (lexicon_.block_comments && rest().starts_with("/*")) {
      const std::size_t close = text_.find("*/", at_ + 2);
      if (close == std::string_view::npos) fail(take(2), "this comment never ends", "close it with */");
      at_ = close + 2;
    } else {
      break;
    }
  }
  return at_;
}

std::size_t Scanner::indentation() {
  constexpr std::size_t tab_width = 8;
  std::string_view line = text_.substr(text_.substr(0, offset()).rfind('\n') + 1);
  std::size_t width = 0;
  for (; blank_length(line) > 0; line.remove_prefix(blank_length(line)))
    width += line[0] == '\t' ? tab_width - width % tab_width : 1;
  return width;
}

char Scanner::peek() { return offset() < text_.size() ? text_[at_] : '\0'; }

bool Scanner::skip_empty_lines() {
  while (peek() == '\n') ++at_;
  return !at_end();
}

bool Scanner::accept(std::string_view symbol) {
  const std::string_view next = text_.substr(offset(), symbol.size());
  if (lexicon_.keywords_ignore_case ? lower_case(next) != lower_case(symbol) : next != symbol) return false;
  const std::size_t end = at_ + symbol.size();
  if (is_word_character(symbol.back()) && word_goes_on(end)) return false;
  at_ = end;
  if (symbol == "(" || symbol == "[" || symbol == "{") ++open_brackets_;
  if (open_brackets_ > 0 && (symbol == ")" || symbol == "]" || symbol == "}")) --open_brackets_;
  return true;
}

void Scanner::expect(std::string_view symbol) {
  if (!accept(symbol)) fail_expected(fmt::format("'{}'", symbol));
}

void Scanner::expect_line_end() {
  if (!at_line_end()) fail_expected("the end of the line");
}

std::optional<Token> Scanner::word() {
  std::size_t end = offset();
  while (word_goes_on(end)) ++end;
  if (end == at_) return std::nullopt;
  return take(end - at_);
}

std::optional<Token> Scanner::quoted(char quote) {
  if (peek() != quote) return std::nullopt;
  const std::size_t close = text_.find_first_of(std::string{quote, '\n'}, at_ + 1);
  if (close == std::string_view::npos || text_[close] != quote) {
    fail(take(1), "this quotation never ends", fmt::format("close it with {} on the same line", quote));
  }
  Token token = take(close + 1 - at_);
  token.text = token.text.substr(1, token.length - 2);
  return token;
}

Token Scanner::name(std::string_view what) {
  std::optional<Token> token = peek() == '"' ? quoted() : word();
  if (!token) fail_expected(what);
  if (token->text.empty()) fail(*token, "this name is empty", "write the name between the quotes");
  return std::move(*token);
}

Token Scanner::until(std::string_view characters) {
  const std::size_t begin = offset();
  const std::size_t end = text_.find_first_of(std::string(characters) + '\n', begin);
  const std::string_view piece = text_.substr(begin, end - begin);
  const bool blanks_end_it = characters.find(' ') != std::string_view::npos;
  std::size_t length = 0;
  for (std::size_t at = 0; at < piece.size();) {
    const std::size_t blank = blank_length(piece.substr(at));
    if (blank > 0 && blanks_end_it) break;
    at += std::max<std::size_t>(blank, 1);
    if (blank == 0) length = at;
  }
  return take(trim(piece.substr(0, length)).size());
}

std::optional<double> Scanner::number() {
  offset();
  const std::size_t digit = rest().find_first_not_of("-.");
  if (digit > 2 || std::isdigit(static_cast<unsigned char>(rest()[digit])) == 0) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
  if (error != std::errc{}) return std::nullopt;
  at_ = end - text_.data();
  return value;
}

std::size_t Scanner::whole_number() {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text_.data() + offset(), text_.data() + text_.size(), value);
  if (error == std::errc::result_out_of_range) fail(any(), "this number is too large");
  if (error != std::errc{}) fail_expected("a whole number");
  at_ = end - text_.data();
  return value;
}

Token Scanner::any() {
  if (auto token = peek() == '"' || peek() == '\'' ? quoted(peek()) : word()) return std::move(*token);
  return take(at_end() ? 0 : 1);
}

void Scanner::fail(const Token& token, std::string message, std::string fix) const {
  fail_at(*source_, token, std::move(message), std::move(fix));
}

void Scanner::fail_expected(std::string_view what, std::string fix) {
  if (at_line_end()) {
    // The caret goes behind the last token, since an empty line would show nothing.
    const std::size_t end = text_.substr(0, at_).find_last_not_of(" \t\n") + 1;
    fail({.offset = end, .length = 1}, fmt::format("expected {} after this", what), std::move(fix));
  }
  const Token found = any();
  fail(found, fmt::format("expected {}, found '{}'", what, found.text.substr(0, 60)), std::move(fix));
}

bool Scanner::is_word_character(char character) const {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80 ||
         lexicon_.word_characters.find(character) != std::string_view::npos;
}

bool Scanner::word_goes_on(std::size_t at) const {
  return at < text_.size() && is_word_character(text_[at]) && blank_length(text_.substr(at)) == 0;
}

Token Scanner::take(std::size_t length) {
  Token token{std::string(text_.substr(at_, length)), at_, length};
  at_ += length;
  return token;
}

}  // namespace faultline::formats
