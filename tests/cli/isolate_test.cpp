#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class Isolate : public ::testing::Test, public HuntedProject {
 protected:
  Isolate() { write("failing.txt", "A\nB\nC\n"); }

  Outcome isolate(const std::string& script, const std::string& arguments = "--failing failing.txt") const {
    write("judge.sh", "on() { grep -qx \"$1\" \"$FAULTLINE_CONFIG\"; }\necho >>runs\n" + script);
    return shell("faultline isolate project/features.uvl --json " + arguments + " -- sh judge.sh --json");
  }

  void expect_refusal(const Outcome& outcome, const std::string& cause) const {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
};

TEST_F(Isolate, NamesTheInteractionAndCountsItsTests) {
  for (const std::string options :
       {"", "--size 2 --jobs 3 --prefer A --prefer F=0.5", "--size 2 --strategy SPLIT", "--size 2 --strategy random"}) {
    write("runs", "");
    const Outcome outcome =
        isolate("! on A || on D || { echo 'x.c:4:2: error: bad'; exit 2; }", "--failing failing.txt " + options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const nlohmann::json result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!D"}}));
    EXPECT_EQ(result["faults"][0]["signature"], "x.c:4: error: bad");
    EXPECT_EQ(result["tested"], read("runs").size() - 1);
  }
}

TEST_F(Isolate, NeedsNoTestWhereATestedSampleSettlesIt) {
  write("tested.csv", "A,B,C,D,E,F,verdict\n1,1,0,0,0,0,fail\n1,1,1,1,1,1,fail\n0,1,1,1,1,1,pass\n1,0,0,0,0,0,pass\n");
  const nlohmann::json result = nlohmann::json::parse(isolate("! on A || ! on B", "--sample tested.csv --size 2").out);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}}));
  EXPECT_EQ(result["tested"], 0);
}

TEST_F(Isolate, ReportsRivalsWhenItRunsOutOfTests) {
  const Outcome outcome = isolate("! on A || ! on B", "--failing failing.txt --max-tests 2");
  EXPECT_EQ(outcome.status, 3);
  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(result["tested"], 2);
  EXPECT_FALSE(result["faults"][0]["confirmed"]);
  EXPECT_FALSE(result["faults"][0]["rivals"].empty());
}

TEST_F(Isolate, NamesTheCauseOfBadInput) {
  expect_refusal(isolate("true"), "the failing configuration passes");
  expect_refusal(isolate("exit 125"), "cannot judge the failing configuration");
  expect_refusal(isolate("false", "--failing failing.txt --prefer AA"), "unknown feature 'AA'");
  expect_refusal(isolate("false", "--failing failing.txt --passing failing.txt"), "as failing and as passing");
  expect_refusal(shell("faultline isolate project/features.uvl --failing failing.txt -- ./none"),
                 "cannot start './none'");
  write("partial.csv", "A,B\n1,1\n");
  expect_refusal(isolate("false", "--failing partial.csv"), "partial.csv");
  write("project/features.uvl", read("project/features.uvl") + "constraints\n  A => D\n");
  expect_refusal(isolate("false"), "A => D");
}

TEST_F(Isolate, ABaselineRefusesASizeWhoseCandidatesItCannotList) {
  std::string model = "features\n  Root {abstract}\n    optional\n      A\n      B\n      C\n";
  for (int more = 0; more < 57; ++more) model += "      F" + std::to_string(more) + "\n";
  write("project/features.uvl", model);
  const Outcome outcome = isolate("! on A", "--failing failing.txt --size 70 --strategy random");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("takes a size of at most 8"));
}

}  // namespace
}  // namespace faultline::testing
