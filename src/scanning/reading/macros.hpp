#pragma once

// Expands macros for all configurations at once. A macro may have several definitions, each under its own condition,
// and then gives the tokens of each, one after another. The tokens that are present in one configuration are those
// that the preprocessor would give for it.

#include <functional>
#include <optional>

#include "scanning/reading/lexer.hpp"

namespace faultline::scanning {

struct Macro {
  Spelling name = 0;
  Site site;
  bool takes_arguments = false;
  bool is_variadic = false;
  bool pastes = false;
  std::vector<Spelling> parameters;
  Tokens body;
};

/// From the tokens after `#define`.
Macro read_macro(const Tokens& tokens, Spellings& spellings);

/// The macros of one unit, as far as it has been read.
class Macros {
 public:
  explicit Macros(Spellings& spellings);

  /// Starts the next unit.
  void clear();
  /// Keeps a reference to the macro.
  void define(const Macro& macro, Condition where);
  void undefine(Spelling name, Condition where);
  [[nodiscard]] Condition where_defined(Spelling name) const;
  /// The last definition that the unit gave the name under any condition, or null.
  [[nodiscard]] const Macro* last_definition(Spelling name) const;

  /// Throws Unreadable if the tokens multiply beyond reason.
  Tokens expand(Tokens tokens);

  /// Gives the value of an operator such as `__has_include` for the tokens in its parentheses.
  using Question = std::function<Condition(Spelling name, const Tokens& operand)>;
  /// For an #if, in which `defined` and the compiler's other operators become tokens of the kind `truth`.
  Tokens expand_condition(Tokens tokens, const Question& ask);

 private:
  struct Definition {
    const Macro* macro;
    Condition where;
  };
  struct Entry {
    std::vector<Definition> definitions;  ///< their conditions exclude each other
    const Macro* last = nullptr;
  };
  /// A macro that is being expanded, within those of `outer`.
  struct Expansion {
    Spelling macro = 0;
    std::uint32_t outer = 0;
  };
  struct Call;

  // `input` is what is left to read, with the next token last.
  void expand_into(Tokens& input, Tokens& output);
  bool answer_operator(const Token& name, Tokens& input, Tokens& output);
  void replace(Token name, Tokens& input, Tokens& output);
  Condition call(const Macro& macro, const Token& name, Tokens& input, Tokens& result, int splits);
  [[nodiscard]] static Call find_call(const Macro& macro, Condition where, const Tokens& input, bool may_split);
  void substitute(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments, Tokens& result);
  void paste(Tokens& result, std::size_t left, const Tokens& right);
  void mark_expansion(const Macro& macro, const Token& name, std::span<Token> tokens);
  [[nodiscard]] bool is_under_way(const Token& name) const;

  Spellings& spellings_;
  Spelling defined_;
  Spelling paste_;
  Spelling optional_;
  std::vector<Spelling> operators_;
  std::vector<Entry> entries_;  ///< by name
  std::vector<Spelling> named_;
  std::vector<Expansion> expansions_;
  const Question* ask_ = nullptr;  ///< while an #if is expanded
  std::size_t depth_ = 0;
  std::size_t made_ = 0;  ///< tokens, in this unit
};

/// As the `#` operator writes them, without the quotes.
std::string text_of(const Tokens& tokens, const Spellings& spellings);

}  // namespace faultline::scanning
