#include "build_systems/ownership.hpp"

#include <gtest/gtest.h>

#include "build_systems/build_system.hpp"
#include "helpers/scratch.hpp"

namespace faultline {

using namespace build_systems;
namespace {

class MissingDependency : public ::testing::Test, public testing::Scratch {
 protected:
  std::string in(const std::string& output) const {
    toolchain::Step build = toolchain::Step::failure(output);
    output_reader({}).explain_build(build);
    attribute_failures(build, {.folder = path(), .build = {.source = path()}});
    return lacking_dependency(build);
  }
};

TEST_F(MissingDependency, IsNamedAsEachToolWordsIt) {
  EXPECT_EQ(in("a.c:1:10: fatal error: 'zip/z.h' file not found\n#include <zip/z.h>\n"), "<zip/z.h>");
  EXPECT_EQ(
      in("/usr/bin/ld: cannot find -lpam: No such file or directory\ncollect2: error: ld returned 1 exit status\n"),
      "-lpam");
  EXPECT_EQ(in("CMake Error at Find.cmake:230 (message):\n  Could NOT find ICU (missing: ICU_LIBRARY)\n"), "ICU");
  EXPECT_EQ(in("configure: error: Package requirements (fftw3f) were not met:\n"), "fftw3f");
  EXPECT_EQ(in("error: no matching package named `serde` found\n"), "serde");
  EXPECT_EQ(in("error: failed to get `serde` as a dependency of package `p v1.0.0`\n"), "serde");
  EXPECT_EQ(in("error[E0554]: `#![feature]` may not be used on the stable release channel\n"), "a nightly compiler");
  EXPECT_EQ(in("A.java:1: error: package org.slf4j does not exist\n"), "org.slf4j");
  EXPECT_EQ(in("make: bison: No such file or directory\nmake: *** [Makefile:2: all] Error 127\n"), "bison");
  EXPECT_EQ(in("CMake Error at /usr/share/Modules/FetchContent.cmake:9 (message):\n  Build step for json failed: 1\n"),
            "json");
}

TEST_F(MissingDependency, IsNeverAFaultOfTheProjectOrAMereNotice) {
  write("config.h.in", "");
  write("src/shop/cart/Cart.java", "");
  write("utils/a.c", "");
  write("include/shop/cart.h", "");
  write("CMakeLists.txt", "if(SHARED)\n  add_library(shop_shared SHARED a.c)\nendif()\n");
  EXPECT_EQ(in("a.c:1:10: fatal error: shop/old.h: No such file or directory\n    1 | #include <shop/old.h>\n"), "");
  EXPECT_EQ(in("ld: cannot find -lshop_shared\n"), "");
  EXPECT_EQ(in("sh: 1: git: not found\nthe generator failed\n"), "");
  EXPECT_EQ(in("a.c:1:10: fatal error: config.h: No such file or directory\n    1 | #include <config.h>\n"), "");
  EXPECT_EQ(in("a.c:1:10: fatal error: gone.h: No such file or directory\n    1 | #include \"gone.h\"\n"), "");
  EXPECT_EQ(in("A.java:1: error: package shop.cart does not exist\n"), "");
  EXPECT_EQ(in("ld: cannot find -lutils\n"), "");
  EXPECT_EQ(in("b.c:3:1: error: expected ';'\nld: cannot find -lcore\n"), "");
  EXPECT_EQ(in("-- Could NOT find ICU\nCMake Error at CMakeLists.txt:3 (message):\n  A needs B\n"), "");
}

}  // namespace
}  // namespace faultline
