#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

/// One job tries the defaults, all off, all on, and then the other products of A and B, all in one tree.
class ReusedTree : public ::testing::Test, public HuntedProject {
 protected:
  void file(const std::string& name, const std::string& text) const { write("project/" + name, text); }

  void preset(const std::string& system, const std::string& first = "A", const std::string& second = "B") const {
    file("features.uvl", "features\n  R {abstract}\n    optional\n      \"" + first + "\"\n      \"" + second + "\"\n");
    file("faultline.toml", "[build]\nsystem = '" + system + "'\n");
  }

  void cmake(const std::string& languages, const std::string& body) const {
    preset("cmake");
    file("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p " + languages +
                               ")\nenable_testing()\noption(A a ON)\noption(B b ON)\n" + body);
  }

  void kconfig(const std::string& rules, const std::string& symbols = {}) const {
    preset("kconfig");
    file("Kconfig", "config A\n\tbool \"a\"\n\tdefault y\nconfig B\n\tbool \"b\"\n" + symbols);
    file("Makefile", "KCONFIG_CONFIG ?= .config\n-include $(KCONFIG_CONFIG)\n" + rules +
                         "\noldconfig:\n\tyes '' | /usr/bin/python3 -m oldconfig\n");
  }

  [[nodiscard]] Interactions faults() const { return interactions_of(hunt(1, "--jobs 1")["faults"]); }
};

TEST_F(ReusedTree, KeepsNoCachedVariableOfCMake) {
  cmake("NONE", "if(A)\n  set(SEEN 1 CACHE INTERNAL x)\nendif()\nadd_test(NAME t COMMAND test x${SEEN}${B} != xON)\n");
  EXPECT_EQ(faults(), (Interactions{{"!A", "B"}}));
}

TEST_F(ReusedTree, RepeatsACheckOfCMakeOnlyIfItsQuestionDiffers) {
  write("compiler", "#!/bin/sh\ncase \"$*\" in *-c*CheckIncludeFile*) echo >>" + (path() / "checked").string() +
                        ";; esac\nexec cc \"$@\"\n");
  cmake("C", R"(
include(CheckIncludeFile)
include(CheckCSourceCompiles)
include(CheckTypeSize)
check_include_file(stdio.h HAVE_STDIO)
check_type_size(char CHAR)
set(CMAKE_C_FLAGS -DA_${A})
check_c_source_compiles("#ifdef A_OFF\nint main(void) { return 0; }\n#endif" BY_FLAGS)
set(CMAKE_C_FLAGS "")
file(WRITE ${CMAKE_BINARY_DIR}/made.h "#define B_${B}")
set(CMAKE_REQUIRED_INCLUDES ${CMAKE_BINARY_DIR})
check_c_source_compiles("#include <made.h>\n#ifdef B_ON\nint main(void) { return 0; }\n#endif" BY_HEADER)
add_test(NAME t COMMAND test ${HAVE_STDIO}-${CHAR}-${BY_FLAGS}-${BY_HEADER} != 1-1-1-1)
)");
  const Outcome outcome = shell("chmod +x compiler; CC=$PWD/compiler faultline hunt project --json --jobs 1");
  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"!A", "B"}}));
  // A configure step looks for four headers, three of them for check_type_size.
  EXPECT_LT(read("checked").size(), 4 * result["builds"].get<std::size_t>());
}

TEST_F(ReusedTree, KeepsNoHeaderOrProgramOfAnotherCMakeConfiguration) {
  cmake("C", R"(
if(A)
  file(WRITE ${CMAKE_BINARY_DIR}/made.h "")
endif()
add_executable(app app.c)
target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
target_compile_definitions(app PRIVATE B_${B})
add_executable(tool EXCLUDE_FROM_ALL tool.c)
if(B)
  add_dependencies(app tool)
endif()
if(A)
  add_test(NAME t COMMAND sh -c "exec ./tool")
else()
  add_test(NAME t COMMAND true)
endif()
)");
  file("app.c", "#ifdef B_ON\n#include \"made.h\"\n#endif\nint main(void) { return 0; }\n");
  file("tool.c", "int main(void) { return 0; }\n");
  EXPECT_EQ(faults(), (Interactions{{"!A", "B"}, {"A", "!B"}}));
}

