#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "coverage/gcov_files.hpp"
#include "coverage/native_stack.hpp"
#include "coverage/product_sources.hpp"
#include "coverage/test_coverage.hpp"

namespace faultline::coverage {

/// The translation units of one instrumented C or C++ build.
class GcovBuild {
 public:
  /// Enters every line that the build contains in `sources`, which must outlive this.
  GcovBuild(ProductSources& sources, Warn warn);

  [[nodiscard]] bool empty() const { return units_.empty(); }

  /// From the counters that GCOV_PREFIX sent to `counters`, and the endings of the test's processes.
  TestCoverage read_test(const std::filesystem::path& counters, const std::vector<Ending>& endings);

  struct Unit {
    gcov::Notes notes;
    std::vector<std::optional<ProductSources::FileId>> files;  ///< for each of the notes' files
    /// By the notes' file and line.
    std::vector<std::map<std::uint32_t, std::uint32_t>> statements;
  };

 private:
  /// Null if the notes cannot be read.
  const Unit* unit_at(const std::filesystem::path& notes);

  ProductSources* sources_;
  Warn warn_;
  std::map<std::filesystem::path, std::optional<Unit>> units_;
};

}  // namespace faultline::coverage
