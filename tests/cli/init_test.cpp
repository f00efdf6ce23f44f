#include <gmock/gmock.h>

#include "cli/init_fixture.hpp"

namespace faultline::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

TEST_F(Init, AsksCMakeForWrappedHiddenDependentAndValuedOptions) {
  cmake(R"cmake(
macro(switch name)
  set(${name} OFF CACHE BOOL "Say \"hi\"\n]] // twice")
endmacro()
switch(A)
switch(B)
if(A)
  option(INNER "" ON)
endif()
include(CMakeDependentOption)
cmake_dependent_option(DEPENDENT "" ON "UNIX;A OR NOT B" OFF)
set(TLS 1.2 CACHE STRING "")
set_property(CACHE TLS PROPERTY STRINGS 1.2 1.3)
set(SIZE 8 CACHE STRING "")
option(BUILD_DOCS "" ON)
option(P_BUILD_TESTS "" OFF)
if(P_BUILD_TESTS)
  add_test(NAME t COMMAND test "${TLS}${INNER}" != 1.3ON)
endif()
)cmake");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found),
            (Names{"A", "B", "INNER", "DEPENDENT", "TLS=1_2", "TLS=1_3", "BUILD_DOCS", "P_BUILD_TESTS"}));
  EXPECT_EQ(found["constraints"].get<Names>(), (Names{"INNER => A", "DEPENDENT => (A | !B)"}));
  EXPECT_EQ(column(found["pinned"], "literal"), Names{"!BUILD_DOCS"});
  EXPECT_EQ(column(found["left_out"], "name"), Names{"SIZE"});
  const nlohmann::json result = hunt(1);
  ASSERT_EQ(result["faults"].size(), 1U);
  Interactions named = result["faults"][0]["equivalents"].get<Interactions>();
  named.merge(interactions_of(result["faults"]));
  EXPECT_THAT(named, Contains(Names{"INNER", "TLS=1_3", "P_BUILD_TESTS"}));
  EXPECT_TRUE(result["missing_constraints"].empty());
}

TEST_F(Init, TakesTheValuesThatACMakeHelpListsAfterAColonIfTheDefaultIsAmongThem) {
  cmake(R"cmake(
set(KIND float CACHE STRING "The type of a sample: double, float (default), int16_t")
set(GREETING hello CACHE STRING "Shown at the start: short, polite")
add_compile_definitions(KIND=${KIND})
)cmake");
  EXPECT_EQ(options_in(init()), (Names{"KIND=double", "KIND=float", "KIND=int16_t"}));
}

TEST_F(Init, PinsTheOptionsWhoseDependenciesAreNotInstalled) {
  cmake(R"(
option(OTHER "" ON)
option(FIRST "" ON)
option(SECOND "" OFF)
option(WITH_QUIET "" ON)
if(FIRST)
  find_package(NoSuchOne REQUIRED)
endif()
if(SECOND)
  find_program(TOOL no-such-tool REQUIRED)
endif()
if(WITH_QUIET)
  include(FindPackageHandleStandardArgs)
  find_package_handle_standard_args(Quiet DEFAULT_MSG QUIET_LIBRARY)
  set(WITH_QUIET OFF)
endif()
)");
  const nlohmann::json pinned = init()["pinned"];
  EXPECT_EQ(column(pinned, "literal"), (Names{"!FIRST", "!SECOND", "!WITH_QUIET"}));
  EXPECT_THAT(column(pinned, "reason"), Contains("not installed: NoSuchOne"));
}

TEST_F(Init, NeverBlamesAnOptionThatCMakeOverrides) {
  cmake(R"(
option(SMALL "" OFF)
option(CACHING "" OFF)
if(SMALL)
  set(CACHING OFF)
endif()
add_test(NAME t COMMAND test ${CACHING} = OFF)
)");
  EXPECT_EQ(init()["constraints"].get<Names>(), Names{"!(SMALL & CACHING)"});
  file("features.uvl", "features\n  R {abstract}\n    optional\n      SMALL\n      CACHING\n");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), Interactions{{"CACHING"}});
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"SMALL", "CACHING"}}));
}

