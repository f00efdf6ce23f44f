#pragma once

#include "reduction/order.hpp"
#include "runner/ordered/test_catalogue.hpp"
#include "store/run.hpp"
#include "store/track_records.hpp"

namespace faultline::runner {

/// The entries of the runs, with their costs and their records. A product for each run, named by its number from 1.
///
/// A run that has not listed its tests is expected to have those in its sources and those that others listed. An
/// entry named `the_build` stands for the chance that the build fails, or for tests of which nothing is known.
/// The catalogue must have read the runs' configurations.
reduction::Suites forecast_suites(std::span<const store::Run> runs, TestCatalogue& catalogue,
                                  const store::TrackRecords& records, reduction::OrderMethod method);

}  // namespace faultline::runner
