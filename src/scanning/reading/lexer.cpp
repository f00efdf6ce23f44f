#include "scanning/reading/lexer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "support/wording.hpp"

namespace faultline::scanning {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool continues_word(char letter) {
  return is_word_character(letter) || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

class Lexer {
 public:
  Lexer(std::string_view text, Spelling file, Spellings& spellings) : file_(file), spellings_(spellings) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    text_.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\\' && (text.substr(at + 1, 1) == "\n" || text.substr(at + 1, 2) == "\r\n")) {
        at = text.find('\n', at);
        line_starts_.push_back(text_.size());
        continue;
      }
      text_ += text[at];
      if (text[at] == '\n') line_starts_.push_back(text_.size());
    }
  }

  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }

  /// With its continuations.
  Tokens next_line() {
    Tokens tokens;
    for (bool after_space = true; !at_end() && text_[at_] != '\n';) {
      if (skip_blank()) {
        after_space = true;
        continue;
      }
      while (line_ < line_starts_.size() && line_starts_[line_] <= at_) ++line_;
      const std::size_t start = at_;
      const Token::Kind kind = take_token(names_header(tokens));
      tokens.push_back({.text = spellings_(std::string_view(text_).substr(start, at_ - start)),
                        .kind = kind,
                        .after_space = std::exchange(after_space, false),
                        .site = {file_, static_cast<std::uint32_t>(line_ + 1)}});
    }
    ++at_;
    return tokens;
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void skip_past(std::string_view end) { at_ = std::min(text_.find(end, at_), text_.size() - end.size()) + end.size(); }

  [[nodiscard]] bool names_header(const Tokens& before) const {
    return before.size() == 2 && before[0].text == '#' && spellings_.text(before[1].text).starts_with("include");
  }

  bool skip_blank() {
    const std::size_t start = at_;
    if (static_cast<unsigned char>(peek()) <= ' ') {
      ++at_;
    } else if (peek() == '/' && peek(1) == '*') {
      at_ += 2;
      skip_past("*/");
    } else if (peek() == '/' && peek(1) == '/') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    }
    return at_ != start;
  }

  /// One that is not closed, as in `#error can't`, ends with its line.
  Token::Kind take_literal(char closing) {
    for (++at_; !at_end() && peek() != closing && peek() != '\n';) at_ += peek() == '\\' && closing != '>' ? 2 : 1;
    at_ = std::min(at_ + (peek() == closing ? 1 : 0), text_.size());
    return Token::Kind::literal;
  }

  Token::Kind take_number() {
    const auto is_exponent_sign = [this] {
      return (peek() == '+' || peek() == '-') &&
             std::string_view("eEpP").find(text_[at_ - 1]) != std::string_view::npos;
    };
    for (++at_; continues_word(peek()) || peek() == '.' || is_exponent_sign() || (peek() == '\'' && is_digit(peek(1)));)
      ++at_;
    return Token::Kind::number;
  }

  Token::Kind take_word() {
    static constexpr std::array<std::string_view, 9> prefixes{"L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"};
    const std::size_t start = at_;
    while (continues_word(peek())) ++at_;
    const std::string_view word = std::string_view(text_).substr(start, at_ - start);
    if ((peek() != '"' && peek() != '\'') || std::ranges::count(prefixes, word) == 0) return Token::Kind::word;
    const std::size_t open = text_.find('(', at_);
    if (!word.ends_with('R') || peek() != '"' || open == std::string::npos) return take_literal(peek());
    skip_past(')' + text_.substr(at_ + 1, open - at_ - 1) + '"');
    return Token::Kind::literal;
  }

  Token::Kind take_token(bool may_be_header) {
    static constexpr std::array<std::string_view, 23> long_signs{"...", "<<=", ">>=", "##", "->", "::", "&&", "||",
                                                                 "<<",  ">>",  "<=",  ">=", "==", "!=", "++", "--",
                                                                 "+=",  "-=",  "*=",  "/=", "&=", "|=", "^="};
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return take_number();
    if (continues_word(peek())) return take_word();
    if (peek() == '"' || peek() == '\'') return take_literal(peek());
    if (peek() == '<' && may_be_header) return take_literal('>');
    const std::string_view rest = std::string_view(text_).substr(at_);
    const auto* const sign = std::ranges::find_if(
        long_signs, [&](std::string_view each) { return each[0] == rest[0] && rest.starts_with(each); });
    at_ += sign == long_signs.end() ? 1 : sign->size();
    return Token::Kind::sign;
  }

  Spelling file_;
  Spellings& spellings_;
  std::string text_;                      ///< with continued lines joined
  std::vector<std::size_t> line_starts_;  ///< from the second line on
  std::size_t at_ = 0;
  std::size_t line_ = 0;
};

