// The rules and ranges that projects state in their build files.
#include <gtest/gtest.h>

#include "build_systems/autoconf/configure_rules.hpp"
#include "build_systems/cmake/cmake_rules.hpp"
#include "build_systems/make/make_variables.hpp"
#include "build_systems/options/triage.hpp"
#include "model/notation.hpp"
#include "model/random.hpp"
#include "support/temporary_folder.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

/// A condition over a, b and c, and over u, which is no option. Its truth table has a bit for each of 16 assignments.
struct RandomCondition {
  std::string text;
  unsigned table = 0;
};

RandomCondition random_condition(Random& random, int depth) {
  constexpr std::array tables{0xAAAAU, 0xCCCCU, 0xF0F0U, 0xFF00U};
  const std::size_t kind = depth == 0 ? 0 : random.below(4);
  if (kind == 0) {
    const std::size_t atom = random.below(tables.size());
    return {std::string(1, std::string_view("abcu")[atom]), tables.at(atom)};
  }
  const RandomCondition left = random_condition(random, depth - 1);
  const RandomCondition right = random_condition(random, depth - 1);
  if (kind == 1) return {"not (" + left.text + ')', ~left.table};
  if (kind == 2) return {'(' + left.text + ") and (" + right.text + ')', left.table & right.table};
  return {left.text + " or " + right.text, left.table | right.table};
}

TEST(Branches, ClaimOnlyWhatHoldsWhateverTheUnknownsAreAndAllWhereThereAreNone) {
  Random random(3);
  for (int round = 0; round < 500; ++round) {
    const RandomCondition condition = random_condition(random, 3);
    const Truth truth = read_condition(condition.text, {" or ", " and ", "not "}, [](std::string_view atom) {
      return atom == "u" ? Truth() : Truth::exactly(Formula::of({feature_at(atom[0] - 'a'), true}));
    });
    for (unsigned values = 0; values < 16; ++values) {
      Configuration product(3);
      for (std::size_t at = 0; at < 3; ++at) product.set({feature_at(at), (values >> at & 1U) != 0});
      const bool holds = (condition.table >> values & 1U) != 0;
      EXPECT_FALSE((holds ? truth.no : truth.yes).holds_in(product)) << condition.text;
      const bool is_known = (holds ? truth.yes : truth.no).holds_in(product);
      EXPECT_TRUE(is_known || condition.text.find('u') != std::string::npos) << condition.text;
    }
  }
}

TEST(ConfigureRules, ComeFromErrorsAndOverridesButNotFromDefaultsOrChecks) {
  Draft draft(known_systems()[0], "p");
  for (const char* name : {"P_WITH_PUSH", "P_WITH_READER", "P_ENABLE_XPATH", "P_WITHOUT_ZIP"})
    draft.add_switch(name, "");
  const TemporaryFolder folder;
  write_file(folder.path() / "configure.ac", R"(dnl if test "$with_push" = yes; then
AC_ARG_WITH(push, [  --with-push  it's (on)], [with_reader=no])
if test "$with_push" = ""; then with_push=yes; fi
if test "x$with_reader" = xno ; then
  echo "no reader; fi"
elif test "${with_push}" != "yes" -a \
    "$with_zip" = no; then
  with_xpath=no
else
  case $host in
    *bsd*) AC_MSG_ERROR([never]) ;;
  esac
  AC_CHECK_LIB(m, sin, [], [AC_MSG_ERROR([no sine])])
fi
AS_IF([test "$enable_xpath" = no], [], [test "$with_reader" = no], [AC_MSG_ERROR([XPath, too, needs it])])
if test "$with_reader" = yes
then
  with_push=yes
  AC_MSG_ERROR([libz was not found])
fi
)");
  add_configure_rules(folder.path(), draft);
  Strings rules;
  for (const Constraint& rule : draft.model.constraints) rules.push_back(to_text(draft.model, rule.formula));
  EXPECT_EQ(rules, (Strings{"P_ENABLE_XPATH => P_WITH_READER", "P_WITH_READER => P_WITH_PUSH"}));
}

TEST(CMakeText, HasTheErrorsOfBranchesButNotThoseOfCommentsOrFunctions) {
  const CMakeText text = read_cmake_text(R"cmake(#[[ if(A)
message(FATAL_ERROR no) ]]
function(f)
  if(A)
    message(FATAL_ERROR "inside")
  endif()
endfunction()
IF (A)  # )
ELSE ()
  MESSAGE (FATAL_ERROR "a (
  b")
ENDIF ()
)cmake",
                                         [](std::string_view) {
                                           return Truth::exactly(Formula::of({feature_at(0), true}));
                                         });
  ASSERT_EQ(text.statements.size(), 1U);
  EXPECT_EQ(text.statements[0].line, 10U);
  EXPECT_EQ(text.statements[0].reached, Formula::of({feature_at(0), false}));
}

TEST(MakeVariables, AreToldFromThoseThatTheMakefileComputes) {
  MakeVariables variables;
  read_make_variables(
      "Makefile",
      "# Use TLS\r\nTLS := yes # why\r\nOWN = $(shell uname)\nifeq \"$(strip $(TLS))\" \"no\"\nINNER = 1\n"
      "else ifneq (,$(filter a b,$(MODE)))\nendif\nifndef LATE\nLATE = 1\nendif\n",
      variables);
  EXPECT_EQ(variables["TLS"].compared_with, std::set<std::string>{"no"});
  EXPECT_EQ(variables["TLS"].initial + variables["TLS"].comment, "yesUse TLS");
  EXPECT_EQ(variables["MODE"].compared_with, (std::set<std::string>{"a", "b"}));
  EXPECT_TRUE(variables["OWN"].is_derived && variables["INNER"].is_derived);
  EXPECT_FALSE(variables["TLS"].is_derived || variables["LATE"].is_derived);
}

TEST(HelpTexts, GiveRangesAndLists) {
  using Bounds = std::set<std::int64_t>;
  EXPECT_EQ(stated_bounds("slots (0-64); 0 is off", 8), (Bounds{0, 64}));
  EXPECT_EQ(stated_bounds("Between 2 and 9.", 2), (Bounds{2, 9}));
  EXPECT_EQ(stated_bounds("-1..5", 0), (Bounds{-1, 5}));
  EXPECT_EQ(stated_bounds("see ISO 8859-1, or 10-20", 4), Bounds());
  EXPECT_EQ(listed_values("The choices are kiss (default), small-ft and mkl."), (Strings{"kiss", "small-ft", "mkl"}));
  EXPECT_EQ(listed_values("one of the files"), Strings());
}

}  // namespace
}  // namespace faultline::build_systems
