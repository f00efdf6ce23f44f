#include "reduction/coincidental.hpp"

#include <gtest/gtest.h>

#include "model/random.hpp"

namespace faultline {

using namespace reduction;
namespace {

TEST(CoincidentalTests, GoFromEveryProductAtASimilarityOfExactlyFourFifths) {
  Spectra spectra{.statements = std::vector<Statement>(8)};
  spectra.products = {{.tests = {{"failed", false, {0, 1, 2, 3}}, {"three of four", true, {0, 1, 2}}}},
                      {.tests = {{"four of five", true, {0, 1, 2, 3, 4}}, {"nothing", true, {}}}}};
  EXPECT_EQ(remove_coincidentally_correct(spectra), 1);
  EXPECT_EQ(spectra.products[0].tests.size(), 2);
  EXPECT_EQ(spectra.products[1].tests.at(0).name, "nothing");
}

TEST(CoincidentalTests, AreThoseThatComparingAllPairsFinds) {
  constexpr std::size_t size = 12;
  Random random(4);
  Spectra spectra{.statements = std::vector<Statement>(size), .products = {{}}};
  std::vector<TestRun>& tests = spectra.products[0].tests;
  for (int test = 0; test < 400; ++test) {
    Bits covers(size);
    for (std::size_t statement = 0; statement < size; ++statement) covers.set(statement, random.chance(0.7));
    tests.push_back({"", !random.chance(0.02), StatementSet(covers)});
  }
  std::vector<TestRun> kept = tests;
  const std::size_t removed = std::erase_if(kept, [&](const TestRun& test) {
    return test.passed && std::ranges::any_of(tests, [&](const TestRun& other) {
             const Bits a = test.covers.bits(size);
             const Bits b = other.covers.bits(size);
             return !other.passed && 10 * (a & b).count() >= 8 * (a | b).count();
           });
  });
  EXPECT_GT(removed, 10);
  EXPECT_EQ(remove_coincidentally_correct(spectra), removed);
  EXPECT_EQ(tests, kept);
}

}  // namespace
}  // namespace faultline
