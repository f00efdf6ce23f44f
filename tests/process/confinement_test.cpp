#include "process/confinement.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

TEST(Confinement, WorkWritesOnlyInItsFoldersAndTheCallerStaysFree) {
  if (!process::can_confine_writes()) GTEST_SKIP() << "this kernel has no Landlock";
  const Scratch scratch;
  const auto can_write = [&](const std::string& name) { return std::ofstream(scratch.path() / name).is_open(); };
  const std::vector folders{scratch.write("inside/old", "").parent_path()};
  process::with_writes_confined(folders, [&] {
    EXPECT_TRUE(can_write("inside/new"));
    EXPECT_FALSE(can_write("outside"));
  });
  EXPECT_TRUE(can_write("outside"));
}

}  // namespace
}  // namespace faultline::testing
