#include "fuzz/readers.hpp"

#include <gtest/gtest.h>

#include "helpers/places.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"

namespace faultline::testing {
namespace {

std::vector<std::filesystem::path> inputs(const std::string& kind, const std::string& reader) {
  const std::filesystem::path folder = repository() / "tests/fuzz" / kind / reader;
  return std::filesystem::exists(folder) ? list_folder(folder) : std::vector<std::filesystem::path>();
}

TEST(Readers, AcceptTheirSeedsAndAcceptOrRefuseEveryBeginningOfThem) {
  for (const auto& [name, read] : readers()) {
    EXPECT_FALSE(inputs("seeds", name).empty()) << name;
    for (const std::filesystem::path& seed : inputs("seeds", name)) {
      const std::string bytes = read_bytes(seed);
      EXPECT_TRUE(read(bytes)) << seed;
      for (std::size_t size = 0; size < bytes.size(); size += 7) EXPECT_NO_THROW(read(bytes.substr(0, size))) << seed;
    }
  }
}

TEST(Readers, AcceptOrRefuseWhatOnceBrokeThem) {
  for (const auto& [name, read] : readers()) {
    for (const std::filesystem::path& finding : inputs("findings", name))
      EXPECT_NO_THROW(read(read_bytes(finding))) << finding;
  }
}

}  // namespace
}  // namespace faultline::testing
