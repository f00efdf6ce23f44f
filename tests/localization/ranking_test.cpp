#include "localization/ranking.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "localization/made_spectra.hpp"

namespace faultline::testing {

using namespace localization;
namespace {

TEST(Ranking, PutsAStatementLastAmongItsTies) {
  const Ranking ranking = rank_statements(std::vector{0.5, 2.0, 0.5, 9.0, 0.1}, StatementSet{0, 1, 2, 4}.bits(5));
  EXPECT_EQ(ranking.size(), 4);
  EXPECT_EQ(best_rank(ranking, StatementSet{0, 4}.bits(5)), 3);
  EXPECT_EQ(best_rank(ranking, StatementSet{1}.bits(5)), 1);
  EXPECT_EQ(best_rank(ranking, StatementSet{3}.bits(5)), std::nullopt);
  EXPECT_DOUBLE_EQ(exam(3, 12), 25);
  EXPECT_DOUBLE_EQ(hit_at(std::vector<std::size_t>{1, 3, 4, 9}, 3), 0.5);
}

TEST(Ranking, KeepsTheOrderOfStatementsThatIsolationLeftOut) {
  std::vector<double> scores{-3, 7, 5, 1};
  put_first(scores, StatementSet{0, 3}.bits(4));
  std::vector<std::size_t> order;
  for (const RankedStatement& entry : rank_statements(scores, Bits(4, true))) order.push_back(entry.statement);
  EXPECT_EQ(order, (std::vector<std::size_t>{3, 0, 1, 2}));
}

TEST(SbflFormulas, AreFiniteWhicheverCountsAreZero) {
  EXPECT_EQ(sbfl_formulas().size(), 30);
  for (const SbflFormula& formula : sbfl_formulas()) {
    for (unsigned zeros = 0; zeros < 16; ++zeros) {
      const auto count = [zeros](unsigned bit) { return (zeros & bit) != 0 ? 0.0 : 1e5 * bit; };
      EXPECT_TRUE(std::isfinite(formula.score({count(1), count(2), count(4), count(8)}))) << formula.name;
    }
  }
}

TEST(SbflFormulas, AreNamedInAnyLetterCase) {
  EXPECT_DOUBLE_EQ(sbfl_formula("OCHIAI").score({.ef = 2, .ep = 6, .nf = 0, .np = 1}), 0.5);
  EXPECT_EQ(sbfl_formula("hamann").name, "Humman");
  EXPECT_THROW(sbfl_formula("Ochai"), InputError);
}

TEST(Varcop, AggregatesTheScoresOfAllFailingProducts) {
  // Unscaled Wong1 is the number of failed tests: x has 1, 1, 4 and 2.
  std::vector<MadeProduct> products;
  for (const std::size_t failed : {1, 1, 4, 2})
    products.push_back({"A", std::vector(failed, MadeTest{"t", false, {"x"}})});
  const Spectra spectra = made_spectra(products);
  const auto score = [&](std::string_view aggregation) {
    return varcop_scores(spectra, sbfl_formula("Wong1"), Bits(1, true), {1, false, aggregation_named(aggregation)})[0];
  };
  EXPECT_DOUBLE_EQ(score("min"), 1);
  EXPECT_DOUBLE_EQ(score("max"), 4);
  EXPECT_DOUBLE_EQ(score("median"), 1.5);
  EXPECT_DOUBLE_EQ(score("mode"), 1);
  EXPECT_DOUBLE_EQ(score("geometric-mean"), std::pow(8, 0.25));
}

}  // namespace
}  // namespace faultline::testing