TEST_F(Init, SplitsAGoogleTestProgramIntoItsCases) {
  cmake(R"(
option(A "" OFF)
find_package(GTest REQUIRED)
add_executable(unit unit.cpp)
target_link_libraries(unit GTest::gtest_main)
add_test(NAME unit COMMAND unit)
)",
        "CXX");
  file("unit.cpp",
       "#include <gtest/gtest.h>\nTEST(S, Good) {}\nTEST(S, Bad) { FAIL(); }\nTEST(S, Away) { GTEST_SKIP(); }\nTEST(S, "
       "DISABLED_Off) {}\n");
  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n");
  file("faultline.toml", "[build]\nsystem = 'cmake'\n");
  write("selected.txt", "R\nA\n");
  const nlohmann::json result = answer("faultline run project --config selected.txt", 1);
  std::map<std::string, std::string> verdicts;
  for (const nlohmann::json& test : result["tests"]) verdicts[test["name"]] = test["verdict"];
  EXPECT_EQ(verdicts, (std::map<std::string, std::string>{
                          {"unit > S.Good", "passed"}, {"unit > S.Bad", "failed"}, {"unit > S.Away", "unjudged"}}));
}

TEST_F(Init, OverwritesNothingUnaskedAndSaysWhatIsWrong) {
  file("README", "");
  EXPECT_THAT(
      shell("faultline init project").err,
      ::testing::AllOf(HasSubstr("found no project"), HasSubstr("meson.build (meson)"), HasSubstr("[build]\n")));
  EXPECT_THAT(shell("faultline init project --system cmaek").err, HasSubstr("cmake"));
  file("main.c", "int main(void) { return 0; }\n");
  EXPECT_THAT(shell("faultline init project --argument=CC=cc").err, HasSubstr("found no option"));
  file("main.c", "#ifdef FAST\n#endif\n");
  file("faultline.toml", "mine");
  const Outcome refused = shell("faultline init project");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--force"));
  EXPECT_EQ(read("project/faultline.toml"), "mine");
  EXPECT_FALSE(std::filesystem::exists(path() / "project/features.uvl"));
  EXPECT_EQ(options_in(init("--force")), Names{"FAST"});
}

TEST_F(Init, TakesMacrosForOptionsAndErrorGuardsForConstraints) {
  file("lib.h",
       "\xEF\xBB\xBF#ifndef LIB_H\r\n#define LIB_H\r\n#include <limits.h>\r\n#ifndef LEVEL\r\n#define LEVEL "
       "(1)\r\n#endif\r\n"
       "#define OWN 1\r\n#if defined(SSL) && \\\r\n  !defined NET /* needed */\r\n#error no network\r\n#endif\r\nint "
       "f(void);\r\n#endif\r\n");
  file("lib.c", R"(#include "lib.h"
/* #ifdef IN_COMMENT */
#if defined _WIN32 || defined HAVE_THING || !OWN || INT_MAX < 5
#endif
#ifdef HOME_DIR
const char *home = HOME_DIR;
#endif
#ifdef ZIP
#include <no_such_header.h>
#endif
#if LEVEL == 0
#elif LEVEL == 3 && !defined SSL
#error level 3 is secret
#endif
int f(void) {
#if defined NET && LEVEL == 0
  return 1;
#endif
  return 0;
}
)");
  file("tests/one.c", "#include \"lib.h\"\nint main(void) { return f(); }\n");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found), (Names{"LEVEL=0", "LEVEL=3", "NET", "SSL", "ZIP"}));
  EXPECT_EQ(column(found["left_out"], "name"), (Names{"HAVE_THING", "HOME_DIR"}));
  EXPECT_EQ(column(found["pinned"], "literal"), Names{"!ZIP"});
  const nlohmann::json result = hunt(1);
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"NET", "LEVEL=0"}}));
  EXPECT_EQ(result["faults"][0]["locations"][0]["line"], 17);
  EXPECT_TRUE(result["missing_constraints"].empty());
}

TEST_F(Init, SurvivesBrokenConditions) {
  file("Makefile", "CFLAGS = -DTRACE_LEVEL=1\nall: a.o\n");
  file("a.c", "#ifdef TRACE\n#endif\n#if TRACE_LEVEL\n#endif\n#if defined !\n#endif\n");
  EXPECT_EQ(options_in(init()), (Names{"TRACE", "TRACE_LEVEL"}));
}

