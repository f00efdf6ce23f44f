#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

class Reduce : public ::testing::Test {
 protected:
  void SetUp() override {
    scratch.write("v/config.report.csv",
                  "Product\\Feature,Base,Limit,__TEST_OUTPUT__\n"
                  "plain,T,F,__PASSED__\ntwin,T,F,__FAILED__\nlimited,T,T,__NOASWR__\nbare,T,F,__PASSED__\n");
    for (const std::string product : {"plain", "twin", "limited", "bare"}) {
      const std::string check = product == "limited" ? "x > 0 && x < 9" : "x > 0";
      scratch.write("v/variants/" + product + "/src/A.java",
                    "package p; class A { boolean f(int x) { return " + check + "; } @Test void inCode() {} }");
      if (product == "bare") continue;
      scratch.write("v/variants/" + product + "/test/p/ATest.java",
                    "package p; class ATest { @Test void t() { assertTrue(new A().f(3)); } }");
    }
  }

  Scratch scratch;
};

TEST_F(Reduce, ListsEachTestOfEachProductByEveryMethod) {
  for (const char* method : {"default", "Clue", "random", "similarity"}) {
    const Outcome outcome = scratch.faultline({"reduce", "v", "--method", method, "--json"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const auto result = nlohmann::json::parse(outcome.out);
    EXPECT_EQ(result["format"], 1);
    std::vector<std::string> products;
    for (const auto& entry : result["order"]) {
      EXPECT_EQ(entry["test"], "p.ATest.t");
      products.push_back(entry["product"]);
    }
    EXPECT_THAT(products, ::testing::UnorderedElementsAre("plain", "twin", "limited"));
  }
}

TEST_F(Reduce, KeepsToABudgetAndSkipsIdenticalTestsOnRequest) {
  const Outcome first = scratch.faultline({"reduce", "v", "--budget", "10%"});
  EXPECT_EQ(first.out, "limited\tp.ATest.t\n");
  EXPECT_EQ(first.err, "Listed 1 of 3 tests in 4 products; 1 identical to an earlier one.\n");
  EXPECT_EQ(std::ranges::count(scratch.faultline({"reduce", "v", "--skip-identical"}).out, '\n'), 2);
}

TEST_F(Reduce, WarnsOfASourceThatDoesNotParseAndStillListsItsTests) {
  scratch.write("v/variants/twin/src/A.java", "package p;\nclass A { int = = ; }");
  const Outcome outcome = scratch.faultline({"reduce", "v"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("twin/src/A.java:2: warning"));
  EXPECT_THAT(outcome.out, ::testing::HasSubstr("twin\tp.ATest.t"));
}

TEST_F(Reduce, RefusesWhatItCannotDo) {
  for (const char* arguments : {"v/variants", "nowhere", "v --method best", "v --budget 5m", "v --threshold 1",
                                "v --method clue --clusters 3", "v --method clue --threshold -1"}) {
    const Outcome outcome = scratch.shell(std::string("faultline reduce ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("error")) << arguments;
  }
}

}  // namespace
}  // namespace faultline::testing
