#pragma once

// What the reader of names remembers between two tokens. It is kept small and forgets what it can, because the
// configurations that have reached equal states are read as one from then on.

#include <vector>

#include "scanning/reading/lexer.hpp"

namespace faultline::scanning {

/// What a token means to the reader.
enum class Role : std::uint8_t {
  other,
  name,
  ignored,    ///< `const` and the like
  attribute,  ///< it and its parentheses are passed over
  type,
  typeof_,
  static_,
  extern_,
  typedef_,
  inline_,
  record,
  enum_,
  namespace_,
  template_,
  using_,
  operator_,
  access,
  if_,
  else_,
  loop,
  do_,
  case_,
  jump,
  goto_,
  keyword,  ///< any other in an expression
  arrow,
  scope,
  and_,
  or_,
  shift,
};

/// What a compiler can tell of a test without running it.
enum class Truth : std::uint8_t { unset, no, yes, maybe };

/// Follows `&&`, `||`, `!` and `?:` over constants, since compilers drop the code that those rule out.
struct Expression {
  Truth any = Truth::no;   ///< of the operands of `||` so far
  Truth all = Truth::yes;  ///< of the operands of `&&` since
  Truth operand = Truth::unset;
  Truth chosen = Truth::unset;  ///< the test before a `?`
  bool negated = false;
  bool skipped = false;  ///< in the arm of a `?:` that is not taken

  void add_operand(Truth value) { operand = operand == Truth::unset ? value : Truth::maybe; }
  void add_and();
  void add_or();
  void add_question_mark();
  void add_colon();
  [[nodiscard]] Truth value() const;
  [[nodiscard]] bool is_dead() const { return skipped || any == Truth::yes || all == Truth::no; }
  bool operator==(const Expression&) const = default;
};

/// A bracket that is open, or the body of an `if` or a loop.
struct Frame {
  enum class Kind : std::uint8_t {
    file,  ///< also a namespace
    record,
    enumeration,
    block,
    body,  ///< of an `if`, an `else` or a loop
    test,  ///< the parentheses before one
    parameters,
    group,       ///< in an expression
    declarator,  ///< as in `int (*name)()`
    attribute,
    angles,
  };
  enum class Phase : std::uint8_t { start, specifiers, declared, expression };

  /// The statement or declaration that is under way directly in a frame.
  struct Statement {
    Phase phase = Phase::start;
    Kind opens = Kind::group;  ///< what a brace would begin
    bool is_declaration = false;
    bool has_type = false;
    bool is_static = false;
    bool is_extern = false;
    bool is_typedef = false;
    bool is_inline = false;
    bool is_function = false;
    bool is_pointer = false;    ///< its name stood in parentheses with a star, so it is no function
    bool is_old_style = false;  ///< the types of the parameters stand before the body
    bool jumps = false;
    Spelling name = 0;
    std::uint32_t overload = 0;
    Site site;
    bool operator==(const Statement&) const = default;
  };

  Kind kind = Kind::file;
  char closer = '\0';
  bool inherits_death = false;
  bool is_dead = false;     ///< by its test, or after a jump
  bool takes_else = false;  ///< the test and the first body of an `if`
  bool awaits_else = false;
  bool is_anonymous = false;  ///< a namespace without a name
  Truth taken = Truth::maybe;
  std::uint16_t nesting = 0;  ///< of the brackets in an attribute
  Spelling owner = 0;         ///< the function, variable or class that it is a part of
  Site site;                  ///< of a record
  Statement statement;
  Expression expression;
  bool operator==(const Frame&) const = default;
};

struct ParseState {
  std::vector<Frame> frames{1};
  /// A name is judged when the token after it is known.
  Spelling word = 0;
  Site word_site;
  bool word_is_own = false;
  Role before = Role::other;  ///< the keyword or sign that gives the next name or bracket its meaning
  char last = '\0';           ///< the last token if it is `(`, `)`, `]` or `~`

  [[nodiscard]] bool is_dead() const {
    const Frame& top = frames.back();
    return top.inherits_death || top.is_dead || top.expression.is_dead();
  }
  bool operator==(const ParseState&) const = default;
};

/// By spelling. Words beyond its end are names.
std::vector<Role> roles_in(bool is_cpp, Spellings& spellings);

}  // namespace faultline::scanning
