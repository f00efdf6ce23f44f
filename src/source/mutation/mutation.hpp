#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spectra/language.hpp"

namespace faultline::source {

/// A small change within one line of a function.
struct Mutation {
  /// AOR, ROR, COR, LOR, SOR, ASR: another arithmetic, relational, conditional, bitwise, shift or assignment operator.
  /// COI: a negated condition. CRP: a constant off by one. SDL: a deleted statement.
  std::string kind;
  std::size_t line = 0;
  std::size_t begin = 0;  ///< the bytes that it replaces
  std::size_t end = 0;
  std::string original;
  std::string replacement;
  bool is_statement = false;

  bool operator==(const Mutation&) const = default;
};

/// In the order of the text. Leaves out what must be constant, assertions, and code that does not parse.
std::vector<Mutation> find_mutations(Language language, std::string_view text);

}  // namespace faultline::source
