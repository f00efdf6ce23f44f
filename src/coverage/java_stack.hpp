#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::coverage {

struct JavaFrame {
  std::string class_name;  ///< "bank/Account$Entry"
  std::size_t line = 0;

  bool operator==(const JavaFrame&) const = default;
};

/// The stack traces in a test's output, each innermost first, with the frames of a cause before those of the
/// exception that wraps it.
std::vector<std::vector<JavaFrame>> find_java_stacks(std::string_view output);

}  // namespace faultline::coverage
