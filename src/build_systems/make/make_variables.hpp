// What the text of Makefiles says of the variables that users may set.
#pragma once

#include <map>
#include <set>

#include "build_systems/options/branches.hpp"

namespace faultline::build_systems {

struct MakeVariable {
  std::string tested_at;
  std::set<std::string> compared_with;  ///< the empty text if its presence is tested
  std::string initial;                  ///< the plain word that it is first given
  bool is_derived = false;              ///< the Makefile computes it, which an argument would overrule
  std::string comment;                  ///< above its assignment
};

using MakeVariables = std::map<std::string, MakeVariable>;

void read_make_variables(const std::string& file, std::string_view text, MakeVariables& variables);

/// Where a variable has the value. For the empty one, that is also where it is not defined.
using MakeComparison = std::function<Truth(const std::string& variable, const std::string& value)>;

/// Each `$(error)`, with its message and where it is surely reached.
std::vector<std::pair<Formula, std::string>> make_errors(std::string_view text, const MakeComparison& comparison);

}  // namespace faultline::build_systems
