#include "support/pattern.hpp"

#include <gmock/gmock.h>

#include <stdexcept>

namespace faultline {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

TEST(Pattern, TellsAMatchAnywhereFromAMatchOfTheWholeText) {
  const Pattern digits(R"(\d+)");
  EXPECT_TRUE(digits.occurs_in("line 12"));
  EXPECT_FALSE(digits.matches_all_of("line 12"));
  EXPECT_TRUE(digits.matches_all_of("12"));
  EXPECT_FALSE(digits.match("line 12"));
  EXPECT_FALSE(digits.find("line"));
}

TEST(Pattern, GivesTheMatchAndThenEachGroup) {
  const Pattern place(R"((\w+\.c):(\d+)(:\d+)?)");
  EXPECT_THAT(place.find("at a.c:7, b.c:9"), Optional(ElementsAre("a.c:7", "a.c", "7", "")));
  EXPECT_THAT(place.match("a.c:7:2"), Optional(ElementsAre("a.c:7:2", "a.c", "7", ":2")));
}

TEST(Pattern, FindsAllMatchesAndMovesOnAfterAnEmptyOne) {
  EXPECT_THAT(Pattern("a*").find_all("aab"), ElementsAre(ElementsAre("aa"), ElementsAre(""), ElementsAre("")));
  EXPECT_THAT(Pattern("^a").find_all("aa"), ElementsAre(ElementsAre("a")));
  EXPECT_THAT(Pattern("a").find_all(""), ElementsAre());
}

TEST(Pattern, CapturesTheFirstGroupThatHasText) {
  const Pattern quoted(R"('(\w+)'|<(\w+)>)");
  EXPECT_EQ(quoted.capture("no <zlib> here"), "zlib");
  EXPECT_EQ(quoted.capture("nothing"), "");
}

TEST(Pattern, ReplacesEveryMatch) { EXPECT_EQ(Pattern(R"((\w):\d+)").replace("a:1 b:22", R"(\1:N)"), "a:N b:N"); }

TEST(Pattern, MatchesBytesThatAreNotUtf8) { EXPECT_TRUE(Pattern("a.z").matches_all_of("a\xFFz")); }

TEST(Pattern, TakesALongLineThatWouldMakeBacktrackingExplode) {
  EXPECT_FALSE(Pattern("(a+)+b").occurs_in(std::string(1'000'000, 'a')));
}

TEST(Pattern, AWrongExpressionIsAProgrammingError) { EXPECT_THROW(Pattern("(a"), std::logic_error); }

}  // namespace
}  // namespace faultline
