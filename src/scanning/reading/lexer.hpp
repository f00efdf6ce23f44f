#pragma once

// C and C++ text as tokens and directives. A header is split once, and then read by every unit that includes it.

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "logic/condition.hpp"

namespace faultline::scanning {

/// A token's text, by its number in Spellings. 0 is the empty text, and a sign of one character has its code.
using Spelling = std::uint32_t;

class Spellings {
 public:
  Spellings();
  Spelling operator()(std::string_view text);
  [[nodiscard]] const std::string& text(Spelling spelling) const { return texts_[spelling]; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, Spelling> numbers_;
};

/// A line of a file, whose path is a spelling too.
struct Site {
  Spelling file = 0;
  std::uint32_t line = 0;
  auto operator<=>(const Site&) const = default;
};

struct Token {
  /// `truth` stands in an #if for 1 where `Token::value` holds, and for 0 elsewhere.
  enum class Kind : std::uint8_t { word, number, literal, sign, truth };

  Spelling text = 0;
  Kind kind = Kind::sign;
  bool after_space = false;
  bool is_final = false;  ///< it names a macro that must not be expanded again
  Site site;              ///< for a token from a macro's body, that of the macro's use
  /// Tells the tokens in the project's own files apart, wherever a macro puts them. 0 for all others.
  std::uint32_t origin = 0;
  std::uint32_t expansion = 0;  ///< the innermost that it came from; see Macros
  Condition presence;
  Condition value;
};

using Tokens = std::vector<Token>;

/// A directive, or all the text between two.
struct Passage {
  enum class Kind : std::uint8_t {
    text,
    if_,
    elif,
    else_,
    endif,
    define,
    undef,
    include,
    include_next,
    once,
    error,
    warning
  };

  Kind kind = Kind::text;
  std::uint32_t line = 0;
  Tokens tokens;         ///< without the directive's name; `#ifdef X` has those of `defined X`
  std::size_t next = 0;  ///< for a branch of a conditional: the passage that ends it
};

/// Thrown for text that cannot be followed. Its unit is left to the builds.
struct Unreadable {
  Site site;
  std::string reason;
};

Tokens split_into_tokens(std::string_view text, Spellings& spellings);

/// A part of a generated file or of a command that is there only in some configurations.
struct GuardedText {
  std::string text;
  Condition where = Condition::always();
  bool operator==(const GuardedText&) const = default;
};

/// A part with a condition becomes the branch of an #if. Throws Unreadable if the conditionals do not match.
std::vector<Passage> split_into_passages(std::span<const GuardedText> parts, Spelling file, Spellings& spellings);

}  // namespace faultline::scanning
