#pragma once

#include "build_systems/build_context.hpp"
#include "coverage/instrumented_build.hpp"
#include "spectra/spectra.hpp"

// What the hunt and `evaluate` both need in order to turn a project's builds into spectra.
namespace faultline::runner {

/// With the project's features, the sources among its files, and no products.
Spectra empty_spectra(const project::Project& project, std::span<const std::filesystem::path> files);

/// Makes the context's builds count what they execute.
void instrument(build_systems::BuildContext& context);

coverage::BuildPlace build_place(const build_systems::BuildContext& context);

/// Copies the Java of a feature-composed product to `target`, so that it can be sliced when the build is gone. The
/// files without statements are its tests. Statements are numbered as in the build. Empty if nothing was composed.
SourcePaths keep_composed_sources(const build_systems::BuildContext& context, const coverage::InstrumentedBuild& build,
                                  const std::filesystem::path& target);

struct MeasuredTest {
  toolchain::Step step;  ///< with a failure's error lines
  coverage::TestCoverage coverage;
};

MeasuredTest run_measured(const build_systems::BuildContext& context, coverage::InstrumentedBuild& build,
                          const std::string& test, double time_limit, process::Environment extra = {});

}  // namespace faultline::runner
