#include "project/missing_dependency.hpp"

#include <gtest/gtest.h>

#include "helpers/scratch.hpp"

namespace faultline {
namespace {

class MissingDependency : public ::testing::Test, public testing::Scratch {
 protected:
  std::string in(const std::string& output) const {
    return missing_dependency(output, {.folder = path(), .build = {.source = path()}});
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
}

TEST_F(MissingDependency, IsNeverAFaultOfTheProjectOrAMereNotice) {
  write("config.h.in", "");
  write("src/shop/cart/Cart.java", "");
  write("utils/a.c", "");
  EXPECT_EQ(in("a.c:1:10: fatal error: config.h: No such file or directory\n    1 | #include <config.h>\n"), "");
  EXPECT_EQ(in("a.c:1:10: fatal error: gone.h: No such file or directory\n    1 | #include \"gone.h\"\n"), "");
  EXPECT_EQ(in("A.java:1: error: package shop.cart does not exist\n"), "");
  EXPECT_EQ(in("ld: cannot find -lutils\n"), "");
  EXPECT_EQ(in("b.c:3:1: error: expected ';'\nld: cannot find -lcore\n"), "");
  EXPECT_EQ(in("-- Could NOT find ICU\nCMake Error at CMakeLists.txt:3 (message):\n  A needs B\n"), "");
}

}  // namespace
}  // namespace faultline
