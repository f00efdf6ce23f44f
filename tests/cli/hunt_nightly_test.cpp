#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class Nightly : public ::testing::Test, public HuntedProject {
 protected:
  /// Two tests, of which `two` runs the script.
  void project(const std::string& script, const std::string& more = {}) const {
    commands("echo $FAULTLINE_DEFINES >>\"$FAULTLINE_SOURCE/../builds\"", "echo one; echo two",
             "[ $FAULTLINE_TEST = one ] || { . \"$FAULTLINE_SOURCE/two.sh\"; }", more);
    write("project/two.sh", script);
  }

  void expect_refusal(const std::string& script, const std::string& cause) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 2) << script;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }

  const std::string old_fault_ = "if on A && ! on B; then echo 'FAIL: old'; exit 1; fi\n";
  const std::string new_fault_ = "if on C && on D; then echo 'FAIL: new'; exit 1; fi\n";
  const std::string accept_old_ = "[[accept]]\ninteraction = '!B && A'\nreason = 'ticket 7'\n";
};

TEST_F(Nightly, FailsOnlyOnNewFaultsAndSaysWhenAnAcceptedOneIsGone) {
  project(old_fault_);
  EXPECT_EQ(hunt(1)["faults"][0]["accepted"], false);
  project(old_fault_, accept_old_);
  const nlohmann::json accepted = hunt(0);
  EXPECT_EQ(accepted["builds"], 0);
  EXPECT_EQ(accepted["faults"][0]["reason"], "ticket 7");
  EXPECT_TRUE(accepted["accepted_gone"].empty());

  project(old_fault_ + new_fault_, accept_old_);
  const nlohmann::json faults = hunt(1)["faults"];
  ASSERT_EQ(interactions_of(faults), (Interactions{{"A", "!B"}, {"C", "D"}}));
  EXPECT_EQ(faults[0]["accepted"], true);
  EXPECT_EQ(faults[1]["accepted"], false);

  project("true", accept_old_);
  EXPECT_EQ(interactions_of(hunt(0)["accepted_gone"]), (Interactions{{"A", "!B"}}));
  EXPECT_THAT(shell("faultline report project").out, HasSubstr("Gone: the accepted fault A && !B"));
}

TEST_F(Nightly, PointsAtABadAcceptance) {
  for (const auto& [entry, cause] :
       {std::pair("[[accept]]\ninteraction = 'A && Z'", "faultline.toml:16:1: error: unknown feature 'Z'"),
        std::pair("[[accept]]\ninteraction = 'A || B'", "options joined by &&"),
        std::pair("[[accept]]\nreason = 'x'", "does not say which fault"),
        std::pair("[[accept]]\ninteraction = []", "would accept any failure"),
        std::pair("[[accept]]\ninteractions = 'A'", "did you mean 'interaction'"),
        std::pair("[accept]\ninteraction = 'A'", "[[accept]] above each")}) {
    project("true", entry);
    expect_refusal("faultline hunt project", cause);
  }
}

TEST_F(Nightly, TriesTheKnownFaultFirstAfterAChange) {
  const std::string rare = "! { on A && on B && ! on C && on D && ! on E; }\n";
  project(rare);
  ASSERT_EQ(hunt(1, "-t 5")["faults"].size(), 1U);
  project(rare + "# changed\n");
  const nlohmann::json first = hunt(1, "--fail-fast -j 1");
  EXPECT_EQ(first["builds"], 1);

  project(rare + "# again\n");
  shell("rm builds");
  EXPECT_EQ(interactions_of(hunt(1, "-t 1 -j 1")["faults"]), (Interactions{{"A", "B", "!C", "D", "!E"}}));
  EXPECT_THAT(read("builds"), StartsWith("-DA -DB -DD"));
}