/// Nothing for a directive that changes no token.
std::optional<Passage> read_directive(Tokens tokens, Spellings& spellings) {
  using Kind = Passage::Kind;
  static const std::map<std::string_view, Kind> kinds{{"if", Kind::if_},         {"ifdef", Kind::if_},
                                                      {"ifndef", Kind::if_},     {"elif", Kind::elif},
                                                      {"elifdef", Kind::elif},   {"elifndef", Kind::elif},
                                                      {"else", Kind::else_},     {"endif", Kind::endif},
                                                      {"define", Kind::define},  {"undef", Kind::undef},
                                                      {"error", Kind::error},    {"warning", Kind::warning},
                                                      {"pragma", Kind::once},    {"include", Kind::include},
                                                      {"import", Kind::include}, {"include_next", Kind::include_next}};
  const auto kind = tokens.size() < 2 ? kinds.end() : kinds.find(spellings.text(tokens[1].text));
  if (kind == kinds.end()) return std::nullopt;
  Passage passage{kind->second, tokens[0].site.line, {tokens.begin() + 2, tokens.end()}};
  if (passage.kind == Kind::once && (passage.tokens.empty() || passage.tokens[0].text != spellings("once")))
    return std::nullopt;
  if (kind->first.ends_with("def") && passage.kind != Kind::undef) {
    passage.tokens.resize(1);
    passage.tokens.insert(passage.tokens.begin(), {.text = spellings("defined"), .kind = Token::Kind::word});
    if (kind->first.ends_with("ndef")) passage.tokens.insert(passage.tokens.begin(), {.text = '!'});
  }
  return passage;
}

void add_passages(Lexer lexer, Spellings& spellings, std::vector<Passage>& passages) {
  while (!lexer.at_end()) {
    Tokens line = lexer.next_line();
    if (line.empty()) continue;
    if (line.front().text == '#') {
      if (auto directive = read_directive(std::move(line), spellings)) passages.push_back(std::move(*directive));
      continue;
    }
    if (passages.empty() || passages.back().kind != Passage::Kind::text)
      passages.push_back({.line = line[0].site.line});
    passages.back().tokens.insert(passages.back().tokens.end(), line.begin(), line.end());
  }
}

void link_branches(std::vector<Passage>& passages, Spelling file) {
  using Kind = Passage::Kind;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < passages.size(); ++at) {
    const Kind kind = passages[at].kind;
    if (kind == Kind::elif || kind == Kind::else_ || kind == Kind::endif) {
      if (open.empty()) throw Unreadable{{file, passages[at].line}, "this directive has no #if"};
      passages[open.back()].next = at;
      open.pop_back();
    }
    if (kind == Kind::if_ || kind == Kind::elif || kind == Kind::else_) open.push_back(at);
  }
  if (!open.empty()) throw Unreadable{{file, passages[open.back()].line}, "this directive has no #endif"};
}

}  // namespace

Spellings::Spellings() {
  constexpr int characters = 128;
  (*this)("");
  for (int code = 1; code < characters; ++code) (*this)(std::string(1, static_cast<char>(code)));
}

Spelling Spellings::operator()(std::string_view text) {
  if (const auto known = numbers_.find(text); known != numbers_.end()) return known->second;
  const auto number = static_cast<Spelling>(texts_.size());
  return numbers_[texts_.emplace_back(text)] = number;
}

Tokens split_into_tokens(std::string_view text, Spellings& spellings) { return Lexer(text, 0, spellings).next_line(); }

std::vector<Passage> split_into_passages(std::span<const GuardedText> parts, Spelling file, Spellings& spellings) {
  std::vector<Passage> passages;
  for (const auto& [text, where] : parts) {
    if (!where.is_always()) passages.push_back({Passage::Kind::if_, 0, {{.kind = Token::Kind::truth, .value = where}}});
    add_passages(Lexer(text, file, spellings), spellings, passages);
    if (!where.is_always()) passages.push_back({Passage::Kind::endif});
  }
  link_branches(passages, file);
  return passages;
}

}  // namespace faultline::scanning
