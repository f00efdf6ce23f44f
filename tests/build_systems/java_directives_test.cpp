#include "build_systems/featureide/java_directives.hpp"

#include <gmock/gmock.h>

#include "helpers/refusal.hpp"

namespace faultline {

using namespace build_systems;
namespace {

using ::testing::HasSubstr;

TEST(Antenna, KeepsEachActiveLineAtItsNumber) {
  const SourceText source{
      "A.java",
      "//#if A && !(B || C)\r\n//@one\r\n  // #elif B\ntwo\n//#ifndef A\nthree\n//#endif\n//#else\nfour\n//#endif\n"};
  EXPECT_EQ(apply_antenna(source, {"A"}), "\none\r\n\n\n\n\n\n\n\n\n");
  EXPECT_EQ(apply_antenna(source, {"B"}), "\n\n\ntwo\n\nthree\n\n\n\n\n");
  EXPECT_EQ(apply_antenna(source, {"A", "C"}), "\n\n\n\n\n\n\n\nfour\n\n");
}

TEST(Antenna, LeavesOutAFileWhoseConditionFails) {
  EXPECT_EQ(apply_antenna({"A.java", "//#condition A ^ B\nx\n"}, {"A", "B"}), std::nullopt);
  EXPECT_EQ(apply_antenna({"A.java", "//#condition A ^ B\nx\n"}, {"A"}), "\nx\n");
}

TEST(Antenna, PointsAtWhatItCannotFollow) {
  const auto refusal = [](const char* text) { return testing::refusal([&] { apply_antenna({"A.java", text}, {}); }); };
  EXPECT_THAT(refusal("x\n//#if A\n"), HasSubstr("A.java:2:4"));
  EXPECT_THAT(refusal("//#endif\n"), HasSubstr("has no #if"));
  EXPECT_THAT(refusal("//#if A == 2\n//#endif\n"), HasSubstr("to compare values"));
}

TEST(Munge, TakesTheTextOfATaggedCommentForCode) {
  const SourceText source{
      "A.java", "s = \"/*if[A]*/\"; /* plain */\n/*if[A]\none\nelse[A]*/two/*if_not[B]*/ three/*end[B]*/\n/*end[A]*/;"};
  EXPECT_EQ(apply_munge(source, {"A"}), "s = \"/*if[A]*/\"; /* plain */\n\none\n\n;");
  EXPECT_EQ(apply_munge(source, {}), "s = \"/*if[A]*/\"; /* plain */\n\n\ntwo three\n;");
  EXPECT_EQ(apply_munge(source, {"B"}), "s = \"/*if[A]*/\"; /* plain */\n\n\ntwo\n;");
  EXPECT_THAT(testing::refusal([] { apply_munge({"A.java", "\n/*if[A]*/"}, {}); }), HasSubstr("A.java:2:3"));
}

}  // namespace
}  // namespace faultline