TEST_F(Nightly, ShardsOfASoundProjectDivideTheBuildsAndLeaveNone) {
  project("true");
  const int whole = hunt(0, "--state whole")["builds"];
  int sum = 0;
  for (const std::string shard : {"1", "2", "3"}) {
    const int builds = hunt(0, fmt::format("--shard {0}/3 --state shards/{0}", shard))["builds"];
    EXPECT_LE(builds, (whole + 2) / 3);
    sum += builds;
  }
  EXPECT_EQ(sum, whole);
  EXPECT_EQ(hunt(0, "--shard 1/3 --state shards/1")["builds"], 0);
  EXPECT_EQ(hunt(0, "--shard 99/99 --state idle")["builds"], 0);

  const std::string merge = "faultline merge shards/* --project project --json";
  EXPECT_EQ(nlohmann::json::parse(shell(merge).out)["added"], whole);
  EXPECT_EQ(nlohmann::json::parse(shell(merge).out)["added"], 0);
  const nlohmann::json last = hunt(0);
  EXPECT_EQ(last["builds"], 0);
  EXPECT_TRUE(last["complete"]);
}

TEST_F(Nightly, MergedShardsFromOtherCheckoutsGiveTheFaultsOfOneHunt) {
  project(old_fault_ + new_fault_);
  const Outcome shards = shell(R"(
    for n in 1 2; do cp -r project copy$n; faultline hunt copy$n --shard $n/2; done
    faultline merge copy?/.faultline --project project && rm -r copy?)");
  ASSERT_EQ(shards.status, 0) << shards.err;
  EXPECT_THAT(shell("cat project/.faultline/runs/*/log.txt").out, HasSubstr("FAIL: old"));
  const nlohmann::json merged = hunt(1);
  const nlohmann::json whole = hunt(1, "--state whole");
  EXPECT_EQ(interactions_of(merged["faults"]), interactions_of(whole["faults"]));
  EXPECT_LT(merged["builds"], merged["configurations"]);
  for (const nlohmann::json& fault : merged["faults"]) EXPECT_TRUE(fault["confirmed"]);
}

TEST_F(Nightly, RefusesBadShardsAndStatesOfOtherSources) {
  project("true");
  for (const std::string shard : {"0/2", "3/2", "2", "1/x", "1/2/3"})
    expect_refusal("faultline hunt project --shard " + shard, "--shard takes I/N");
  hunt(0, "--shard 1/2 --state first");
  expect_refusal("faultline merge first nowhere --project project", "there is no hunt in 'nowhere'");
  project("true # changed");
  expect_refusal("faultline merge first --project project", "they differ in two.sh");
}

TEST_F(Nightly, ReportsAgainWithoutTheProjectAndRefusesWhatItCannotRead) {
  project(old_fault_);
  expect_refusal("faultline report project", "no hunt has ended");
  const nlohmann::json faults = hunt(1, "--state kept")["faults"];
  const Outcome again =
      shell("rm -r project; faultline report --state kept --json -o a.HTML -o a.xml -o a.sarif -o a.md");
  EXPECT_EQ(nlohmann::json::parse(again.out)["faults"], faults);
  EXPECT_EQ(read("a.HTML"), read("kept/report.html"));
  EXPECT_EQ(read("a.xml"), read("kept/junit.xml"));
  EXPECT_EQ(read("a.sarif"), read("kept/results.sarif"));
  EXPECT_EQ(read("a.md"), read("kept/summary.md"));

  expect_refusal("faultline report --state kept -o b.pdf", "names no format");
  for (const auto& [record, cause] : {std::pair("{\"format\": 2}", "a newer version"),
                                      std::pair("{\"format\": 1}", "damaged"), std::pair("{\"form", "damaged")}) {
    write("kept/hunt.json", record);
    expect_refusal("faultline report --state kept", cause);
  }
}

TEST_F(Nightly, LeavesNoStaleReportsAndOverwritesNoneOfTheUsers) {
  project("true");
  hunt(0);
  commands("no-such-compiler");
  EXPECT_EQ(shell("faultline hunt project").status, 2);
  EXPECT_FALSE(exists(path() / "project/.faultline/junit.xml"));
  write("mine/summary.md", "mine");
  expect_refusal("faultline hunt project --state mine", "holds other files");
}

}  // namespace
}  // namespace faultline::testing
