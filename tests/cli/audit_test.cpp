#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

/// The bug is in feature A, which the product "hides" has and never tests.
nlohmann::json version_to_audit() {
  return nlohmann::json::parse(R"({"system": "s", "version": "v1", "features": ["A"],
    "statements": ["a.c:1", "a.c:2", "a.c:3"], "bugs": [{"statement": "a.c:3", "mutation": "AOR"}], "products": [
    {"name": "fails", "selected": ["A"], "verdict": "failed", "contains": [0, 1, 2], "tests": [
      {"name": "base", "passed": true, "covers": [0, 1]}, {"name": "a", "passed": false, "covers": [0, 2]},
      {"name": "all", "passed": false, "covers": [0, 1, 2]}]},
    {"name": "hides", "selected": ["A"], "verdict": "passed", "contains": [0, 1, 2], "tests": [
      {"name": "base", "passed": true, "covers": [0]}]},
    {"name": "sound", "selected": [], "verdict": "passed", "contains": [0, 1], "tests": [
      {"name": "base", "passed": true, "covers": [0, 1]}]}]})");
}

TEST(AuditCommand, NamesTheSuspectWithReasonsAndNeverReadsTheBugs) {
  const Scratch scratch;
  nlohmann::json version = version_to_audit();
  scratch.write("known.jsonl", version.dump());
  version.erase("bugs");
  scratch.write("blind.jsonl", version.dump());

  const Outcome outcome = scratch.faultline({"audit", "blind.jsonl", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, scratch.faultline({"audit", "known.jsonl", "--json"}).out);
  EXPECT_THAT(outcome.err, HasSubstr("five of the six attributes"));
  const nlohmann::json products = nlohmann::json::parse(outcome.out).at("products");
  ASSERT_EQ(products.size(), 2);
  EXPECT_EQ(products[0]["false_passing"], true);
  EXPECT_EQ(products[0]["missed_statements"][0], "a.c:3");
  EXPECT_EQ(products[1]["false_passing"], false);
  EXPECT_THAT(scratch.faultline({"audit", "blind.jsonl"}).out, HasSubstr("contains a.c:3"));
}

TEST(AuditCommand, FeedsLocateWhichThenRanksAsIfTheSuspectWereAbsent) {
  const Scratch scratch;
  nlohmann::json version = version_to_audit();
  scratch.write("all.jsonl", version.dump());
  version["products"].erase(1);
  scratch.write("without.jsonl", version.dump());
  const auto locate = [&](const std::string& arguments) {
    return scratch.shell("faultline locate --method sbfl --formula Ochiai --json " + arguments);
  };
  const Outcome dropped = locate("all.jsonl --drop-false-passing");
  EXPECT_THAT(dropped.err, HasSubstr("dropped 1 product and 0 tests"));
  EXPECT_EQ(dropped.out, locate("without.jsonl").out);
  EXPECT_NE(dropped.out, locate("all.jsonl").out);
}

TEST(AuditCommand, UsesAModelThatItTrainedAndRefusesADamagedOne) {
  const Scratch scratch;
  scratch.write("v.jsonl", version_to_audit().dump());
  ASSERT_EQ(scratch.faultline({"audit", "v.jsonl", "--train", "--method", "SVM", "-o", "m.json"}).status, 0);
  EXPECT_THAT(scratch.faultline({"audit", "v.jsonl", "--model", "m.json", "--json"}).out,
              HasSubstr(R"("method":"svm")"));

  scratch.write("cut.json", scratch.read("m.json").substr(0, 90));
  const Outcome outcome = scratch.faultline({"audit", "v.jsonl", "--model", "cut.json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cut.json: error: the model file is damaged"));
  EXPECT_EQ(outcome.out, "");
}

TEST(AuditCommand, GivesNoScoreWithoutAFailingProductAndGoesOnToTheNextVersion) {
  const Scratch scratch;
  nlohmann::json all_pass = version_to_audit();
  all_pass["products"].erase(0);
  scratch.write("one.jsonl", all_pass.dump());
  const Outcome outcome = scratch.faultline({"audit", "one.jsonl", "--json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no product fails"));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("score")));

  scratch.write("two.jsonl", all_pass.dump() + "\n" + version_to_audit().dump());
  EXPECT_EQ(scratch.faultline({"audit", "two.jsonl"}).status, 0);
}

}  // namespace
}  // namespace faultline::testing