TEST_F(Init, NamesAFolderByItselfAndNotByALinkToIt) {
  file("tests/check.c", "#ifdef B\n#endif\n");
  file("a.c", "#ifdef A\n#endif\n");
  shell("cd project; for link in a b c x y z; do ln -s tests $link; done");
  EXPECT_EQ(options_in(init()), Names{"A"});
}

TEST_F(Init, RefusesAVoidFeatureIdeModelAndUsesOneWhoseNamesUvlCannotSpell) {
  const auto model = [&](const std::string& rules) {
    file("model.xml", "<featureModel><struct><and name='Base'><feature name='midp2.0'/></and></struct><constraints>" +
                          rules + "</constraints></featureModel>");
  };
  file("A.java", "class A {\n//#if midp2.0\n//#endif\n}\n");
  model("<rule><not><var>Base</var></not></rule>");
  EXPECT_THAT(shell("faultline init project").err, HasSubstr("the model is void"));
  model("");
  EXPECT_EQ(init()["files"].get<Names>(), Names{"project/faultline.toml"});
  EXPECT_THAT(read("project/faultline.toml"), HasSubstr("model = \"model.xml\""));
}

TEST_F(Init, GivesMacrosToAMakefileThatSetsItsOwnFlags) {
  file("Makefile",
       "CFLAGS = -DFIXED\napp: app.c\n\t$(CC) $(CFLAGS) -o app app.c\ncheck: app\n\t./app\nclean:\n\trm -f app\n");
  file("app.c", "int main(void) {\n#if defined FIXED && defined A && !defined B\n  return 1;\n#endif\n}\n");
  ASSERT_EQ(shell("make -C project").status, 0);
  EXPECT_EQ(options_in(init()), (Names{"A", "B", "FIXED"}));
  without_locating();
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"FIXED", "A", "!B"}}));
}

TEST_F(Init, HuntsInAnAutomakeProjectWithoutItsConfigureScript) {
  file("configure.ac", R"(AC_INIT([p], [1])
AM_INIT_AUTOMAKE([foreign])
AC_ARG_ENABLE([fast], [AS_HELP_STRING([--disable-fast], [be slow])])
AC_ARG_ENABLE([safe], [AS_HELP_STRING([--enable-safe], [be safe])])
AC_ARG_WITH([zip], [AS_HELP_STRING([--with-zip@<:@=DIR@:>@], [compress])])
AC_ARG_WITH([owner], [AS_HELP_STRING([--with-owner=NAME], [who])])
AS_IF([test "$with_zip" = yes], [AC_MSG_ERROR([libzip was not found])])
AS_IF([test "$enable_safe" = yes], [enable_fast=no])
AC_SUBST([FAST], [$enable_fast])
AC_CONFIG_FILES([Makefile t/Makefile])
AC_CONFIG_FILES([t/speed], [chmod +x t/speed])
AC_OUTPUT
)");
  file("Makefile.am", "SUBDIRS = t\n");
  file("t/Makefile.am", "TESTS = speed\n");
  file("t/speed.in", "#!/bin/sh\ntest @FAST@ = no || { echo 'error: too fast'; exit 1; }\n");
  const nlohmann::json found = init();
  EXPECT_EQ(options_in(found), (Names{"enable-fast", "enable-safe", "with-zip"}));
  EXPECT_EQ(column(found["left_out"], "name"), Names{"with-owner"});
  EXPECT_EQ(found["constraints"].get<Names>(), Names{R"(!("enable-safe" & "enable-fast"))"});
  EXPECT_EQ(found["pinned"][0]["reason"], "not installed: libzip was not found");

  // Without what init has found out, the hunt does.
  file("faultline.toml", "[build]\nsystem = 'autoconf'\n");
  file("features.uvl", read("project/features.uvl").substr(0, read("project/features.uvl").find("\nconstraints")));
  const nlohmann::json result = hunt(1);
  ASSERT_EQ(interactions_of(result["faults"]), Interactions{{"enable-fast"}});
  EXPECT_EQ(result["faults"][0]["tests"][0], "t: speed");
  EXPECT_EQ(result["faults"][0]["signature"], "error: too fast");
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"enable-fast", "enable-safe"}}));
  EXPECT_EQ(interactions_of(result["unjudged"]), Interactions{{"with-zip"}});
}

