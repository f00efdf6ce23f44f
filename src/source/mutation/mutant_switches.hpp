#pragma once

#include "source/mutation/mutation.hpp"

// Seeds bugs as mutant schemata (Untch, Offutt and Harrold, 1993): all mutations are written into the text at once,
// each behind a switch that an environment variable sets. So one build of a product serves every mutant.
namespace faultline::source {

/// With its number, the name of a switch in C and C++.
inline constexpr std::string_view switch_prefix = "faultline_bug_";

struct NumberedMutation {
  Mutation mutation;
  std::size_t number = 0;
};

/// The text with each mutation behind its switch, and every line where it was. No two may be on one line.
std::string with_switches(Language language, std::string_view text, std::span<const NumberedMutation> mutations);

/// The environment variable that turns a mutation on by being set.
std::string switch_variable(std::size_t number);

}  // namespace faultline::source
