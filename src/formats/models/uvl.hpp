#pragma once

#include "model/feature_model.hpp"
#include "support/error.hpp"

namespace faultline::formats {

inline constexpr std::size_t deepest_uvl_import = 100;

/// Reads imports from beside the file that `source` names. An imported feature keeps its plain name if that is unique
/// in the whole model, and is "alias.Name" otherwise. What an import brings has the line of the feature that names it.
FeatureModel parse_uvl(const SourceText& source, const Warn& warn = {});

/// No name may hold a dot or a double quote.
std::string uvl_text(const FeatureModel& model);

}  // namespace faultline::formats