TEST_F(Init, HuntsInACrate) {
  file("Cargo.toml",
       "[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n[lib]\ndoctest = false\n"
       "[features]\ndefault = ['std']\nstd = ['alloc']\nalloc = []\ntiny = []\n");
  file("src/lib.rs", R"(#[cfg(all(feature = "tiny", feature = "std"))]
compile_error!("too big");
#[test]
fn grows() { assert!(cfg!(feature = "alloc") || !cfg!(feature = "tiny")); }
)");
  EXPECT_EQ(init()["constraints"].get<Names>(), (Names{"std => alloc", "!(tiny & std)"}));
  file("features.uvl",
       "features\n  R {abstract}\n    optional\n      std\n      alloc\n      tiny\nconstraints\n  std => alloc\n");
  const nlohmann::json result = hunt(1);
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"tiny", "!alloc"}}));
  EXPECT_EQ(result["faults"][0]["tests"][0], "src/lib.rs::grows");
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"tiny", "std"}}));
}

TEST_F(Init, KnowsWhatTheMembersOfAWorkspaceAskOfEachOther) {
  file("Cargo.toml", "[workspace]\nmembers = ['app', 'base']\nresolver = '2'\n");
  file("app/Cargo.toml",
       "[package]\nname = 'app'\nversion = '0.1.0'\n[dependencies]\nbase = { path = '../base' }\n[features]\nloud = "
       "['base/log']\n");
  file("base/Cargo.toml",
       "[package]\nname = 'base'\nversion = '0.1.0'\n[features]\ndefault = ['io']\nio = []\nlog = []\n");
  file("app/src/lib.rs", "");
  file("base/src/lib.rs", "#[cfg(feature = \"log\")]\npub fn f() { g() }\n");
  EXPECT_THAT(init("--no-tests")["constraints"].get<Names>(), Contains(R"("app/loud" => "base/log")"));
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), Interactions{{"base/log"}});
  EXPECT_TRUE(result["missing_constraints"].empty());
}

class InitKconfig : public Init {
 protected:
  void kconfig(const std::string& text, const std::string& build = "true") const {
    file("Kconfig", text);
    file("Makefile", "all:\n\t" + build +
                         "\noldconfig:\n\t/usr/bin/python3 -c 'import kconfiglib; k = kconfiglib.Kconfig(); "
                         "k.load_config(); k.write_config()'\n");
  }
};

TEST_F(InitKconfig, AllowsExactlyTheConfigurationsThatKconfigCanReach) {
  kconfig(R"(
config MODULES
	bool "modules"
	option modules
config BUS
	tristate "bus"
menu "Drivers"
	depends on BUS
config DISK
	tristate "disk"
	select HELPER
	imply CACHE
config EARLY
	bool "early"
	depends on DISK = y || !MODULES
endmenu
config HELPER
	tristate
config CACHE
	bool "cache" if EARLY
	default y if !BUS
choice
	prompt "mode"
	depends on HELPER
config SLOW
	bool "slow"
config QUICK
	bool "quick"
	depends on CACHE
endchoice
)");
  init();
  write("reach.py", R"(import itertools, kconfiglib
k = kconfiglib.Kconfig("project/Kconfig", warn=False)
for values in itertools.product((0, 1, 2), repeat=5):
    for member in ("SLOW", "QUICK"):
        k.unset_values()
        for name, value in zip(("MODULES", "BUS", "DISK", "EARLY", "CACHE", member), values + (2,)):
            k.syms[name].set_value(value)
        print(*sorted(s.name + ("=m" if s.tri_value == 1 else "") for s in k.unique_defined_syms if s.tri_value))
)");
  // With so few features, the strongest sample is all the products.
  write("sampled.py", R"(import csv
for row in csv.DictReader(open("all.csv")):
    print(*sorted(name for name, value in row.items() if value == "1" and " " not in name))
)");
  const Outcome sampled = shell(
      "faultline sample project/features.uvl -t 6 --cover all -o all.csv >&2 && /usr/bin/python3 sampled.py | sort -u");
  EXPECT_GT(std::ranges::count(sampled.out, '\n'), 15) << sampled.err;
  EXPECT_EQ(sampled.out, shell("/usr/bin/python3 reach.py | sort -u").out);
}

