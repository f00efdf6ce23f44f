#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

class PresetRun : public ::testing::Test, public Scratch {
 protected:
  using Endings = std::map<std::string, std::string>;
  using Rules = std::set<std::string>;

  void file(const std::string& name, const std::string& text) const { write("project/" + name, text); }

  /// In the body, t(NAME SCRIPT [PROPERTY VALUE]...) adds a test.
  void ctest(const std::string& body, const std::string& settings = {}) const {
    file("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(p NONE)
enable_testing()
function(t name script)
  add_test(NAME ${name} COMMAND sh -c "${script}")
  set_tests_properties(${name} PROPERTIES LABELS any ${ARGN})
endfunction()
)" + body);
    file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
    file("faultline.toml", "[build]\nsystem = 'cmake'\n" + settings);
  }

  void crate(const std::string& folder, const std::string& name, const std::string& rest,
             const std::string& code = {}) const {
    file(folder + "/Cargo.toml", "[package]\nname = '" + name + "'\nversion = '0.1.0'\n" + rest);
    file(folder + "/src/lib.rs", code);
  }

  Rules init(const std::string& arguments = {}) const {
    const Outcome outcome = shell("faultline init project --json " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return nlohmann::json::parse(outcome.out).at("constraints").get<Rules>();
  }

  /// For each test, the signature of its failure or else its verdict.
  Endings run(const std::string& selected = "R\n") const {
    write("selected.txt", selected);
    const Outcome outcome = shell("faultline run project --config selected.txt --json");
    const nlohmann::json result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result.at("build"), "passed") << outcome.err;
    Endings endings;
    for (const nlohmann::json& test : result.at("tests")) {
      const std::string ending = test.at(test.at("verdict") == "failed" ? "signature" : "verdict");
      EXPECT_TRUE(endings.emplace(test.at("name").get<std::string>(), ending).second) << test;
    }
    return endings;
  }
};

TEST_F(PresetRun, RunsACtestTestAfterThoseThatItDependsOn) {
  ctest(R"(
t(compare "test -f decoded" DEPENDS decode)
t(decode "cp encoded decoded" DEPENDS encode)
t(encode "touch encoded" DEPENDS network)
t(network "touch online")
t(start "touch server" FIXTURES_SETUP F)
t(use "test -f server" FIXTURES_REQUIRED F)
t(stop "rm server" FIXTURES_CLEANUP F)
t(offline "! test -f online")
)",
        "[test]\nskip = ['net*']\n");
  EXPECT_THAT(run(), ::testing::AllOf(::testing::SizeIs(7), ::testing::Each(::testing::Pair(::testing::_, "passed"))));
}

TEST_F(PresetRun, JudgesACtestTestByItsOwnResultAndNotByItsFixtures) {
  ctest(R"(
t(off true FIXTURES_SETUP F DISABLED ON)
t(bad "echo error: mine && false" FIXTURES_REQUIRED F)
t(good true FIXTURES_REQUIRED G)
t(untidy "echo error: untidy && false" FIXTURES_CLEANUP G)
t(broken "echo error: broken && false" FIXTURES_SETUP H)
t(blocked true FIXTURES_REQUIRED H)
)");
  EXPECT_EQ(run(), (Endings{{"off", "unjudged"},
                            {"bad", "error: mine"},
                            {"good", "passed"},
                            {"untidy", "error: untidy"},
                            {"broken", "error: broken"},
                            {"blocked", "unjudged"}}));
}

TEST_F(PresetRun, TakesTheCauseOfACtestFailureFromNeitherItsNameNorItsFrame) {
  ctest(R"(
t(IllegalInput "echo error: plain && false")
t(crash "kill -SEGV $$")
t(silent "echo no" PASS_REGULAR_EXPRESSION yes)
t(nested "echo 100% tests passed, fine && echo error: late && false")
t(needy true REQUIRED_FILES data)
t(twice true)
add_subdirectory(sub)
)");
  file("sub/CMakeLists.txt", "t(twice \"echo error: second && false\")\n");
  EXPECT_EQ(run(), (Endings{{"IllegalInput", "error: plain"},
                            {"crash", "killed by SIGSEGV (Segmentation fault)"},
                            {"silent", "the output lacks its PASS_REGULAR_EXPRESSION"},
                            {"nested", "error: late"},
                            {"needy", "Unable to find required file: data"},
                            {"twice", "error: second"}}));
}

