#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "coverage/jacoco_files.hpp"
#include "coverage/product_sources.hpp"
#include "coverage/test_coverage.hpp"

namespace faultline::coverage {

/// The classes of one Java build that come from the project.
class JacocoBuild {
 public:
  /// Enters every line that the classes contain in `sources`, which must outlive this.
  JacocoBuild(std::vector<jacoco::Class> classes, ProductSources& sources, Warn warn);

  /// The agent's pattern for the classes that hold statements; empty if there are none. Leaving JUnit and the
  /// libraries alone saves most of the agent's time.
  [[nodiscard]] std::string includes() const;

  /// From the agent's file, and the stack traces in the test's output.
  [[nodiscard]] TestCoverage read_test(const std::filesystem::path& hits, std::string_view output) const;

 private:
  struct Class {
    jacoco::Class compiled;
    ProductSources::FileId file;
    std::map<std::size_t, std::uint32_t> statements;  ///< by compiled line

    void cover(const std::vector<std::size_t>& lines, TestCoverage& coverage) const;
  };

  ProductSources* sources_;
  Warn warn_;
  std::multimap<std::string, Class> classes_;  ///< by name
};

}  // namespace faultline::coverage
