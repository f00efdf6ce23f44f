#pragma once

#include "build_systems/build_context.hpp"
#include "coverage/coverage_tools.hpp"
#include "runner/coverage/coverage_request.hpp"
#include "runner/time_limits.hpp"

namespace faultline::runner {

/// Runs all tests of a product that was built with coverage, and gives its spectra. Of the unlisted tests, those are
/// kept that fail otherwise than a test that does not exist. Sources that the build composed are copied to `composed`.
/// Throws Stopped.
Measurement measure_tests(const build_systems::BuildContext& context, const CoverageRequest& request, Spectra blank,
                          const coverage::CoverageTools& tools, const TimeLimits& limits,
                          const std::filesystem::path& composed);

/// Coverage, and the lack of optimisation that goes with it, slow a program down by up to this factor.
inline constexpr double coverage_slowdown = 5;

}  // namespace faultline::runner
