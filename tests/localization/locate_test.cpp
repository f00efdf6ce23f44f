#include <gmock/gmock.h>

#include <cmath>

#include "localization/made_spectra.hpp"
#include "localization/source_clues.hpp"
#include "model/random.hpp"

namespace faultline::testing {

using namespace localization;
namespace {

void no_warning_expected(const Notice& problem) { ADD_FAILURE() << render(problem); }

std::vector<std::string> line_range(const std::string& file, std::size_t first, std::size_t last) {
  std::vector<std::string> ids;
  for (std::size_t line = first; line <= last; ++line) ids.push_back(statement_at({file, line}).id);
  return ids;
}

TEST(Locate, GivesEveryCandidateAFiniteScoreByEveryMethod) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    std::vector<MadeProduct> products(1 + random.below(4));
    for (MadeProduct& product : products) {
      product.selected = std::string("ABCD").substr(random.below(4));
      for (std::size_t left = random.below(4); left > 0; --left) {
        product.tests.push_back({"t", random.chance(0.6), line_range("a.c", 1 + random.below(5), random.below(8))});
      }
    }
    const Spectra spectra = made_spectra(products);
    for (const std::string& method : locate_method_names()) {
      const Ranking ranking = locate(spectra, {.method = locate_method_named(method)}).ranking;
      ASSERT_EQ(ranking.size(), candidates(spectra).count()) << method;
      for (const RankedStatement& entry : ranking) ASSERT_TRUE(std::isfinite(entry.score)) << method;
    }
  }
}

TEST(DefaultMethod, GivesProbabilitiesThatAddUpToOne) {
  const Spectra spectra = made_spectra({{"A", {{"t", false, {"x", "y"}}, {"u", true, {"y", "z"}}}}});
  double total = 0;
  for (const RankedStatement& entry : locate(spectra).ranking) total += std::exp(entry.score);
  EXPECT_NEAR(total, 1, 1e-12);
}

TEST(DefaultMethod, PrefersEitherOfTwoBugsToCodeThatEveryTestRuns) {
  std::vector<MadeTest> tests(400, {"t", true, {"common"}});
  tests.insert(tests.end(), 20, {"t", false, {"common", "first"}});
  tests.insert(tests.end(), 15, {"t", false, {"common", "second"}});
  const Spectra spectra = made_spectra({{"A", tests}});
  EXPECT_EQ(rank_of(spectra, "common", {.method = LocateMethod::sbfl}), 1);
  EXPECT_EQ(rank_of(spectra, "first"), 1);
}

TEST(DefaultMethod, PrefersCodeWhosePresenceTheInteractionDecides) {
  const MadeTest passes{"t", true, {"main"}};
  Spectra spectra = made_spectra({{"A", {{"t", false, {"main", "always", "with A", "with A, without B"}}}},
                                  {"AB", {passes}, {"always", "with A"}},
                                  {"", {passes}, {"always"}}});
  for (int known = 0; known < 2; ++known) {
    EXPECT_EQ(rank_of(spectra, "with A, without B"), 1);
    EXPECT_EQ(rank_of(spectra, "with A"), 2);
    spectra.faults = {{"", {made_literal("A"), made_literal("!B")}}};
  }
}

TEST(DefaultMethod, FindsTheCheckBeforeACrashAmongHundredsOfLinesWithOneSpectrum) {
  const std::vector<FileLine> stack{{"/usr/lib/strlen.S", 9}, {"/build/src/a.c", 300}, {"/build/src/a.c", 20}};
  // The coverage tool missed the crashing line, and passing tests also run the check before it.
  const Spectra spectra = made_spectra(
      {{"A", {{"t", false, line_range("src/a.c", 1, 299), "", stack}, {"u", true, {"src/a.c:299"}}}, {"src/a.c:300"}}});
  EXPECT_EQ(rank_of(spectra, "src/a.c:300"), 1);
  EXPECT_LE(rank_of(spectra, "src/a.c:299"), 5);
  EXPECT_TRUE(locate(spectra).evidence.stack);
}

