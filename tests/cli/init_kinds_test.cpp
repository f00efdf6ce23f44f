// The kinds of option that `init` finds, each followed to the fault that it hides.
#include "cli/init_fixture.hpp"

namespace faultline::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

class InitKinds : public Init {
 protected:
  /// For tests that are not about the axes, and would take longer with them.
  void ignore(const std::string& names) const {
    std::string text = read("project/faultline.toml");
    file("faultline.toml", text.insert(text.find("ignore = [") + 10, names + ','));
    without_locating();
  }
};

TEST_F(InitKinds, VariesTheLinesOfAConfigurationHeaderInACopy) {
  file("Makefile", "tool: tool.c\n\t$(CC) -o $@ tool.c\n");
  file("tool_config.h",
       "#ifndef TOOL_CONFIG_H\r\n#define TOOL_CONFIG_H\r\n#define CIPHER\r\n/* #define STORE */\r\n#define LOG 1\r\n"
       "#define PRESENT 1\r\n#define SLOTS 4 // 0 to 9\r\n/* You must provide seal(). */\r\n//#define OWN_SEAL\r\n"
       "#define UNUSED\r\n#endif\r\n");
  file("tool.c", R"(#include "tool_config.h"
#if defined STORE && !defined CIPHER
#error the store needs the cipher
#endif
#if SLOTS > 0
int slots[SLOTS];
#endif
#ifdef OWN_SEAL
#endif
int main(void) {
#if defined STORE && !LOG && !defined PRESENT
  return slots[0];
#endif
}
)");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found),
            (Names{"CIPHER", "STORE", "LOG", "PRESENT", "SLOTS=0", "SLOTS=1", "SLOTS=9", "OWN_SEAL"}));
  EXPECT_EQ(found["constraints"].get<Names>(), Names{"STORE => CIPHER"});
  EXPECT_EQ(column(found["pinned"], "literal"), Names{"!OWN_SEAL"});
  EXPECT_THAT(column(found["left_out"], "name"), Contains("UNUSED"));
  ignore("'CC=*'");
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"STORE", "!LOG", "!PRESENT", "SLOTS=0"}}));
}

TEST_F(InitKinds, TakesAHeaderThatMakeReadsButNotThatOfABundledProject) {
  file("Makefile", "a.o: made.h\nmade.h: options.h\n\tcp options.h made.h\n");
  file("options.h", "#define OWN 1\n#if OWN\n#define INNER\n#endif\n#ifdef INNER\n#endif\n#undef INNER\n");
  file("zip/LICENSE", "");
  file("zip/zip_config.h", "#define BUNDLED 1\n");
  file("a.c", "#include \"made.h\"\n#include \"zip/zip_config.h\"\n#if OWN && BUNDLED\nint a;\n#endif\n");
  EXPECT_EQ(options_in(init()), Names{"OWN"});
}

TEST_F(InitKinds, GivesACommandItsOwnCopyOfAHeader) {
  file("config.h", "#define A\n//#define B\n");
  file("a.c", "#include \"config.h\"\n#if defined B && !defined A\nint x = y;\n#endif\n");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n      B\n");
  file("faultline.toml", "[build]\ncommand = 'cc -c \"$FAULTLINE_SOURCE/a.c\"'\nheaders = ['config.h']\n");
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"!A", "B"}}));
  file("faultline.toml", "[build]\ncommand = 'true'\nheaders = ['../config.h']\n");
  EXPECT_THAT(shell("faultline hunt project").err, HasSubstr("faultline.toml:3"));
}

