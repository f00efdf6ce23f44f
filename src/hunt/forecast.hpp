#pragma once

#include "execution/run.hpp"
#include "hunt/test_catalogue.hpp"
#include "reduction/order.hpp"
#include "store/history.hpp"

namespace faultline {

/// The entries of the runs, with their costs and their history. A product for each run, named by its number from 1.
///
/// A run that has not listed its tests is expected to have those in its sources and those that others listed. An
/// entry named `the_build` stands for the chance that the build fails, or for tests of which nothing is known.
/// The catalogue must have read the runs' configurations.
reduction::Suites forecast_suites(std::span<const Run> runs, TestCatalogue& catalogue, const History& history,
                                  reduction::OrderMethod method);

/// The entries of a hunt's first pairwise sample, from the sources alone.
reduction::Suites read_project_suites(const Project& project, const reduction::OrderOptions& options, const Warn& warn);

}  // namespace faultline
