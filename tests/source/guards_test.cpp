#include "source/preprocessor/guards.hpp"

#include <gmock/gmock.h>
#include "source/preprocessor/conditionals.hpp"

namespace faultline {

using namespace source;
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr std::string_view conditional_text = R"c(#ifndef A_H
#define A_H
#ifdef TREE /* the tree */
in_tree
#  if defined(XPATH) || \
      LEVEL > 1
in_both
#  elif !SMALL // why not
in_elif
#  else
in_else
#  endif
#else
no_tree /*
#endif
*/ "#endif /*"
still_no_tree
#endif
outside
#endif
)c";

TEST(Guards, ListTheEnclosingConditionsOutermostFirst) {
  EXPECT_THAT(guards_of(conditional_text, 7), ElementsAre(Guard{3, "defined(TREE)", {"TREE"}},
                                                          Guard{5, "defined(XPATH) || LEVEL > 1", {"XPATH", "LEVEL"}}));
}

TEST(Guards, NegateTheBranchesBefore) {
  EXPECT_THAT(
      guards_of(conditional_text, 11),
      ElementsAre(Guard{3, "defined(TREE)", {"TREE"}}, Guard{5, "!(defined(XPATH) || LEVEL > 1)", {"XPATH", "LEVEL"}},
                  Guard{8, "!(!SMALL)", {"SMALL"}}));
}

TEST(Guards, IgnoreCommentsStringsAndTheIncludeGuard) {
  EXPECT_THAT(guards_of(conditional_text, 17), ElementsAre(Guard{3, "!defined(TREE)", {"TREE"}}));
  EXPECT_THAT(guards_of(conditional_text, 19), IsEmpty());
}

TEST(Guards, KeepADefaultValueThatOnlyLooksLikeAnIncludeGuard) {
  EXPECT_THAT(guards_of("#ifndef N\n#define N 1\n#endif\nint n;\n", 2), ElementsAre(Guard{1, "!defined(N)", {"N"}}));
}

TEST(Guards, SurviveDirectivesThatDoNotMatch) {
  EXPECT_THAT(guards_of("#endif\n#else\n#if A\r\nx\r\n/* open", 4), ElementsAre(Guard{3, "A", {"A"}}));
}

TEST(Guards, KeepAConditionWhoseMacroOnlyStartsTheNameDefinedBelowIt) {
  EXPECT_THAT(guards_of("#ifndef SSL\n#define SSL_STUB\nint n;\n#endif\n", 3),
              ElementsAre(Guard{1, "!defined(SSL)", {"SSL"}}));
}

TEST(DeadBranches, FollowElifdefAndKeepWhatDependsOnUnknownMacros) {
  const KnownMacros macros{{"A", true}, {"B", false}};
  EXPECT_EQ(without_dead_branches("#ifdef B\nb\n#elifdef A\na\n#else\nc\n#endif\n", macros),
            "#ifdef B\n\n#elifdef A\na\n#else\n\n#endif\n");
  EXPECT_EQ(without_dead_branches("#if X && \\\n B\nb /*\n#endif */\n#endif\n", macros),
            "#if X && \\\n B\n\n\n#endif\n");
  const std::string undecided = "#if (X) == (A || 1)\nx\n#else\ny\n#endif\n";
  EXPECT_EQ(without_dead_branches(undecided, macros), undecided);
}

}  // namespace
}  // namespace faultline
