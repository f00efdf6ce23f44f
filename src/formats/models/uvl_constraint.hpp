#pragma once

#include <span>
#include <string>

#include "formats/models/uvl_syntax.hpp"

namespace faultline::formats {

/// What the names in a constraint mean.
struct UvlScope {
  const FeatureModel& model;
  std::string prefix;                          ///< that the features of an imported file carry in `model`
  std::span<const UvlFeature* const> origins;  ///< by feature, for the attributes; may be empty
};

Formula parse_uvl_constraint(const SourceText& source, const UvlConstraint& span, const UvlScope& scope);

}  // namespace faultline::formats
