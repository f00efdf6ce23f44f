#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "coverage/coverage_tools.hpp"
#include "coverage/gcov_build.hpp"
#include "coverage/jacoco_build.hpp"
#include "coverage/rust_build.hpp"
#include "process/process.hpp"

// Per-test coverage of the user's own commands, which we influence through their environment alone:
//
//   1. run the build command with instrumenting_environment(), in a folder that holds no plain build;
//   2. make an InstrumentedBuild of that folder, which must stay where it is;
//   3. run each test with prepare_test(FOLDER), then call read_test(FOLDER, its output).
namespace faultline::coverage {

/// Sets FAULTLINE_CFLAGS, for gcc and clang alike and for compiling and linking alike. Java needs nothing.
process::Environment instrumenting_environment();

/// Makes Cargo instrument the members of its workspace, and leaves the flags that the project gives rustc alone.
process::Environment rust_environment(const CoverageTools& tools);

/// A finished build of one product. Threads may share it.
class InstrumentedBuild {
 public:
  /// `tools` must outlive this. A damaged or foreign coverage file, now or later, gets a warning and is left out.
  InstrumentedBuild(const CoverageTools& tools, BuildPlace place, const Warn& warn);

  /// The lines that the product contains, executed or not; none if the build ignored FAULTLINE_CFLAGS. The list
  /// grows at its end if a test compiles more code.
  [[nodiscard]] std::vector<Statement> statements() const;
  /// Where the composed ones among them stand in the build folder, by absolute paths.
  [[nodiscard]] std::vector<ComposedLine> composed() const;

  /// Makes `folder`, empty, and returns the variables that send one run's coverage there.
  [[nodiscard]] process::Environment prepare_test(const std::filesystem::path& folder) const;

  /// `covered` is in ascending order. Java's stack is found in `output`. The folder can be removed afterwards.
  TestCoverage read_test(const std::filesystem::path& folder, std::string_view output);

 private:
  const CoverageTools* tools_;
  mutable std::mutex mutex_;
  ProductSources sources_;
  GcovBuild native_;
  EndingReader endings_;
  JacocoBuild java_;
  RustBuild rust_;
};

/// A test's output without the line in which each JVM announces the agent, which cannot be switched off.
std::string without_agent_notice(std::string_view output);

}  // namespace faultline::coverage
