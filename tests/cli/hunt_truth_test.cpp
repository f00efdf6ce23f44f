// A hunt is green only if it tested what it says: with real compilers, and with real changes around the project.

#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Truth : public ::testing::Test, public HuntedProject {
 protected:
  Truth() { write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      A\n      B\n"); }

  void with_make(const std::string& makefile) const {
    write("project/Makefile", makefile);
    write("project/faultline.toml", "[build]\nsystem = 'make'\n[test]\nskip = ['*']\n");
  }

  nlohmann::json hunt_after(const std::string& prologue, int status) const {
    const Outcome outcome = shell(prologue + " faultline hunt project --json");
    EXPECT_EQ(outcome.status, status) << outcome.err << outcome.out;
    return nlohmann::json::parse(outcome.out);
  }

  const std::string compile_ = R"(cc -c $FAULTLINE_DEFINES "$FAULTLINE_SOURCE/a.c")";
  const std::string pair_fault_ = "#if defined A && defined B\nint x = nothing;\n#endif\nint y;\n";
};

TEST_F(Truth, GetsOptionsToACompilerThatTheMakefileNamesAndKeepsItsFlags) {
  write("project/a.c", "int z = FROM_MAKEFILE;\n" + pair_fault_);
  with_make("override CC = gcc -DFROM_MAKEFILE=1\nall:\n\t$(CC) -c a.c\n");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}}));
  EXPECT_EQ(result["traced"], true);
}

TEST_F(Truth, StillHuntsWithACompilerThatItCannotSeeAndSaysSo) {
  write("project/a.c", pair_fault_);
  write("hidden", "#!/bin/sh\nexec env -i PATH=/usr/bin:/bin cc \"$@\"\n");
  with_make("all:\n\t$(CC) -c a.c\n");
  const nlohmann::json result = hunt_after("chmod +x hidden; CC=$PWD/hidden", 1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}}));
  EXPECT_EQ(result["traced"], false);
  EXPECT_THAT(read("project/.faultline/summary.md"), HasSubstr("No compile was seen"));
}

TEST_F(Truth, IsUndecidedIfTheOptionsReachNoCompiler) {
  write("project/a.c", pair_fault_ + "int main(void) { return 0; }\n");
  commands(R"(cc -c "$FAULTLINE_SOURCE/a.c")");
  EXPECT_EQ(hunt(3)["without_effect"], nlohmann::json({"A", "B"}));
  with_make("all:\n\tenv -i PATH=/usr/bin:/bin cc -o app a.c\n");
  EXPECT_EQ(hunt(3)["verdict"], "undecided");
}

TEST_F(Truth, FailsIfMakeIgnoresItsErrorsAndMakesNothing) {
  write("project/a.c", pair_fault_);
  with_make("all:\n\t$(WRAPPER) --mode=compile --tag=CC $(CC) -c a.c\n");
  EXPECT_THAT(hunt(1)["faults"][0]["signature"].get<std::string>(), HasSubstr("Error 127"));
  with_make("all:\n\t-no-such-tool\n\t$(CC) -c a.c\n");
  EXPECT_EQ(interactions_of(hunt(1)["faults"]), (Interactions{{"A", "B"}}));
}

TEST_F(Truth, ListsAMacroThatNoSourceLooksAtInEveryView) {
  write("project/a.c", "#ifdef A\nint a;\n#endif\nint y;\n");
  commands(compile_);
  const nlohmann::json result = hunt(0);
  EXPECT_EQ(result["without_effect"], nlohmann::json({"B"}));
  EXPECT_EQ(result["verdict"], "incomplete");
  for (const std::string view : {"summary.md", "junit.xml", "results.sarif", "report.html"})
    EXPECT_THAT(read("project/.faultline/" + view), HasSubstr("The verdict is incomplete: 1 option had no effect"))
        << view;
}