TEST_F(PresetRun, DoesNotJudgeACtestTestWhoseProgramIsNotAmongTheTargets) {
  ctest("add_custom_target(some)\nadd_test(NAME other COMMAND ${CMAKE_BINARY_DIR}/other)\n", "targets = ['some']\n");
  EXPECT_EQ(run(), (Endings{{"other", "unjudged"}}));
}

TEST_F(PresetRun, KeepsAGoogleTestProgramWholeWhereAFilterWouldChangeItsVerdict) {
  ctest(R"(
foreach(name split off filtered later)
  add_test(NAME ${name} COMMAND ${CMAKE_SOURCE_DIR}/unit)
endforeach()
set_tests_properties(off PROPERTIES DISABLED ON)
set_tests_properties(filtered PROPERTIES ENVIRONMENT GTEST_FILTER=S.*)
set_tests_properties(later PROPERTIES DEPENDS split)
)");
  // It only looks like a GoogleTest program, which would take seconds to compile.
  write("unit.c", R"(#include <stdio.h>
const char mark[] = "_ZN7testing8UnitTest";
int main(void) { puts("S.\n  NOT_DISABLED_One\n  DISABLED_Two"); }
)");
  ASSERT_EQ(shell("cc unit.c -o project/unit").status, 0);
  EXPECT_EQ(
      run(),
      (Endings{
          {"split > S.NOT_DISABLED_One", "passed"}, {"off", "unjudged"}, {"filtered", "passed"}, {"later", "passed"}}));
}

TEST_F(PresetRun, LeavesNoFixtureOfCtestHalfSetUp) {
  ctest(R"(
t(create "mkdir db" FIXTURES_SETUP F)
t(query "test -d db" FIXTURES_REQUIRED F)
t(drop "rmdir db" FIXTURES_CLEANUP F)
t(once "mkdir kept" FIXTURES_SETUP G)
t(use "test -d kept" FIXTURES_REQUIRED G)
)");
  EXPECT_THAT(run(), ::testing::AllOf(::testing::SizeIs(5), ::testing::Each(::testing::Pair(::testing::_, "passed"))));
}

TEST_F(PresetRun, SeesSanitizerReportsSkipsAndTimeoutsInCtest) {
  ctest(R"(
t(quiet "echo a.c:1:2: runtime error: overflow")
t(meant "echo a.c:1:2: runtime error: overflow" PASS_REGULAR_EXPRESSION overflow)
t(bad "echo a.c:1:2: runtime error: overflow && false" WILL_FAIL ON)
t(away "exit 77" SKIP_RETURN_CODE 77)
t(slow "echo step 1 && sleep 9" TIMEOUT 0.2)
)");
  EXPECT_EQ(run(), (Endings{{"quiet", "a.c:1: runtime error: overflow"},
                            {"meant", "passed"},
                            {"bad", "passed"},
                            {"away", "unjudged"},
                            {"slow", "FAIL: timed out in CTest"}}));
}

TEST_F(PresetRun, HoldsTheResourcesOfCtestAcrossJobs) {
  ctest("set(hold \"flock -n " + (path() / "port").string() + " sleep 0.3 || touch " + (path() / "clash").string() +
        "\")\nif(A)\n  t(one ${hold} RESOURCE_LOCK port)\n  t(two ${hold} RUN_SERIAL ON)\nelse()\n"
        "  t(one ${hold} RESOURCE_LOCK port LABELS off)\nendif()\n");
  EXPECT_EQ(shell("faultline hunt project --jobs 2").status, 0);
  EXPECT_FALSE(std::filesystem::exists(path() / "clash"));
}

