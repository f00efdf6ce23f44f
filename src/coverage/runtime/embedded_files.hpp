#pragma once

#include <string_view>
#include <vector>

namespace faultline::coverage {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// The run-time support that the binary carries; CMakeLists.txt lists it.
std::vector<EmbeddedFile> embedded_files();

}  // namespace faultline::coverage
