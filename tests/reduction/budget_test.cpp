#include "reduction/budget.hpp"

#include <gtest/gtest.h>

#include "support/error.hpp"

namespace faultline {

using namespace reduction;
namespace {

TEST(Budget, IsACountAShareOrATime) {
  EXPECT_EQ(parse_budget("200").tests_of(674), 200);
  EXPECT_EQ(parse_budget("200").tests_of(50), 50);
  EXPECT_EQ(parse_budget(" 10 %").tests_of(674), 68);
  EXPECT_EQ(parse_budget("7%").tests_of(100), 7);
  EXPECT_EQ(parse_budget("1.5M").unit, Budget::Unit::seconds);
  EXPECT_EQ(parse_budget("1.5m").amount, 90);
}

TEST(Budget, RefusesWhatIsNone) {
  for (const char* text : {"", "0", "-1", "0.5", "101%", "5 days", "inf", "nan", "1,5m"}) {
    EXPECT_THROW(parse_budget(text), InputError) << text;
  }
}

}  // namespace
}  // namespace faultline
