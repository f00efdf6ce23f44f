#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class Hunt : public ::testing::Test, public HuntedProject {
 protected:
  void expect_refusal(const std::string& cause, const std::string& fix) const {
    const Outcome outcome = shell("faultline hunt project");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_THAT(outcome.err, HasSubstr(fix));
  }
};

TEST_F(Hunt, PassesASoundProjectAndBuildsNothingTheSecondTime) {
  commands("true", "echo one; echo two", "true");
  const nlohmann::json first = hunt(0);
  EXPECT_EQ(first["builds"], first["configurations"]);
  EXPECT_EQ(first["tests_run"], 2 * first["builds"].get<int>());
  EXPECT_EQ(first["interactions_tested"], 60);
  EXPECT_EQ(hunt(0)["builds"], 0);
}

TEST_F(Hunt, FindsATestFaultBehindABuildFaultWithoutBlamingItsAvoidance) {
  commands("! on A || { echo 'a.c:3:1: error: no'; exit 1; }", "echo one; echo two",
           "[ $FAULTLINE_TEST = one ] || ! on B || on C");
  const nlohmann::json result = hunt(1);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A"}, {"B", "!C"}}));
  EXPECT_EQ(result["faults"][0]["phase"], "build");
  EXPECT_EQ(result["faults"][0]["signature"], "a.c:3: error: no");
  EXPECT_EQ(result["faults"][0]["untestable"], 10);
  EXPECT_EQ(result["faults"][1]["tests"], nlohmann::json({"two"}));
  for (const nlohmann::json& fault : result["faults"]) {
    EXPECT_TRUE(fault["confirmed"]);
    EXPECT_EQ(shell("cd /; " + fault["reproduce"].get<std::string>()).status, 1);
  }
  EXPECT_EQ(hunt(1)["builds"], 0);
}

TEST_F(Hunt, ResumesAfterAKillWithTheSameFaultsAndRepeatsOnlyWorkInFlight) {
  // The build that finds the file "fuse" at its number kills the hunt, its parent.
  commands(
      "cd \"$FAULTLINE_SOURCE/..\"; echo >>builds; [ \"$(cat fuse)\" != $(wc -l <builds) ] || { kill -9 $PPID; sleep "
      "600; }\n"
      "! on A || ! on B || { echo 'a.c:1:1: error: no'; exit 1; }",
      "echo one", "! on C || on D");
  write("fuse", "0");
  const nlohmann::json whole = hunt(1, "--jobs 1 --state whole");
  EXPECT_EQ(interactions_of(whole["faults"]), (Interactions{{"A", "B"}, {"C", "!D"}}));
  for (const int fuse : {3, 9, 14}) {
    write("builds", "");
    write("fuse", std::to_string(fuse));
    const std::string arguments = "--state killed-" + std::to_string(fuse);
    EXPECT_EQ(shell("faultline hunt project --jobs 1 " + arguments + "; exit $?").status, 128 + 9);
    const nlohmann::json resumed = hunt(1, "--jobs 1 " + arguments);
    EXPECT_EQ(interactions_of(resumed["faults"]), interactions_of(whole["faults"]));
    EXPECT_EQ(resumed["builds"], whole["builds"].get<int>() - (fuse - 1));
  }
}

TEST_F(Hunt, StopsOnCtrlCWithWhatIsKnownAndLeavesNoProcess) {
  commands(
      "[ -e \"$FAULTLINE_SOURCE/../pid\" ] || { echo $$ >\"$FAULTLINE_SOURCE/../pid\"; kill -INT $PPID; exec sleep "
      "600; }");
  EXPECT_FALSE(hunt(130, "--jobs 1")["complete"]);
  EXPECT_NE(shell("kill -0 $(cat pid)").status, 0);
  EXPECT_TRUE(hunt(0)["complete"]);
}

TEST_F(Hunt, BuildsAgainOnlyWhatAChangeInvalidates) {
  write("project/main.c", "one");
  commands("grep -q one \"$FAULTLINE_SOURCE/main.c\" && on A && exit 1; true", {}, "true", "");
  const nlohmann::json first = hunt(1);
  commands("grep -q one \"$FAULTLINE_SOURCE/main.c\" && on A && exit 1; true", {}, ": other");
  const nlohmann::json retested = hunt(1);
  EXPECT_GT(retested["builds"], 0);
  EXPECT_LT(retested["builds"], first["builds"]);
  write("project/main.c", "two");
  EXPECT_TRUE(hunt(0)["faults"].empty());
  write("project/main.c", "one");
  EXPECT_EQ(hunt(1)["builds"], 0);
}