TEST_F(ReusedTree, CompilesAgainOnlyWhatCMakeGivesOtherContent) {
  cmake("C", R"(
file(WRITE ${CMAKE_BINARY_DIR}/same.h "int same;")
file(COPY ${A}/a.h DESTINATION .)
if(B)
  file(WRITE ${CMAKE_SOURCE_DIR}/b.h "#define B 1")
endif()
set(CMAKE_C_COMPILER_LAUNCHER sh -c "echo \"$*\" >>)" +
                 (path() / "compiled").string() + R"( && exec \"$@\"" sh)
add_executable(app app.c same.c)
target_include_directories(app PRIVATE ${CMAKE_BINARY_DIR})
add_test(NAME t COMMAND app ${A} ${B})
)");
  file("ON/a.h", "#define A 1\n");
  file("OFF/a.h", "#define A 0\n");
  file("b.h", "#define B 0\n");
  file("same.c", "#include \"same.h\"\n");
  file("app.c", R"(#include "a.h"
#include "b.h"
int main(int n, char **v) { return (v[1][1] == 'N') != A || (v[2][1] == 'N') != B; }
)");
  shell("touch -d '1 hour ago' project/b.h project/*/a.h");
  EXPECT_EQ(hunt(0, "--jobs 1")["builds"], 4);
  EXPECT_EQ(shell("grep -c same.c compiled").out, "1\n");
}

TEST_F(ReusedTree, CountsAHeaderThatCMakeWritesAmongTheSourcesAsAnEffect) {
  cmake("C", "configure_file(set.h.in ${CMAKE_SOURCE_DIR}/set.h)\nadd_library(a a.c)\nadd_test(NAME t COMMAND true)\n");
  file("set.h.in", "#define FIRST_@A@\n#define SECOND_@B@\n");
  file("a.c", "#include \"set.h\"\nint a;\n");
  EXPECT_EQ(hunt(0, "--jobs 1")["verdict"], "passed");
}

TEST_F(ReusedTree, IsBuiltAgainWhenAScriptOutsideTheCMakeProjectChanges) {
  cmake("NONE", "include(" + write("far away/rules.cmake", "set(BAD x)").string().insert(0, "\"") +
                    "\")\nadd_test(NAME t COMMAND test ${A}${B} != ${BAD})\n");
  hunt(0);
  EXPECT_EQ(hunt(0)["builds"], 0);
  write("far away/rules.cmake", "set(BAD ONOFF)");
  EXPECT_EQ(faults(), (Interactions{{"A", "!B"}}));
}

TEST_F(ReusedTree, KeepsNoCheckOrFileOfConfigureAndKnowsItsDefaults) {
  preset("autoconf", "enable-a", "enable-b");
  file("configure.ac", R"(AC_INIT([p], [1])
AC_ARG_ENABLE([a], [AS_HELP_STRING([--enable-a], [a])], [], [enable_a=yes])
AC_ARG_ENABLE([b], [AS_HELP_STRING([--enable-b], [b])])
AS_IF([test "$enable_a$enable_b" = yesno], [AC_MSG_ERROR([a needs b])])
AS_IF([test "$enable_a" = yes], [touch made])
AC_CACHE_CHECK([b], [p_cv_b], [p_cv_b=$enable_b])
AC_SUBST([p_cv_b])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
)");
  file("Makefile.in", "all:\n\ttest @p_cv_b@ = no || cat made\n");
  file("faultline.toml", "[build]\nsystem = 'autoconf'\n[test]\nrun = 'true'\n");
  EXPECT_EQ(faults(), (Interactions{{"!enable-a", "enable-b"}, {"enable-a", "!enable-b"}}));
}

