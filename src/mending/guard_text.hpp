#pragma once

// The tests of `#if` lines as text. A test is kept as the operands of its outermost `&&`.

#include <string_view>

#include "support/strings.hpp"

namespace faultline::mending {

/// The operands of an outermost `&&` or `||`, without the parentheses around each; else the whole test.
Strings operands_of(std::string_view test, std::string_view sign);

std::string negation_of(const std::string& test);

/// Those of `tests` that `known` lacks, whatever their spaces and parentheses.
Strings without_tests(const Strings& tests, const Strings& known);

/// Joined by `&&`.
std::string all_of_tests(const Strings& tests);

/// The line that opens a conditional, as `#ifdef` or `#ifndef` where that can say it.
std::string opening_line(const Strings& tests);

/// The macros that the tests name.
Strings macros_in(const Strings& tests);

}  // namespace faultline::mending