TEST_F(Hunt, KeepsStrangeNamesAsText) {
  write("project/features.uvl",
        "features\n  R {abstract}\n    optional\n      \"a b\"\n      \"$(touch x)\"\n      \"größe\"\n");
  commands("true", "echo '-n; touch x'", "! grep -qxF '$(touch x)' \"$FAULTLINE_CONFIG\" && [ ! -e x ]");
  const nlohmann::json faults = hunt(1)["faults"];
  EXPECT_EQ(interactions_of(faults), (Interactions{{"$(touch x)"}}));
  EXPECT_EQ(faults[0]["tests"][0], "-n; touch x");
}

TEST_F(Hunt, SaysSoWhenTheBuildFailsEverywhereAndTriesAgainNextTime) {
  commands("[ -e \"$FAULTLINE_SOURCE/../installed\" ] || { echo 'a.c:1:9: fatal error: z.h: No such file'; exit 1; }");
  const Outcome outcome = shell("faultline hunt project");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("z.h: No such file"));
  EXPECT_THAT(outcome.out,
              HasSubstr("the build fails in every configuration, so no option is to blame: check [build]"));
  write("installed", "");
  hunt(0);
}

TEST_F(Hunt, DoesNotBlameOptionsForAFullDisk) {
  commands("! on A || { echo 'as: No space left on device'; exit 1; }");
  const Outcome outcome = shell("faultline hunt project");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("ran out of memory or disk"));
}

TEST_F(Hunt, NamesTheCauseAndTheFixOfBadInput) {
  expect_refusal("there is no faultline.toml", "write that file");
  write("project/faultline.toml", "[build]\ncomand = 'true'\n");
  expect_refusal("faultline.toml:2:1: error: unknown key 'comand' in [build]", "did you mean 'command'?");
  write("project/faultline.toml", "model = 'gone.uvl'\n[build]\ncommand = 'true'\n");
  expect_refusal("the model 'project/gone.uvl' does not exist", "name another");
  commands("no-such-compiler a.c");
  expect_refusal("no-such-compiler: not found", "install it");
  commands("true", {}, "./no-such-test");
  expect_refusal("[test] run names a command", "correct its name");
  write("project/features.uvl", read("project/features.uvl") + "constraints\n  A\n  !A\n");
  expect_refusal("features.uvl:11", "!A");
}

TEST_F(Hunt, RefusesAStateFolderThatAnotherHuntHasOrANewerVersionWrote) {
  commands("true");
  hunt(0);
  const Outcome locked = shell("flock project/.faultline/lock faultline hunt project");
  EXPECT_EQ(locked.status, 3);
  EXPECT_THAT(locked.err, HasSubstr("another hunt is using"));
  ASSERT_EQ(shell("printf '\\0\\0\\0\\143' | dd of=project/.faultline/store.sqlite bs=1 seek=60 conv=notrunc").status,
            0);
  const std::string before = read("project/.faultline/store.sqlite");
  expect_refusal("the store has format 99", "upgrade faultline");
  EXPECT_EQ(read("project/.faultline/store.sqlite"), before);
}

TEST_F(Hunt, DoesNotPassWhenTheBudgetEndsBeforeAnyBuildDoes) {
  commands("sleep 60");
  EXPECT_EQ(hunt(3, "--budget 0.2s")["configurations"], 0);
}

TEST_F(Hunt, ReadsNoSourcesToOrderTheTestsOfAProjectThatHasNone) {
  write("project/a.c", "#ifdef A\nint a;\n#endif\n");
  write("spy/cc", "#!/bin/sh\necho >>\"$0.calls\"\n");
  commands("true", "", "", "[source]\ncode = ['a.c']\n");
  EXPECT_EQ(shell("chmod +x spy/cc; CC=$PWD/spy/cc PATH=$PWD/spy:$PATH faultline hunt project --budget 1h").status, 0);
  EXPECT_FALSE(std::filesystem::exists(path() / "spy/cc.calls"));
}

}  // namespace
}  // namespace faultline::testing