TEST_F(InitKinds, VariesTheVariablesOfAMakefileByWhatTheyChange) {
  file("Makefile", R"(WITH_TLS ?= no
POOL := yes
IDLE = 0
ifeq ($(WITH_TLS),yes)
CFLAGS += -DUSE_TLS
ifdef SMALL
$(error TLS is not small)
endif
endif
ifneq ($(POOL),no)
CFLAGS += -DUSE_POOL
endif
ifdef SMALL
CFLAGS += -Os
endif
ifeq ($(IDLE),1)
UNREAD = 1
endif
ifeq ($(ZIP),1)
LDLIBS = -lno_such_library
endif
tool: tool.c
)");
  file("tool.c", "#ifdef USE_POOL\nint pool;\n#endif\nint main(void) {\n#ifdef USE_TLS\nreturn pool;\n#endif\n}\n");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found), (Names{"WITH_TLS", "POOL", "SMALL", "ZIP"}));
  EXPECT_EQ(found["constraints"].get<Names>(), Names{"!(WITH_TLS & SMALL)"});
  EXPECT_EQ(column(found["pinned"], "reason"), Names{"not installed: -lno_such_library"});
  EXPECT_THAT(column(found["left_out"], "name"), IsSupersetOf({"IDLE", "USE_TLS"}));
  ignore("'CC=*'");
  const nlohmann::json faults = hunt(1)["faults"];
  ASSERT_EQ(interactions_of(faults), (Interactions{{"WITH_TLS", "!POOL"}}));
  EXPECT_THAT(faults[0]["command"].get<std::string>(), HasSubstr("POOL=no"));
}

TEST_F(InitKinds, HuntsInAMesonProject) {
  file("meson_options.txt", R"(option('zip', type: 'feature', value: 'auto')
option('absent', type: 'feature', value: 'auto')  # option('no')
option('log', type: 'boolean',
       value: false)
option('mode', type: 'combo', choices: ['slow', 'fast'])
option('slots', type: 'integer', min: 1, max: 4, value: 4)
option('owner', type: 'string')
)");
  file("meson.build", R"(project('p', 'c')
zip = get_option('zip')
dependency('no-such-package', required: get_option('absent'), method: 'pkg-config')
if zip.disabled() and get_option('log')
  error('the log is zipped')
endif
check = find_program('check.sh')
test('a b', check, args: [get_option('mode'), get_option('slots').to_string(), get_option('owner')])
test('expected', find_program('false'), should_fail: true)
)");
  file("check.sh", "#!/bin/sh\ntest $1$2 != fast1 || { echo 'error: too fast'; exit 1; }\n");
  shell("chmod +x project/check.sh");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found), (Names{"zip", "absent", "log", "mode=slow", "mode=fast", "slots=1"}));
  EXPECT_EQ(found["constraints"].get<Names>(), Names{"log => zip"});
  EXPECT_EQ(column(found["pinned"], "reason"), Names{"not installed: no-such-package"});
  ignore("'log'");
  const nlohmann::json faults = hunt(1)["faults"];
  ASSERT_EQ(faults.size(), 1U);
  EXPECT_THAT(faults[0]["interaction"].get<Names>(), Contains("slots=1"));
  EXPECT_EQ(faults[0]["signature"], "error: too fast");
  EXPECT_EQ(faults[0]["tests"].get<Names>(), Names{"a b"});
}

TEST_F(InitKinds, JudgesCMakesOptionsByWhatTheyChangeAndTakesItsRules) {
  cmake(R"(
foreach(name IDLE WITH_DOC_PARSER BUILD_DOCS CHECKED WITH_ZIP WITH_A WITH_B WITH_C WITH_D)
  option(${name} "" OFF)
endforeach()
option(CMAKE_POSITION_INDEPENDENT_CODE "" OFF)
set(P_CONTEXT 8 CACHE STRING "")
set(CONTEXT ${P_CONTEXT})
configure_file(sizes.h.in sizes.h)
add_library(p p.c)
target_include_directories(p PRIVATE ${PROJECT_BINARY_DIR})
foreach(name WITH_DOC_PARSER WITH_A WITH_B WITH_C WITH_D)
  if(${name})
    target_compile_definitions(p PRIVATE HAS_${name})
  endif()
endforeach()
if(WITH_ZIP)
  add_executable(tool p.c)
  target_link_libraries(tool no_such_library)
endif()
if(BUILD_DOCS)
  add_custom_target(docs)
endif()
if(CHECKED)
  target_compile_options(p PRIVATE --coverage)
endif()
if(WITH_A AND NOT WITH_B)
  message(FATAL_ERROR "A needs B")
endif()
)",
        "C");
  file("sizes.h.in", "#cmakedefine CONTEXT @CONTEXT@\n");
  file("p.c",
       "#include \"sizes.h\"\n#ifdef CONTEXT\n#endif\n#if defined HAS_WITH_C && defined HAS_WITH_D\n#error "
       "one\n#endif\nint p;\n");
  file("configure.ac", "if test \"$with_c\" = yes; then\n  with_b=no\nfi\n");
  const nlohmann::json found = init();
  EXPECT_THAT(options_in(found), IsSupersetOf({"P_CONTEXT=0", "CMAKE_POSITION_INDEPENDENT_CODE", "BUILD_SHARED_LIBS",
                                               "CMAKE_BUILD_TYPE=Release"}));
  EXPECT_EQ(column(found["ignored"], "name"), Names{"IDLE"});
  EXPECT_EQ(column(found["pinned"], "literal"), (Names{"!BUILD_DOCS", "!CHECKED", "!WITH_ZIP"}));
  EXPECT_EQ(found["constraints"].get<Names>(), (Names{"WITH_A => WITH_B", "!(WITH_C & WITH_B)", "!(WITH_C & WITH_D)"}));
  EXPECT_TRUE(found["check"]["builds"]);
  EXPECT_GT(found["estimate"]["hunt_seconds"], found["estimate"]["scan_seconds"]);
}

