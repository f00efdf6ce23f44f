#include "localization/short_list.hpp"

#include <gtest/gtest.h>

namespace faultline::localization {
namespace {

std::vector<Location> crowd_after(double best) {
  std::vector<Location> ranking{{{"a.c", 1}, best, ""}};
  for (std::size_t line = 2; line <= 201; ++line) ranking.push_back({{"a.c", line}, -6, ""});
  return ranking;
}

TEST(ShortList, LinesThatTheEvidenceCannotTellApartAreNotRanked) {
  const ShortList list = short_list_of(crowd_after(-4), 20);
  EXPECT_EQ(list.locations.size(), 1);
  EXPECT_EQ(list.alike.size(), 200);
  EXPECT_TRUE(short_list_of(crowd_after(-6), 20).locations.empty());
}

TEST(ShortList, ACrowdFarBehindTheBestLineIsNoNews) {
  const ShortList list = short_list_of(crowd_after(5), 20);
  EXPECT_EQ(list.locations.size(), 1);
  EXPECT_TRUE(list.alike.empty());
}

}  // namespace
}  // namespace faultline::localization