TEST_F(ReusedTree, KeepsNothingOfAKconfigMakefileThatTracksNoOptions) {
  kconfig("all: out\nout:\n\ttest '$(CONFIG_A)-$(CONFIG_B)' != -y && echo $(CONFIG_A)-$(CONFIG_B) >out");
  EXPECT_EQ(faults(), (Interactions{{"!A", "B"}}));
}

TEST_F(ReusedTree, KeepsTheObjectsOfKbuildButNoGeneratedHeader) {
  kconfig(
      "all: a.o $(if $(CONFIG_A),made.h)\n\t$(if $(CONFIG_B),cat made.h,echo >plain)\nmade.h:\n\techo x >$@\n"
      "prepare:\n\techo same >same.h\nsame.h:\n\techo same >$@\n"
      "a.o: same.h\n\ttouch $@ .$@.cmd; echo >>" +
      (path() / "compiled").string());
  file("scripts/Kbuild.include", "");
  const nlohmann::json result = hunt(1, "--jobs 1");
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"!A", "B"}}));
  EXPECT_LE(read("compiled").size() + 3, result["builds"].get<std::size_t>());
}

TEST_F(ReusedTree, LeavesTheUsersKconfigFileAloneAndKnowsTheDefaults) {
  kconfig("all:\n\tcc -c $(if $(CONFIG_A),-DA) $(if $(CONFIG_B),-DB) a.c");
  file("a.c", "#if defined A && !defined B\n#error A needs B\n#endif\n");
  write("mine.config", "mine");
  const Outcome outcome = shell("KCONFIG_CONFIG=$PWD/mine.config faultline hunt project --json");
  EXPECT_EQ(interactions_of(nlohmann::json::parse(outcome.out)["faults"]), (Interactions{{"A", "!B"}}));
  EXPECT_EQ(read("mine.config"), "mine");
}

TEST_F(ReusedTree, KeepsNoProgramOfOtherCargoFeatures) {
  preset("cargo");
  file("Cargo.toml",
       "[package]\nname = 'p'\nversion = '0.1.0'\n[lib]\ndoctest = false\n[features]\ndefault = ['A']\nA = []\nB = []\n"
       "[[bin]]\nname = 'tool'\npath = 'tool.rs'\ntest = false\nrequired-features = ['A']\n");
  file("tool.rs", "fn main() {}\n");
  file("src/lib.rs",
       "#[test]\nfn t() { assert!(!cfg!(feature = \"B\") || std::fs::metadata(\"target/debug/tool\").is_ok()); }\n");
  EXPECT_EQ(faults(), (Interactions{{"!A", "B"}}));
}

TEST_F(ReusedTree, IsBuiltAgainWhenAFileOutsideTheCrateChangesAndKnowsTheDefaultFeatures) {
  preset("cargo");
  file("faultline.toml", "[build]\nsystem = 'cargo'\n[test]\nrun = 'true'\n");
  file("Cargo.toml", "[package]\nname = 'p'\nversion = '0.1.0'\n[features]\ndefault = ['A']\nA = []\nB = []\n");
  file("src/lib.rs", "include!(\"" + write("outside/rules.rs", "").string() + "\");\n");
  hunt(0);
  EXPECT_EQ(hunt(0)["builds"], 0);
  write("outside/rules.rs", "#[cfg(all(feature = \"A\", not(feature = \"B\")))]\ncompile_error!(\"no\");\n");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}}));
}

TEST_F(ReusedTree, IsBuiltAgainWhenAFolderOfTheClassPathChanges) {
  file("features.uvl", "features\n  R {abstract}\n    mandatory\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'featureide'\ncomposer = 'antenna'\nclasspath = ['" +
                             (path() / "classes").string() + "']\n[test]\nrun = 'true'\n");
  file("Main.java", "class Main {}\n");
  write("classes/deep/Old.class", "1");
  hunt(0);
  EXPECT_EQ(hunt(0)["builds"], 0);
  write("classes/deep/Old.class", "2");
  EXPECT_EQ(hunt(0)["builds"], 1);
}

}  // namespace
}  // namespace faultline::testing
