#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace faultline::experiments {

/// Names, numbers, literals and whole operators of C or C++, as views into the text.
using Lexemes = std::vector<std::string_view>;

/// Without comments.
Lexemes lexemes_of(std::string_view text);

bool is_number(std::string_view lexeme);
/// A word that is no keyword.
bool is_name(std::string_view lexeme);
/// As far as its spelling tells: a basic type, or a name that ends in "_t".
bool is_type_word(std::string_view lexeme);

/// The text from the first to the last, with what stands between them.
std::string_view text_of(std::span<const std::string_view> lexemes);

/// The position after the bracket that closes the one at `open`.
std::size_t end_of_group(std::span<const std::string_view> lexemes, std::size_t open);

}  // namespace faultline::experiments