TEST_F(PresetRun, FailsIfCtestCannotDiscoverTests) {
  ctest("t(fine true)\nset_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_SOURCE_DIR}/find.cmake)\n");
  file("find.cmake", "message(FATAL_ERROR \"Error running test executable\")\n");
  EXPECT_EQ(shell("faultline hunt project").status, 1);
}

TEST_F(PresetRun, JudgesGoogleTestCasesAsCtestRunsTheirProgram) {
  ctest(R"(
foreach(name unit crash)
  add_test(NAME ${name} COMMAND ${CMAKE_SOURCE_DIR}/unit)
endforeach()
set_tests_properties(unit PROPERTIES ENVIRONMENT DATA=1)
)");
  write("unit.c", R"x(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
const char mark[] = "_ZN7testing8UnitTest";
int main(int count, char **words) {
  const char *filter = getenv("GTEST_FILTER");
  if (!getenv("DATA")) { puts("S.\n  Fills"); fflush(stdout); *(volatile int *)0 = 0; }
  if (count > 1) return puts("S.\n  Fills\n  Counts\n  Late\n  Bad") < 0;
  if (filter && (!strcmp(filter, "S.Fills") || !strcmp(filter, "S.Late"))) return 0;
  if (!filter) puts("[       OK ] S.Fills (0 ms)\n[       OK ] S.Counts (0 ms)");
  if (!filter) puts("[ RUN      ] S.Late\nerror: too late\n[  FAILED  ] S.Late (0 ms)");
  return puts("error: wrong") > 0;
}
)x");
  ASSERT_EQ(shell("cc unit.c -o project/unit").status, 0);
  EXPECT_EQ(run(), (Endings{{"unit > S.Fills", "passed"},
                            {"unit > S.Counts", "passed"},
                            {"unit > S.Late", "error: too late"},
                            {"unit > S.Bad", "error: wrong"},
                            {"crash", "killed by SIGSEGV (Segmentation fault)"}}));
}

TEST_F(PresetRun, JudgesAutomakeTestsAsMakeCheckDoesWithTheProjectsOwnCompiler) {
  file("configure.ac", R"(AC_INIT([p], [1])
AM_INIT_AUTOMAKE([foreign])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AS_IF([test -n "$CC$CFLAGS" || test "$CPPFLAGS" != " -DX"], [AC_MSG_ERROR([replaced])])
AM_CONDITIONAL([GUI], [false])
AC_CONFIG_FILES([Makefile gui/Makefile])
AC_OUTPUT
)");
  file("Makefile.am", R"(if GUI
SUBDIRS = gui
endif
TEST_EXTENSIONS = .sh .tap
SH_LOG_COMPILER = sh
TAP_LOG_COMPILER = sh
TAP_LOG_DRIVER = env AM_TAP_AWK=awk $(SHELL) $(top_srcdir)/tap-driver.sh
TESTS = hard.sh quiet.sh meant.sh lucky.sh away.sh some.tap none.tap bad.tap
XFAIL_TESTS = hard.sh meant.sh lucky.sh
)");
  file("gui/Makefile.am", "TESTS = absent\n");
  file("hard.sh", "echo error: no disk; exit 99");
  file("quiet.sh", "echo a.c:1:2: runtime error: overflow");
  file("meant.sh", "echo a.c:1:2: runtime error: overflow; false");
  file("lucky.sh", "true");
  file("away.sh", "exit 77");
  file("some.tap", "echo 1..2; echo 'ok 1 # SKIP'; echo ok 2");
  file("none.tap", "echo '1..0 # SKIP'");
  file("bad.tap", "echo 1..2; echo 'ok 1 # SKIP'; echo not ok 2 - sums");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'autoconf'\n[feature.A]\noff.flags = ['-DX']\n");
  EXPECT_EQ(run(), (Endings{{"hard.sh", "error: no disk"},
                            {"quiet.sh", "a.c:1: runtime error: overflow"},
                            {"meant.sh", "passed"},
                            {"lucky.sh", "FAIL: it passes, but is expected to fail"},
                            {"away.sh", "unjudged"},
                            {"some.tap", "passed"},
                            {"none.tap", "unjudged"},
                            {"bad.tap", "not ok 2 - sums"}}));
}

