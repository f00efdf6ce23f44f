#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "source/test_cases.hpp"

namespace faultline::source {

struct ReachedFunction {
  std::shared_ptr<const Function> function;
  std::uint32_t depth = 0;  ///< 1 if the test itself calls it or names it
};

/// What Vo and Nguyen call the text of a test entry: a test, and all that it reaches in one product.
struct TestSource {
  std::shared_ptr<const Function> script;
  /// Nearest first. Holds the code that the test's fixtures reach, but not the fixtures' own.
  std::vector<ReachedFunction> reached;
  std::size_t assertions = 0;
  /// Of the script, the fixtures and all that they reach. Comments and layout do not count.
  std::uint64_t fingerprint = 0;
  /// False if some of it is C or C++ that was not preprocessed: equal text may then be different code.
  bool as_compiled = true;
};

/// Finds the sources of tests, and keeps each distinct one once for all products.
class TestSources {
 public:
  std::shared_ptr<const TestSource> of(const Program& program, const SourceTest& test);

 private:
  std::unordered_map<std::uint64_t, std::shared_ptr<const TestSource>> known_;
};

}  // namespace faultline::source
