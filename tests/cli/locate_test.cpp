#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

class LocateCommand : public ::testing::Test {
 protected:
  LocateCommand() {
    scratch.write("app/a.c", "int twice(int n) {\n  int copy = n;\n  return copy * 3 + 1;\n}\n");
    scratch.write("runs/p/failed/t.info", "SF:/ci/a.c\nDA:1,1\nDA:2,1\nDA:3,1\nend_of_record\n");
    scratch.write("calm.jsonl", R"({"version":"calm","statements":["x"],"products":[{"name":"p","tests":[]}]})"
                                "\n");
    EXPECT_EQ(scratch.shell("faultline import runs/p --sources app --name v1 -o s.jsonl").status, 0);
  }

  Scratch scratch;
};

TEST_F(LocateCommand, RanksImportedReportsWithTheirSources) {
  const Outcome outcome = scratch.shell("xz -c s.jsonl | faultline locate - --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(result["format"], 1);
  EXPECT_EQ(result["version"], "v1");
  ASSERT_EQ(result["ranking"].size(), 3);
  EXPECT_EQ(result["ranking"][0]["statement"], "a.c:3");
  EXPECT_EQ(result["ranking"][0]["rank"], 1);
  EXPECT_GT(result["ranking"][0]["score"], result["ranking"][1]["score"]);
}

TEST_F(LocateCommand, SaysSoWhenTheSourcesAreGoneAndTakesTheirNewPlace) {
  const Outcome without = scratch.shell("mv app moved && faultline locate s.jsonl --method VarCop --formula dstar");
  EXPECT_EQ(without.status, 0);
  EXPECT_THAT(without.err, ::testing::HasSubstr("spectra alone"));
  EXPECT_THAT(scratch.shell("faultline locate s.jsonl --sources moved").out, ::testing::HasSubstr("uses the sources"));
}

TEST_F(LocateCommand, GoesOnAfterAVersionWithoutFailuresOrADamagedOne) {
  const Outcome calm = scratch.shell("cat calm.jsonl s.jsonl | faultline locate - --json");
  EXPECT_EQ(calm.status, 0);
  EXPECT_EQ(std::ranges::count(calm.out, '\n'), 2);
  EXPECT_THAT(calm.err, ::testing::HasSubstr("'calm' has no failing test"));
  const Outcome damaged = scratch.shell("(echo '{\"cut'; cat s.jsonl) | faultline locate -");
  EXPECT_EQ(damaged.status, 2);
  EXPECT_THAT(damaged.out, ::testing::HasSubstr("a.c:3"));
}

TEST_F(LocateCommand, DropsAPassedTestThatExecutesWhatTheFailedOneDoes) {
  scratch.write("runs/p/passed/u.info", scratch.read("runs/p/failed/t.info"));
  ASSERT_EQ(scratch.shell("faultline import runs/p --sources app --name v1 -o lucky.jsonl").status, 0);
  const std::string locate = "faultline locate --method sbfl --formula Ochiai --json ";
  const Outcome dropped = scratch.shell(locate + "lucky.jsonl --drop-coincidental");
  EXPECT_THAT(dropped.err, ::testing::HasSubstr("dropped 0 products and 1 test"));
  EXPECT_EQ(dropped.out, scratch.shell(locate + "s.jsonl").out);
  EXPECT_NE(dropped.out, scratch.shell(locate + "lucky.jsonl").out);
}

TEST_F(LocateCommand, RefusesWhatItCannotAnswer) {
  for (const auto& [arguments, message] : {std::pair{"calm.jsonl", "nothing to locate"},
                                           {"missing.jsonl", "cannot read"},
                                           {"runs", "faultline import"},
                                           {"s.jsonl --fault 1", "no fault 1"},
                                           {"s.jsonl --method best", "varcop-no-isolation"},
                                           {"s.jsonl --weight 2", "from 0 to 1"}}) {
    const Outcome outcome = scratch.shell(std::string("faultline locate ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace faultline::testing
