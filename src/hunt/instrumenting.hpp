#pragma once

#include "coverage/instrumented_build.hpp"
#include "project/site.hpp"
#include "spectra/spectra.hpp"

// What the hunt and `evaluate` both need in order to turn a project's builds into spectra.
namespace faultline {

/// With the project's features, the sources among its files, and no products.
Spectra empty_spectra(const Project& project, std::span<const std::filesystem::path> files);

/// Makes the site's builds count what they execute.
void instrument(Site& site);

coverage::BuildPlace build_place(const Site& site);

/// Copies the Java of a feature-composed product to `target`, so that it can be sliced when the build is gone. The
/// files without statements are its tests. Statements are numbered as in the build. Empty if nothing was composed.
SourcePaths keep_composed_sources(const Site& site, const coverage::InstrumentedBuild& build,
                                  const std::filesystem::path& target);

struct MeasuredTest {
  Step step;  ///< with a failure's error lines
  coverage::TestCoverage coverage;
};

MeasuredTest run_measured(const Site& site, coverage::InstrumentedBuild& build, const std::string& test,
                          double time_limit, process::Environment extra = {});

}  // namespace faultline