TEST_F(InitKconfig, BuildsFromARealConfigFile) {
  kconfig("config A\n\tbool \"a\"\nconfig B\n\tbool \"b\"\n\tdepends on A\nconfig SIZE\n\tint \"size\"\n\tdefault 4\n",
          "grep -qx CONFIG_SIZE=4 .config && ! grep -qx '# CONFIG_B is not set' .config");
  EXPECT_EQ(column(init()["left_out"], "name"), Names{"SIZE"});
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"A", "!B"}}));

  file("features.uvl", "features\n  R {abstract}\n    optional\n      A\n      B\n");
  EXPECT_EQ(interactions_of(hunt(1)["missing_constraints"]), (Interactions{{"!A", "B"}}));
}

class InitJava : public Init {
 protected:
  InitJava() {
    file(
        "model.xml",
        R"(<featureModel><struct><and abstract="true" mandatory="true" name="Base"><feature name="Tax"/></and></struct></featureModel>)");
  }
};

TEST_F(InitJava, HuntsWithAntennaAndJUnit4) {
  file("src/shop/Price.java",
       "package shop;\npublic class Price {\n  public static int of(int n) {\n    //#if Base && Tax\n//@    n -= 1;\n  "
       "  //#endif\n    return n;\n  }\n}\n");
  file("test/shop/PriceTest.java",
       "package shop;\npublic class PriceTest {\n  @org.junit.Test public void grows() { "
       "org.junit.Assert.assertTrue(Price.of(5) >= 5); }\n}\n");
  init();
  const nlohmann::json faults = hunt(1)["faults"];
  ASSERT_EQ(interactions_of(faults), Interactions{{"Tax"}});
  EXPECT_EQ(faults[0]["tests"][0], "shop.PriceTest.grows");
  EXPECT_EQ(faults[0]["locations"][0]["file"], "src/shop/Price.java");
  EXPECT_EQ(faults[0]["locations"][0]["line"], 5);
}

TEST_F(InitJava, RunsAComposerAndJUnit5) {
  file(".project",
       "<projectDescription><dictionary><key>composer</key><value>de.ovgu.featureide.composer.featurehouse</value></"
       "dictionary></projectDescription>");
  file("features/Tax/Price.java", "class Price { static final int OF = 4; }\n");
  file("test/PriceTest.java",
       "import org.junit.jupiter.api.*;\nclass PriceTest {\n  @Test void holds() { Assertions.assertEquals(5, "
       "Price.OF); }\n  @Disabled @Test void never() {}\n}\n");
  EXPECT_THAT(shell("faultline init project").err, HasSubstr("--composer"));
  init(R"(--composer 'cp "$FAULTLINE_SOURCE"/features/Tax/*.java .')");
  write("selected.txt", "Base\nTax\n");
  const nlohmann::json tests = answer("faultline run project --config selected.txt", 1)["tests"];
  ASSERT_EQ(column(tests, "name"), Names{"PriceTest.holds"});
  EXPECT_THAT(tests[0]["signature"].get<std::string>(), HasSubstr("expected: <5> but was: <4>"));
}

class HuntWithOptions : public ::testing::Test, public HuntedProject {};

TEST_F(HuntWithOptions, GivesMappedFeaturesAsArgumentsFlagsAndVariables) {
  commands(R"(! on A && ! on F && ! { [ "$1" = 'two words' ] && on LEVEL=2 && [ "$MODE" = slow ]; })", "", "",
           "[options]\nignore = ['F']\npin = ['!E']\n[feature.A]\non.arguments = ['two words']\n"
           "[feature.B]\non.flags = '-DLEVEL=2'\n[feature.C]\noff.environment = { MODE = 'slow' }\n");
  EXPECT_EQ(interactions_of(hunt(1, "-t 3")["faults"]), (Interactions{{"A", "B", "!C"}}));
}

TEST_F(HuntWithOptions, ReportsADependencyThatIsNotInstalledAsThat) {
  write("project/a.c", "#ifdef A\n#include <no_such_header.h>\n#endif\n#ifdef B\n#include <own.h>\n#endif\n");
  write("project/include/own.h", "");
  commands("cc -E $FAULTLINE_DEFINES \"$FAULTLINE_SOURCE/a.c\"");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), Interactions{{"B"}});
  ASSERT_EQ(interactions_of(result["unjudged"]), Interactions{{"A"}});
  EXPECT_EQ(result["unjudged"][0]["signature"], "a dependency is not installed: <no_such_header.h>");
}

}  // namespace
}  // namespace faultline::testing
