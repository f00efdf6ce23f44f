#pragma once

#include <optional>
#include <set>
#include <string>

#include "support/place.hpp"

// The two preprocessors for Java that FeatureIDE brings. Each keeps every line at its number, and throws InputError
// for a directive that it cannot follow.
namespace faultline::build_systems {

using JavaSymbols = std::set<std::string, std::less<>>;

/// `//#if`, `//#elif`, `//#else`, `//#endif` and their kin, with the `//@` by which Antenna hides a line. Nothing if
/// a `//#condition` leaves the file out.
std::optional<std::string> apply_antenna(const SourceText& source, JavaSymbols symbols);

/// `if[X]`, `if_not[X]`, `else[X]` and `end[X]` in block comments, whose other text is code.
std::string apply_munge(const SourceText& source, const JavaSymbols& symbols);

}  // namespace faultline::build_systems
