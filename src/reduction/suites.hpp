#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "source/test_source.hpp"

namespace faultline::reduction {

struct SuiteProduct {
  std::string name;
  Configuration configuration;
  double build_seconds = 0;  ///< to pay before its first test; 0 if it is built
};

/// One test in one product.
struct TestEntry {
  std::size_t product = 0;
  std::string test;
  std::shared_ptr<const source::TestSource> source;  ///< null if it was not found
  /// Without one, the mean of the same test in other products, or else of all tests, or else one second.
  std::optional<double> seconds;
  std::size_t earlier_runs = 0;  ///< in this product, by earlier hunts
  std::size_t earlier_failures = 0;
};

/// All that is known about the tests of a sample before any of them runs.
struct Suites {
  std::vector<SuiteProduct> products;
  std::vector<TestEntry> entries;
};

/// Indexes of entries, first to run first.
using EntryOrder = std::vector<std::size_t>;

/// Adds an entry for each of a product's tests, by the names that its runner gives them. One whose source the
/// program does not hold is added all the same.
void add_entries(Suites& suites, std::size_t product, std::span<const std::string> tests,
                 const source::Program& program, source::TestSources& sources);

/// The time that each entry is expected to take.
std::vector<double> expected_seconds(const Suites& suites);

/// For each entry, the first that has the same name, test and reachable code; itself if its code is not known.
std::vector<std::size_t> first_identical(const Suites& suites);

}  // namespace faultline::reduction
