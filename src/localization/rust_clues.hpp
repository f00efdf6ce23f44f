#pragma once

#include <map>
#include <span>

#include "localization/build_failure.hpp"

namespace faultline::localization {

/// Rust is not sliced, so this adds what the text of one file says to the ranked locations: a line with operators has
/// more to get wrong, and a `cfg` that names one of the features beside a suspect, or a constant under it that a
/// suspect uses, is a suspect too. They are not sorted again.
void add_rust_clues(const SourceText& file, std::span<const std::string> features, std::vector<Location>& ranked);

}  // namespace faultline::localization
