#pragma once

#include "model/feature_model.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// A header that declares more variables is refused.
inline constexpr std::size_t most_dimacs_variables = 5'000'000;

/// DIMACS CNF with names in "c NUMBER NAME" lines. Every variable is a feature. One without a name is called by its
/// number, and is abstract if others have names, since it then stands for no option.
FeatureModel parse_dimacs(const SourceText& source, const Warn& warn = {});

/// Variables that stand for no feature are marked "c NUMBER$ NAME".
std::string dimacs_text(const FeatureModel& model);

}  // namespace faultline::formats
