// libFuzzer's entry. scripts/fuzz builds it, and names the family of parsers in FAULTLINE_READER.
#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const name = std::getenv("FAULTLINE_READER");
  static const faultline::testing::Reader reader = faultline::testing::readers().at(name == nullptr ? "uvl" : name);
  reader({bytes, bytes + size});
  return 0;
}