TEST_F(PresetRun, KeepsAMakefilesCompilerThatTheTraceDoesNotKnow) {
  file("Makefile", "CC = sh ./own --strict\nall:\n\t$(CC) a.c\n");
  file("own", "echo \"$*\" >given\n");
  file("a.c", "");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'make'\n[test]\nrun = 'grep -x -e \"--strict -DA a.c\" given'\n");
  EXPECT_THAT(run("R\nA\n"), ::testing::ElementsAre(::testing::Pair(::testing::_, "passed")));
}

TEST_F(PresetRun, JudgesRustTestsAsTheyRunInOneProgram) {
  crate(".", "p", "[lib]\ndoctest = false\n[features]\na = []\n", R"(use std::sync::atomic::*;
static FULL: AtomicBool = AtomicBool::new(false);
#[test] fn a_fills() { FULL.store(true, Ordering::SeqCst); }
#[test] fn b_counts() { assert!(FULL.load(Ordering::SeqCst)); }
#[test] fn b_needs_room() { assert!(!FULL.load(Ordering::SeqCst), "no room"); }
#[test] fn c_fails() { std::process::exit(3); }
#[test] fn d_reports() { println!("a.c:1:2: runtime error: overflow"); }
#[test] #[ignore] fn e_ignored() {}
)");
  init();
  Endings endings = run("Options of project\n");
  EXPECT_EQ(endings["src/lib.rs::b_counts"], "passed");
  EXPECT_NE(endings["src/lib.rs::b_needs_room"], "passed");
  EXPECT_NE(endings["src/lib.rs::c_fails"], "passed");
  EXPECT_EQ(endings["src/lib.rs::d_reports"], "a.c:1: runtime error: overflow");
  EXPECT_EQ(endings["src/lib.rs::e_ignored"], "unjudged");
}

TEST_F(PresetRun, GivesARustTestTheVariablesThatCargoWould) {
  crate(".", "p", "[lib]\nproc-macro = true\n[features]\na = []\n", R"(#[test]
fn sees() { for name in &["CARGO", "CARGO_PKG_NAME", "MINE"] { std::env::var(name).unwrap(); } }
)");
  file(".cargo/config.toml", "[env]\nMINE = '1'\n");
  init("--argument=--all-targets");
  EXPECT_EQ(run("Options of project\n"), (Endings{{"src/lib.rs::sees", "passed"}}));
}

TEST_F(PresetRun, BuildsAWorkspaceUnderCargosFirstResolver) {
  crate(".", "top", "edition = '2018'\n[workspace]\nmembers = ['part']\n[features]\nfast = []\n",
        "#[cfg(not(feature = \"fast\"))]\ncompile_error!(\"slow\");\n");
  crate("part", "part", "[features]\ndefault = ['io']\nio = []\n");
  EXPECT_THAT(init("--no-tests"), ::testing::IsSupersetOf({R"(!("package=part" | "package=top") => "part/io")",
                                                           R"("top/fast" | "package=part")"}));
  EXPECT_EQ(run("Options of project\ntop/fast\npart/io\n"), Endings{});
}

TEST_F(PresetRun, KnowsWhatACrateAsksOfAnOptionalMemberOfItsWorkspace) {
  file("Cargo.toml", "[workspace]\nmembers = ['app', 'base']\nresolver = '2'\n");
  crate("app", "app",
        "[dependencies]\nbase = { path = '../base', optional = true }\n"
        "[features]\nfull = ['dep:base']\nloud = ['base?/log']\n");
  crate("base", "base", "[features]\ndefault = ['io']\nio = []\nlog = []\n");
  EXPECT_THAT(init(),
              ::testing::IsSupersetOf({R"("app/full" => "base/io")", R"x("app/loud" => ("app/full" => "base/log"))x"}));
}

}  // namespace
}  // namespace faultline::testing