TEST_F(Truth, FindsAFunctionThatALibraryLacksAlthoughItLinks) {
  write("project/a.c",
        "int helper(void);\n#ifdef A\nint user(void) { return helper(); }\n#endif\n"
        "#ifdef B\nint helper(void) { return 1; }\n#endif\n");
  commands(R"(cc -shared -fPIC -o liba.so $FAULTLINE_DEFINES "$FAULTLINE_SOURCE/a.c")");
  const nlohmann::json faults = hunt(1)["faults"];
  EXPECT_EQ(interactions_of(faults), (Interactions{{"A", "!B"}}));
  EXPECT_EQ(faults.at(0)["signature"], "undefined reference to 'helper'");
  EXPECT_EQ(shell(faults.at(0)["reproduce"]).status, 1);
}

TEST_F(Truth, DropsVerdictsWhenAHeaderOutsideChangesOrItsLinkIsRetargeted) {
  write("good/sizes.h", "#define LIMIT 1\n");
  write("bad/sizes.h", "#define OTHER 1\n");
  write("project/a.c", "#include <sizes.h>\n#ifdef A\nint x = LIMIT;\n#endif\n#ifdef B\nint y;\n#endif\n");
  commands(compile_ + R"( -I"$FAULTLINE_SOURCE/../current")");
  hunt_after("ln -s good current;", 0);
  EXPECT_EQ(hunt(0)["builds"], 0);
  EXPECT_EQ(interactions_of(hunt_after("ln -sfn bad current;", 1)["faults"]), (Interactions{{"A"}}));
  write("bad/sizes.h", "#define LIMIT 2\n");
  hunt(0);
}

TEST_F(Truth, DropsVerdictsWhenAToolOrAVariableOfAScriptChanges) {
  write("project/build.sh", "[ \"$MODE\" != strict ] && generate\n");
  write("bin/generate", "#!/bin/sh\n");
  commands(R"(! on A || . "$FAULTLINE_SOURCE/build.sh")");
  const std::string path = "chmod +x bin/*; PATH=$PWD/bin:$PATH ";
  hunt_after(path, 0);
  EXPECT_EQ(hunt_after(path + "UNRELATED=1", 0)["builds"], 0);
  hunt_after(path + "MODE=strict", 1);
  write("bin/generate", "#!/bin/sh\nexit 1\n");
  hunt_after(path, 1);
}

TEST_F(Truth, JudgesTheSourcesAsTheyWereWhenItBeganAndKeepsTheUsersEdit) {
  write("project/state", "broken");
  commands(R"(! mkdir "$OUTSIDE/once" 2>/dev/null || echo mended >"$OUTSIDE/project/state"
              ! on A || ! grep -q broken "$FAULTLINE_SOURCE/state")");
  const Outcome outcome = shell("OUTSIDE=$PWD faultline hunt project --json -j 1");
  EXPECT_EQ(interactions_of(nlohmann::json::parse(outcome.out)["faults"]), (Interactions{{"A"}}));
  EXPECT_THAT(outcome.err, HasSubstr("changed during the hunt: state"));
  EXPECT_EQ(read("project/state"), "mended\n");
  hunt_after("OUTSIDE=$PWD", 0);
}

TEST_F(Truth, LeavesNoChangeWhereACommandWritesAmongTheSources) {
  write("project/config.h", "mine");
  commands(R"(cd "$FAULTLINE_SOURCE"; echo "$FAULTLINE_DEFINES" >config.h; mkdir -p out; touch out/made; sleep 0.1
              grep -qxe "$FAULTLINE_DEFINES" config.h)");
  EXPECT_EQ(hunt(0, "-j 3")["verdict"], "passed");
  EXPECT_EQ(read("project/config.h"), "mine");
  EXPECT_FALSE(exists(path() / "project/out"));
  EXPECT_EQ(hunt(0)["builds"], 0);
}

TEST_F(Truth, WritesNoSecretAnywhere) {
  commands("true", {}, R"(! on A || { echo "FAIL: refused $SERVICE_PASSWORD"; exit 1; })");
  const nlohmann::json result = hunt_after("SERVICE_PASSWORD=made-up-words", 1);
  EXPECT_THAT(result.dump(), Not(HasSubstr("made-up-words")));
  EXPECT_EQ(result["faults"].at(0)["signature"], "FAIL: refused [$SERVICE_PASSWORD]");
  EXPECT_EQ(shell("grep -rl made-up-words project").out, "");
}

}  // namespace

}  // namespace faultline::testing
