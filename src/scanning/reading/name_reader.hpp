#pragma once

// Reads the declarations and uses of names from tokens that have conditions. Where a token is present in only some
// configurations, the reader forks, and the two parts are joined again as soon as their states are equal. So the
// branches of an #if need not be whole statements, and may even open a brace each.

#include "scanning/reading/name_table.hpp"
#include "scanning/reading/parse_state.hpp"

namespace faultline::scanning {

class NameReader {
 public:
  explicit NameReader(Spellings& spellings);

  /// The words of a system header's text that it may declare, each once.
  static Tokens declarable(const Tokens& text);

  void begin(bool is_cpp);
  /// Tokens that all have the same condition. Throws Unreadable.
  void take(std::span<const Token> tokens);
  void take_from_outside(const Tokens& declarable, Condition where);
  /// Adds to the unit's doubts, definitions and references.
  void end(const Macros& macros, UnitReading& unit);

 private:
  struct Fork {
    Condition where;
    ParseState state;
  };
  static void join(std::vector<Fork>& forks);

  const Spellings& spellings_;
  std::vector<Role> c_roles_;
  std::vector<Role> cpp_roles_;
  bool is_cpp_ = false;
  std::vector<Fork> forks_;
  NameTable names_;
  Site last_;
};

}  // namespace faultline::scanning
