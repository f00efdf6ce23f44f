#include <gmock/gmock.h>

#include "helpers/scratch.hpp"
#include "project/machine.hpp"
#include "project/source_copy.hpp"

namespace faultline::testing {
namespace {

class SourceCopy : public ::testing::Test, public Scratch {
 protected:
  SourceCopy() {
    write("top/lib/a.c", "a");
    write("top/lib/out/CMakeCache.txt", "");
    write("top/lib/state/store", "");
    write("top/common/sizes.h", "sizes");
  }

  const project::Project project_{.folder = path() / "top/lib", .build = {.source = path() / "top/lib"}};
};

TEST_F(SourceCopy, StandsAmongTheProjectsNeighboursAndLeavesOutOurState) {
  const std::filesystem::path copy =
      project::copy_project(project_, path() / "top/lib/state/one", path() / "top/lib/state").folder;
  EXPECT_FALSE(is_symlink(copy / "a.c"));
  EXPECT_EQ(read(copy / "../common/sizes.h"), "sizes");
  EXPECT_TRUE(is_symlink(copy / "out"));
  EXPECT_FALSE(exists(copy / "state"));

  // A build among the sources must not reach the user's own build tree.
  project::copy_sources(copy, path() / "tree");
  EXPECT_FALSE(exists(path() / "tree/out"));
}

TEST_F(SourceCopy, IsRestoredWithoutTouchingWhatIsUnchanged) {
  write("top/lib/b.c", "b");
  project::copy_project(project_, path() / "top/lib/state/one", path() / "top/lib/state");
  const auto restore = [&] { project::restore_copy(path() / "top/lib/state/one", path() / "top/lib/state/two"); };
  restore();
  const std::filesystem::path copy = project::project_below(project_, path() / "top/lib/state/two").folder;
  const std::vector<std::filesystem::path> files{"a.c", "b.c", "new/c.h"};
  const project::FileStamps before = project::stamps_of(copy, files);
  write(copy / "a.c", "changed");
  write(copy / "new/c.h", "");
  restore();
  EXPECT_EQ(read(copy / "a.c"), "a");
  EXPECT_FALSE(exists(copy / "new"));
  EXPECT_EQ(project::stamps_of(copy, files).at("b.c"), before.at("b.c"));
}

TEST(Variables, AreFoundAsEachLanguageNamesThem) {
  std::set<std::string> names;
  project::add_variables_named_in(R"x($A ${B:-1} $(C) $ENV{D} getenv("E") env::var("F") env!("G") os.environ['H'] I)x",
                                  names);
  EXPECT_THAT(names, ::testing::ElementsAre("A", "B", "C", "D", "E", "F", "G", "H"));
}

}  // namespace

}  // namespace faultline::testing
