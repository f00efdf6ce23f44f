#pragma once

// Takes one state of the reader over one token. It knows the shapes of C and C++ declarations and statements, and no
// types. What it misreads only costs a replay or leaves a fault to the builds, so it never gives up.

#include "scanning/reading/name_table.hpp"
#include "scanning/reading/parse_state.hpp"

namespace faultline::scanning {

struct ParseStep {
  ParseState& state;
  Condition where;
  const Token& token;
  Role role;
  bool is_cpp;
  const Spellings& spellings;
  NameTable& names;

  void take();

 private:
  using Kind = Frame::Kind;
  using Phase = Frame::Phase;
  using Space = NameTable::Space;

  Frame& top() { return state.frames.back(); }
  /// The frame whose declaration is under way.
  Frame& declaring();
  [[nodiscard]] std::size_t block_depth() const;
  void push(Kind kind, char closer);
  void pop() { state.frames.pop_back(); }

  bool pass_over();
  bool take_else();
  void end_statement();

  void settle_word();
  void settle_tag(const Mention& word);
  void settle_in_declaration(const Mention& word);
  void declare(const Mention& word);
  void use(Space space, const Mention& word);
  void define(Frame& frame);

  void take_keyword();
  void take_specifier();
  void take_sign();
  void take_operator();
  void open_parenthesis();
  void open_brace();
  void close_bracket();
  void close_brace(const Frame& closed);
  void take_comma();
  void take_semicolon();
  void take_colon();
};

}  // namespace faultline::scanning
