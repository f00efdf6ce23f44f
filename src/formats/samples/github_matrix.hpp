#pragma once

#include <string>

#include "model/feature_model.hpp"

namespace faultline::formats {

/// GitHub refuses a matrix with more jobs.
inline constexpr std::size_t most_github_jobs = 256;

/// A job for each configuration, as `strategy.matrix` of GitHub Actions takes it from `fromJSON`. It is one line, as a
/// step's output must be.
std::string github_matrix(const FeatureModel& model, const Sample& sample);

}  // namespace faultline::formats