TEST(Locate, RanksForOneFaultFromTheTestsWithItsSignature) {
  Spectra spectra = made_spectra({{"AB", {{"t", false, {"main", "a"}, "boom"}, {"u", false, {"main", "b"}, "bang"}}},
                                  {"B", {{"u", false, {"main", "b"}, "bang"}}},
                                  {"C", {{"v", false, {"main", "c"}, "boom"}}},
                                  {"", {{"t", true, {"main"}}}}});
  spectra.faults = {{"boom", {made_literal("A")}}, {"bang", {made_literal("B")}}, {"boom", {made_literal("C")}}};
  EXPECT_EQ(rank_of(spectra, "a", {.fault = spectra.faults[0]}), 1);
  EXPECT_EQ(rank_of(spectra, "b", {.fault = spectra.faults[1]}), 1);
  EXPECT_EQ(rank_of(spectra, "c", {.method = LocateMethod::sbfl, .fault = spectra.faults[2]}), 1);
  EXPECT_EQ(rank_of(spectra, "main"), 4);
}

const std::string price_code = R"(int calls;
int price(int n) {
  calls = calls + 1;
  int total = n * 3;
  return total;
}
void test_price(void) {
  assert(price(2) == 4);
}
)";

TEST(Locate, PutsTheSliceOfTheFailingAssertionFirst) {
  Spectra spectra = made_spectra({{"A", {{"test_price", false, line_range("a.c", 2, 5)}}}});
  const SlicerOf slicer_of = with_sources(spectra, {{"a.c", price_code}}, no_warning_expected);
  EXPECT_EQ(rank_of(spectra, "a.c:4", {.method = LocateMethod::s_sbfl}), 4);
  EXPECT_EQ(rank_of(spectra, "a.c:4", {.method = LocateMethod::s_sbfl, .slicer_of = slicer_of}), 2);
  EXPECT_EQ(rank_of(spectra, "a.c:4", {.slicer_of = slicer_of}), 1);
}

TEST(Varcop, IsolatesWhereTheFeaturesMeet) {
  const std::string code = R"(int run(void) {
  int a = 1;
  int b = 2;
  int unrelated = 3;
  return a + b;
}
)";
  Spectra spectra = made_spectra({{"AB", {{"t", false, line_range("a.c", 2, 5)}}},
                                  {"A", {{"t", true, {"a.c:2", "a.c:5"}}}, {"a.c:4"}},
                                  {"B", {{"t", true, {"a.c:3", "a.c:5"}}}, {"a.c:4"}}});
  const SlicerOf slicer_of = with_sources(spectra, {{"a.c", code}}, no_warning_expected);
  EXPECT_EQ(rank_of(spectra, "a.c:4", {.method = LocateMethod::varcop}), 1);
  EXPECT_EQ(rank_of(spectra, "a.c:4", {.method = LocateMethod::varcop, .slicer_of = slicer_of}), 4);
}

TEST(StatementSlicer, FollowsComposedLinesAndKnowsHeaders) {
  Spectra spectra = made_spectra({{"A", {{"t", false, {"A.P.1", "A.P.2", "B.P.7", "B.P.8"}}}}});
  spectra.sources.composed = {{{"a.c", 2}, 0}, {{"a.c", 3}, 1}, {{"a.c", 4}, 2}, {{"a.c", 5}, 3}};
  const StatementSlicer slicer =
      with_sources(spectra, {{"a.c", price_code}}, no_warning_expected)(spectra, spectra.products[0]).value();
  EXPECT_EQ(slicer.headers(), StatementSet{0}.bits(4));
  EXPECT_EQ(slicer.text_of(2), "int total = n * 3;");
  const std::vector<StatementSet> slices =
      slicer.slice_each(StatementSet{1, 2}.bits(4), source::SliceDirection::forward);
  EXPECT_EQ(slices, (std::vector<StatementSet>{{}, {1}, {2, 3}, {}}));
}

TEST(StatementSlicer, SaysSoIfTheSourcesAreThoseOfSomethingElse) {
  Spectra spectra = made_spectra({{"A", {{"t", false, {"a.c:3"}}}}, {"B", {{"t", false, {"a.c:3"}}}}});
  std::vector<std::string> warnings;
  const SlicerOf slicer_of =
      with_sources(spectra, {{"b.c", price_code}}, [&](const Notice& problem) { warnings.push_back(problem.message); });
  EXPECT_FALSE(locate(spectra, {.slicer_of = slicer_of}).evidence.sources);
  EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("none of the statements")));
}

TEST(Operators, AreCountedOutsideLiteralsAndComments) {
  EXPECT_EQ(count_operators(R"(x += f("a+b", '-') /* <= */ && y; // z++)"), 2);
  EXPECT_EQ(count_operators("return true;"), 0);
  EXPECT_EQ(count_operators("a = /* open"), 1);
}

}  // namespace
}  // namespace faultline::testing
