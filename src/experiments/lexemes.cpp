#include "experiments/lexemes.hpp"

#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {

using source::is_one_of;

Lexemes lexemes_of(std::string_view text) {
  static const Pattern lexeme(R"(/\*(?s:.*?)\*/|//.*|\\\r?\n|[A-Za-z_]\w*|\.?\d(?:[eEpP][+-]|[\w.]|'\w)*)"
                              R"(|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"
                              R"(|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||::|##|[-+*/%&|^<>=!]=|\S)");
  Lexemes lexemes;
  for (const Pattern::Match& match : lexeme.find_all(text)) {
    if (!source::starts_with_one_of(match[0], {"/*", "//", "\\"})) lexemes.push_back(match[0]);
  }
  return lexemes;
}

bool is_number(std::string_view lexeme) { return lexeme[0] >= '0' && lexeme[0] <= '9'; }

bool is_name(std::string_view lexeme) {
  return is_word_character(lexeme[0]) && !is_number(lexeme) &&
         !is_one_of(lexeme,
                    {"auto",   "bool",   "break",    "case",     "char",  "const",  "continue", "default", "delete",
                     "do",     "double", "else",     "enum",     "float", "for",    "goto",     "if",      "int",
                     "long",   "new",    "register", "return",   "short", "signed", "sizeof",   "static",  "struct",
                     "switch", "throw",  "union",    "unsigned", "void",  "while",  "volatile", "typedef"});
}

bool is_type_word(std::string_view lexeme) {
  return lexeme.ends_with("_t") || is_one_of(lexeme, {"char", "short", "int", "long", "unsigned", "float", "double"});
}

std::string_view text_of(std::span<const std::string_view> lexemes) {
  return lexemes.empty() ? std::string_view() : std::string_view(lexemes.front().begin(), lexemes.back().end());
}

std::size_t end_of_group(std::span<const std::string_view> lexemes, std::size_t open) {
  int depth = 0;
  do {
    if (is_one_of(lexemes[open], {"(", "[", "{"})) ++depth;
    if (is_one_of(lexemes[open], {")", "]", "}"})) --depth;
  } while (++open < lexemes.size() && depth > 0);
  return open;
}

}  // namespace faultline::experiments