TEST_F(InitKinds, VariesTheCompilerAndWhatItIsAskedTo) {
  file("a.c", R"(int main(void) {
#if defined __clang__ && __STDC_VERSION__ > 201710L
  int unused;
#endif
  return 0;
}
)");
  file("b.cpp", "int b;\n");
  EXPECT_THAT(shell("faultline init project --vary warning").err, HasSubstr("warnings"));
  EXPECT_THAT(init("--vary warnings --vary standards")["features"].get<Names>(),
              IsSupersetOf({"CC=clang", "C_STANDARD=2x", "CXX_STANDARD=20"}));
  ignore("'CXX_STANDARD', 'C_STANDARD=1*'");
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"CC=clang", "warnings", "C_STANDARD=2x"}}));
}

TEST_F(InitKinds, CoversEveryPairWithTheTestsAndBuildsWithoutThemToo) {
  cmake(R"(
foreach(name A B C D E BUILD_TESTING)
  option(${name} "" OFF)
endforeach()
if(BUILD_TESTING)
  add_test(NAME t COMMAND sh -c "echo ${A} ${B} ${C} ${D} ${E} >> )" +
        (path() / "tested").string() + R"(")
endif()
if(C AND NOT BUILD_TESTING)
  add_custom_target(broken ALL false)
endif()
)");
  init();
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"C", "!BUILD_TESTING"}}));
  EXPECT_TRUE(result["unjudged"].empty());
  EXPECT_EQ(
      shell("awk '{for (i = 1; i < 6; i++) for (j = i + 1; j < 6; j++) print i, $i, j, $j}' tested | sort -u | wc -l")
          .out,
      "40\n");
}

class CMakeGenerators : public InitKinds, public ::testing::WithParamInterface<const char*> {};

TEST_P(CMakeGenerators, BuildTheProgramsOfTestsAndInstallIntoAFolderOfOurs) {
  cmake(R"(
option(A "" OFF)
option(B "" OFF)
add_executable(check EXCLUDE_FROM_ALL check.c)
target_compile_definitions(check PRIVATE A=$<BOOL:${A}>)
add_test(NAME t COMMAND check)
install(FILES check.c DESTINATION )" +
            (path() / "outside").string() + R"()
if(B)
  install(FILES absent DESTINATION share)
endif()
)",
        "C");
  file("check.c", "int main(void) { return A; }\n");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n      B\n");
  file("faultline.toml", std::string("[build]\nsystem = 'cmake'\narguments = ['-G', '") + GetParam() + "']\n");
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"A"}, {"B"}}));
  EXPECT_FALSE(std::filesystem::exists(path() / "outside"));
}

INSTANTIATE_TEST_SUITE_P(All, CMakeGenerators, ::testing::Values("Unix Makefiles", "Ninja Multi-Config"));

TEST_F(InitKinds, TakesMakefilesWhereNinjaRefusesTheProject) {
  cmake(
      "option(A \"\" OFF)\nadd_custom_target(link ALL COMMAND touch link BYPRODUCTS link)\nadd_test(NAME t COMMAND "
      "echo ${A})\n");
  EXPECT_TRUE(init()["check"]["builds"]);
  EXPECT_EQ(hunt(0)["verdict"], "passed");
}

