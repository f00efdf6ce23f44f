#include "sampling/vector_loops.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "model/random.hpp"

namespace faultline::sampling {

using namespace sampling;
namespace {

Bits random_set(Random& random, std::size_t words) {
  Bits set(words * Bits::word_bits);
  const double density = random.chance(0.5) ? 0.02 : 0.6;
  for (std::size_t index = 0; index < set.size(); ++index) set.set(index, random.chance(density));
  return set;
}

void compare_with_plain_loops(Random& random, std::size_t words) {
  const Bits a = random_set(random, words);
  const Bits b = random_set(random, words);
  EXPECT_EQ(count_common(a.words(), b.words()), a.count_common(b));

  Bits rest = a;
  EXPECT_EQ(remove_common(rest.words(), b.words()), a.count_common(b));
  EXPECT_EQ(rest, a - b);

  Bits once(a.size());
  Bits twice(a.size());
  tally(once.words(), twice.words(), std::vector{a.words().data(), b.words().data()});
  EXPECT_EQ(once, a | b);
  EXPECT_EQ(twice, a & b);

  std::vector<std::uint32_t> counters(a.size(), 5);
  std::vector<std::uint32_t> sums(a.size(), 100);
  count_up_common(a.words(), b.words(), counters);
  add_members(a.words(), counters.data(), sums);
  for (std::size_t index = 0; index < a.size(); ++index) {
    ASSERT_EQ(counters[index], a.test(index) && b.test(index) ? 6 : 5);
    ASSERT_EQ(sums[index], a.test(index) ? 100 + counters[index] : 100);
  }
}

TEST(VectorLoops, AgreeWithPlainLoopsOnEveryInstructionSet) {
  Random random(1);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (std::size_t words = 0; words < 20; ++words) compare_with_plain_loops(random, words);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace faultline::sampling
