#pragma once

#include <map>

#include "project/product_reader.hpp"
#include "source/test_source.hpp"

namespace faultline::runner {

/// The sources of a project's tests in each configuration, found without building.
class TestCatalogue {
 public:
  /// Keeps a reference to the project.
  TestCatalogue(const project::Project& project, const std::filesystem::path& state, const Warn& warn)
      : project_(project), reader_(project, state, warn) {}

  /// Reads those that are new, and returns false if it was stopped. The other calls take only those that were read.
  bool read(const Sample& configurations, std::size_t jobs, const std::stop_token& stop);

  /// The tests in `[source] tests`, by the names that they have there.
  [[nodiscard]] std::vector<std::string> names(const Configuration& configuration) const;
  /// For one of those names, or one that the project lists. Null if it is not found.
  std::shared_ptr<const source::TestSource> source(const Configuration& configuration, const std::string& test);

 private:
  struct ProductTests {
    project::ProductText text;
    std::vector<source::SourceTest> tests;
    std::map<std::string, std::shared_ptr<const source::TestSource>> sources;
  };

  const project::Project& project_;
  project::ProductReader reader_;
  source::TestSources distinct_;
  std::map<Configuration, ProductTests> products_;
};

}  // namespace faultline::runner
