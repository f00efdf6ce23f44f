#pragma once

#include "cli/command.hpp"
#include "model/feature_model.hpp"
#include "sampling/coverage.hpp"

namespace faultline::cli {

/// What `sample` and `check` both take, so that the same words mean the same goal to both.
struct CoveringOptions {
  std::size_t strength = 2;
  std::string cover = "concrete";
  std::vector<std::string> excluded;

  void add_to(std::vector<Option>& options);
  /// With a constraint against each excluded combination. Throws InputError if no product is left.
  [[nodiscard]] FeatureModel restrict(FeatureModel model) const;
};

/// "1180 of 1200 interactions of strength 2 (98.33%)"; never 100% while one is missing.
std::string coverage_text(const sampling::InteractionCoverage& coverage, std::size_t strength);

}  // namespace faultline::cli
