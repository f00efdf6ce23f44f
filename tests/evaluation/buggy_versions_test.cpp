#include "evaluation/buggy_versions.hpp"

#include <gmock/gmock.h>

namespace faultline::testing {

using namespace evaluation;
namespace {

/// A program as a table of jumps: each statement goes on to one place, or to another while it is mutated. A test
/// fails if it ends elsewhere than it does without mutants.
struct JumpTable {
  static constexpr std::size_t size = 12;
  std::vector<std::array<std::size_t, 2>> next;

  explicit JumpTable(Random& random) {
    for (std::size_t at = 1; at <= size; ++at) next.push_back({at + random.below(3), at + random.below(5)});
  }

  [[nodiscard]] std::pair<Bits, std::size_t> walk(std::size_t at, const MutantSet& mutated) const {
    Bits covered(size);
    for (; at < size; at = next[at][mutated.count(at)]) covered.set(at);
    return {covered, at};
  }

  [[nodiscard]] TestRun run(const std::string& start, const MutantSet& mutated) const {
    const auto [covered, end] = walk(std::stoul(start), mutated);
    return {start, end == walk(std::stoul(start), {}).second, StatementSet(covered)};
  }
};

TEST(MutatedProduct, GivesWhatRunningEveryTestWouldWithFewerRuns) {
  Random random(1);
  std::vector<Mutant> mutants;
  mutants.reserve(JumpTable::size);
  for (std::size_t statement = 0; statement < JumpTable::size; ++statement) mutants.push_back({statement});
  std::size_t runs = 0;
  std::size_t plain_runs = 0;
  for (int round = 0; round < 30; ++round) {
    const JumpTable program(random);
    Product sound;
    for (const std::string start : {"0", "3", "6", "9"}) sound.tests.push_back(program.run(start, {}));
    MutatedProduct product(sound, mutants);
    for (int version = 0; version < 40; ++version) {
      const MutantSet bugs{random.below(mutants.size()), random.below(mutants.size()), random.below(mutants.size())};
      const Product mutated =
          product.with(bugs, [&](const auto& test, const auto& on) { return program.run(test, on); });
      for (const TestRun& test : mutated.tests) ASSERT_EQ(test, program.run(test.name, bugs));
      ASSERT_EQ(mutated.failed, count_failed_tests(mutated) > 0);
      plain_runs += mutated.tests.size();
    }
    runs += product.run_count();
  }
  EXPECT_LT(runs, plain_runs / 3);
}

TEST(CombineMutants, LeavesSomeProductPassingAndRepeatsNoSet) {
  std::map<std::size_t, Bits> failing;
  for (std::size_t product = 0; product < 3; ++product)
    failing.emplace(10 + product, Bits(3)).first->second.set(product);
  Random random(1);
  EXPECT_THAT(combine_mutants(failing, 9, random),
              ::testing::UnorderedElementsAre(MutantSet{10, 11}, MutantSet{10, 12}, MutantSet{11, 12}));
  EXPECT_THAT(combine_mutants({}, 9, random), ::testing::IsEmpty());
}

TEST(MutantsInErrors, AreThoseQuotedUnderAnErrorAndNotUnderAWarning) {
  EXPECT_EQ(mutants_in_errors("a.c:3:1: warning: odd\n    3 | (faultline_bug_4 ? (a) : (b))\n"
                              "a.c:5:1: error: invalid operands\n    5 | (faultline_bug_17 ? (p + q) : (p - q))\n"
                              "A.java:7: error: lossy\n  (System.getenv(\"FAULTLINE_BUG_2\") != null ? (2) : (1))\n"),
            (MutantSet{2, 17}));
}

}  // namespace
}  // namespace faultline::testing
