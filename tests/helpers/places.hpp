#pragma once

#include <filesystem>

namespace faultline::testing {

std::filesystem::path repository();
std::filesystem::path faultline_binary();
/// The folder of public data beside the repository.
std::filesystem::path shared();

}  // namespace faultline::testing

#define SKIP_WITHOUT_SHARED() \
  if (!std::filesystem::exists(faultline::testing::shared())) GTEST_SKIP() << "needs the public data in ../shared"
