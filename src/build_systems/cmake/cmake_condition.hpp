#pragma once

#include <functional>
#include <optional>
#include <string>

#include "model/formula.hpp"

namespace faultline::build_systems {

/// Where a variable is true or, given a value, has that value. Nothing if that is not known.
using CMakeAtom =
    std::function<std::optional<Formula>(const std::string& name, const std::optional<std::string>& value)>;

/// The condition of a `cmake_dependent_option`: a list of `if()` conditions that must all hold. Nothing if it uses more
/// than NOT, AND, OR, STREQUAL and parentheses.
std::optional<Formula> cmake_condition(const std::string& text, const CMakeAtom& atom);

}  // namespace faultline::build_systems