TEST_F(InitKinds, TakesMakefilesWhereAProjectReliesOnTheirOrder) {
  cmake(R"(
option(A "" OFF)
add_custom_target(z ALL touch made.h)
add_executable(a EXCLUDE_FROM_ALL a.c)
add_library(b b.c)
target_include_directories(b PRIVATE ${PROJECT_BINARY_DIR})
add_test(old_form a)
)",
        "C");
  file("a.c", "int main(void) { return 0; }\n");
  file("b.c", "#include \"made.h\"\n");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("selected.txt", "R\n");
  EXPECT_EQ(answer("faultline run project --config selected.txt", 0)["tests"][0]["verdict"], "passed");
}

TEST_F(InitKinds, RunsAChainOfTestsOnceInAnyOrder) {
  cmake("option(A \"\" OFF)\nforeach(i 5 2 6 1 4 3)\n  add_test(NAME t${i} COMMAND sh -c \"echo ${i} >> " +
        (path() / "ran").string() +
        "\")\n  math(EXPR before \"${i} - 1\")\n  set_tests_properties(t${i} PROPERTIES DEPENDS "
        "t${before})\nendforeach()\n");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("selected.txt", "R\n");
  EXPECT_EQ(answer("faultline run project --config selected.txt", 0)["tests"].size(), 6U);
  EXPECT_EQ(read("ran"), "1\n2\n3\n4\n5\n6\n");
}

TEST_F(InitKinds, BuildsEachMemberOfAWorkspaceAloneAndInTheReleaseProfile) {
  file("Cargo.toml", "[workspace]\nmembers = ['base', 'engine']\nresolver = '2'\n");
  file("base/Cargo.toml",
       "[package]\nname = 'base'\nversion = '0.1.0'\n[features]\nclock = []\nslow = []\n"
       "[package.metadata.cargo-all-features]\ndenylist = ['slow']\n");
  file("base/src/lib.rs", "#[cfg(feature = \"clock\")]\npub fn now() {}\n");
  file("engine/Cargo.toml",
       "[package]\nname = 'engine'\nversion = '0.1.0'\n[dependencies]\nbase = { path = '../base' }\n"
       "[dev-dependencies]\nbase = { path = '../base', features = ['clock'] }\n");
  file("engine/src/lib.rs", "#[cfg(not(debug_assertions))]\npub fn time() { base::now() }\n");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found), (Names{"base/clock", "base/slow", "package=base", "package=engine", "profile=release"}));
  EXPECT_EQ(column(found["pinned"], "literal"), Names{"!base/slow"});
  EXPECT_FALSE(found["tests"]);
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"!base/clock", "!package=base", "profile=release"}}));
  EXPECT_TRUE(result["missing_constraints"].empty());
}

TEST_F(InitKinds, ReadsKconfigInASubfolderWithTheMakefilesVariablesAndItsNumbers) {
  file("Makefile",
       "export WANTED = y\nall:\n\t! grep -qx CONFIG_SLOTS=16 .config\n"
       "olddefconfig:\n\t/usr/bin/python3 -m olddefconfig src/Kconfig\n");
  file("src/Kconfig", R"k(config OFFERED
	def_bool "$(WANTED)"
config CACHE
	bool "cache"
	depends on OFFERED
config SLOTS
	int "slots"
	depends on CACHE
	range 1 16
	default 4
config STATS
	bool "statistics"
	depends on CACHE && SLOTS > 1
)k");
  EXPECT_EQ(options_in(init()), (Names{"CACHE", "SLOTS=1", "SLOTS=16", "STATS"}));
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), Interactions{{"SLOTS=16"}});
  EXPECT_TRUE(result["missing_constraints"].empty());
}

TEST_F(InitKinds, SaysWhetherTheDefaultsWork) {
  file("a.c", "#ifdef A\n#endif\nint x = y;\n");
  EXPECT_THAT(shell("faultline init project").out,
              ::testing::AllOf(HasSubstr("do not build"), Not(HasSubstr("will take"))));
  file("a.c", "#ifdef A\n#endif\n");
  file("tests/t.c", "int main(void) { return 1; }\n");
  EXPECT_THAT(shell("faultline init project --force").out,
              ::testing::AllOf(HasSubstr("1 failed"), HasSubstr("a scan will take")));
}

}  // namespace
}  // namespace faultline::testing
