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
  EXPECT_EQ(init("--no-tests"), Rules{R"("part/io")"});
  EXPECT_EQ(run("Options of project\ntop/fast\npart/io\n"), Endings{});
}

TEST_F(PresetRun, KnowsWhatACrateAsksOfAnOptionalMemberOfItsWorkspace) {
  file("Cargo.toml", "[workspace]\nmembers = ['app', 'base']\nresolver = '2'\n");
  crate("app", "app",
        "[dependencies]\nbase = { path = '../base', optional = true }\n"
        "[features]\nfull = ['dep:base']\nloud = ['base?/log']\n");
  crate("base", "base", "[features]\ndefault = ['io']\nio = []\nlog = []\n");
  EXPECT_THAT(init(), ::testing::UnorderedElementsAre(
                          R"("app/full" => "base/io")",
                          ::testing::MatchesRegex(R"(.*"app/loud".*"app/full".* => "base/log".*)")));
}

}  // namespace
}  // namespace faultline::testing
