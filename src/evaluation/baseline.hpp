#pragma once

#include <vector>

#include "evaluation/measured_build.hpp"

namespace faultline::evaluation {

/// The sample before any bug is seeded: the products that build, and of their tests those that pass.
struct Baseline {
  std::vector<MeasuredBuild> builds;  ///< one for each product of the spectra
  Spectra spectra;
  StatementNumbers numbers;
  std::size_t unbuilt_products = 0;
  std::size_t unsound_tests = 0;
};

/// Throws UnfinishedError if no product builds, or no passing test covers any code.
Baseline run_baseline(ProjectCopy& project, const Sample& sample, std::size_t jobs);

}  // namespace faultline::evaluation
