#include <gmock/gmock.h>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

constexpr std::string_view model_with_anomalies = R"(features
  R
    optional
      A
      B
      C
      D
constraints
  A <=> B
  R => C
  C => !D
)";

TEST(ModelCommand, ListsFeaturesByNameAndExplainsAnomalies) {
  const Scratch scratch;
  scratch.write("m.uvl", model_with_anomalies);
  EXPECT_THAT(scratch.faultline({"model", "m.uvl", "--count", "--json"}).out,
              ::testing::AllOf(HasSubstr(R"("features":["R","A","B","C","D"])"), HasSubstr(R"("products":"2")"),
                               HasSubstr(R"("core":["R","C"],"dead":["D"],"false_optional":["C"])"),
                               HasSubstr(R"("atomic_sets":[["A","B"]],"void":false)")));
  EXPECT_THAT(scratch.faultline({"model", "m.uvl"}).out,
              ::testing::AllOf(HasSubstr("D is dead, because"), HasSubstr("m.uvl:11: C => !D")));
}

TEST(ModelCommand, AVoidModelIsAnAnswerAndAMissingOneIsNot) {
  const Scratch scratch;
  scratch.write("m.uvl", std::string(model_with_anomalies) + "  D\n");
  const Outcome outcome = scratch.shell("faultline convert m.uvl -o m.xml && faultline model m.xml --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"("void":true)"));
  EXPECT_EQ(scratch.faultline({"model", "none.uvl"}).status, 2);
}

}  // namespace
}  // namespace faultline::testing
