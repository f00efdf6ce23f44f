#include "experiments/bisection.hpp"

#include <gmock/gmock.h>

#include <random>

namespace faultline::experiments {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// The predicate is a random table over all subsets, so it need not be monotone, as builds of mixtures are not.
TEST(Bisection, LeavesItemsThatAreEnoughAndOfWhichNoneCanGo) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const std::size_t count = 1 + random() % 9;
    std::vector<bool> table(std::size_t{1} << count);
    for (std::size_t subset = 1; subset < table.size(); ++subset) table[subset] = random() % 3 == 0;
    table.back() = true;
    const auto is_enough = [&](const std::vector<std::size_t>& items) -> bool {
      std::size_t subset = 0;
      for (const std::size_t item : items) subset |= std::size_t{1} << item;
      return table[subset];
    };
    const std::vector<std::size_t> fewest = fewest_needed(count, is_enough, [] { return true; });
    ASSERT_TRUE(is_enough(fewest)) << seed;
    for (const std::size_t item : fewest) {
      std::vector<std::size_t> fewer = fewest;
      std::erase(fewer, item);
      ASSERT_FALSE(is_enough(fewer)) << seed;
    }
  }
}

TEST(Bisection, FindsOneItemAmongAThousandInAFewSteps) {
  int steps = 0;
  const auto is_enough = [&](const std::vector<std::size_t>& items) {
    ++steps;
    return std::ranges::count(items, 777) > 0;
  };
  EXPECT_THAT(fewest_needed(1000, is_enough, [] { return true; }), ElementsAre(777));
  EXPECT_LE(steps, 20);
  EXPECT_EQ(fewest_needed(1000, is_enough, [] { return false; }).size(), 1000);
}

Preprocessed product_with(const std::string& type, const std::string& size) {
  Preprocessed product;
  add_preprocessed(
      "a.o",
      "# 1 \"a.c\"\n# 1 \"a.h\" 1\n#define SIZE " + size + "\nstruct box { " + type +
          " width; };\n# 2 \"a.c\" 2\nint same(void) {\n  return 0;\n}\nint size(void) {\n  int extra = 0;\n  return " +
          size + " + extra;\n}\n",
      [](const std::string& path) { return path; }, product);
  return product;
}

TEST(Mixtures, SwapFunctionsButNoTypeThatUnitsShare) {
  const Preprocessed failing = product_with("char", "1");
  const Preprocessed passing = product_with("long", "8");
  const std::vector<Unit> units{{"a.o", "a.c", {"a.c", "a.h"}}};
  const Mixtures mixtures(failing, passing, units, units[0].files);
  const std::vector<Part> pieces = mixtures.pieces();
  ASSERT_EQ(pieces.size(), 1);
  EXPECT_EQ(mixtures.piece_of(pieces[0]).name, "size");
  const std::vector<Part> hunks = mixtures.hunks_of(pieces[0]);
  ASSERT_EQ(hunks.size(), 1);
  EXPECT_THAT(mixtures.lines_of(hunks[0]), ElementsAre(FileLine{"a.c", 7}));
  const std::string mixed = mixtures.mix(hunks).units.at("a.o");
  EXPECT_THAT(mixed, HasSubstr("return 8 + extra;"));
  EXPECT_THAT(mixed, Not(HasSubstr("long width")));
  EXPECT_THAT(differing_names(failing, passing).macros, ElementsAre("SIZE"));
}

}  // namespace
}  // namespace faultline::experiments
