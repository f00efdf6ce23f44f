#include "reduction/order.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "reduction/clue.hpp"
#include "reduction/word2vec.hpp"

namespace faultline {

using namespace reduction;
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

class Order : public ::testing::Test {
 protected:
  /// The selection is written as "101".
  std::size_t add_product(const std::string& name, std::string_view selection = "1", double build_seconds = 0) {
    Bits selected(selection.size());
    for (std::size_t at = 0; at < selection.size(); ++at) selected.set(at, selection[at] == '1');
    suites.products.push_back({name, Configuration(selected), build_seconds});
    return suites.products.size() - 1;
  }

  /// The members of one Java class, tests among them.
  void add_java(std::size_t product, const std::string& members) {
    const source::Program program(std::vector{parser.parse({"T.java", "class T { " + members + " }"})});
    std::vector<std::string> names;
    for (const source::SourceTest& test : source::find_tests(program)) names.push_back(test.name.substr(2));
    add_entries(suites, product, names, program, sources);
  }

  /// "product.test", with "=" after one that repeats.
  [[nodiscard]] std::vector<std::string> ordered(const OrderOptions& options = {}) const {
    std::vector<std::string> names;
    for (const auto& [index, repeats] : order_tests(suites, options)) {
      const TestEntry& entry = suites.entries[index];
      names.push_back(suites.products[entry.product].name + '.' + entry.test + (repeats ? "=" : ""));
    }
    return names;
  }

  Suites suites;
  source::SourceParser parser{{}};
  source::TestSources sources;
};

TEST_F(Order, HoldsEveryEntryOnceByEveryMethodAndRepeatsWithTheSeed) {
  for (const char* method : {"default", "CLUE", "random", "similarity"})
    EXPECT_TRUE(ordered({order_method(method)}).empty());
  for (int product = 0; product < 4; ++product) {
    add_product(fmt::format("p{}", product), fmt::format("{:02b}", product), product);
    add_java(product,
             fmt::format("int f() {{ return {}; }} @Test void a() {{ f(); }} @Test void b() {{}}", product % 2));
    suites.entries.push_back({suites.products.size() - 1, "script.sh"});
  }
  add_product("without tests", "00");
  for (const char* method : {"default", "CLUE", "random", "similarity"}) {
    std::multiset<std::size_t> entries;
    for (const ScheduledTest& test : order_tests(suites, {order_method(method)})) entries.insert(test.entry);
    EXPECT_THAT(entries, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)) << method;
    EXPECT_EQ(ordered({order_method(method), {}, 7}), ordered({order_method(method), {}, 7})) << method;
  }
  EXPECT_NE(ordered({OrderMethod::random, {}, 7}), ordered({OrderMethod::random, {}, 8}));
}

TEST_F(Order, PutsIdenticalEntriesLastButNotThoseWhoseCodeDiffers) {
  const std::string test = " @Test void t() { assertTrue(f(3)); }";
  add_java(add_product("plain"), "boolean f(int x) { return x > 0; }" + test);
  add_java(add_product("plain"), "boolean f(int x) { return x > 0; } void unrelated() {}" + test);
  add_java(add_product("refined"), "boolean f(int x) { return x > 0 && x < 9; }" + test);
  EXPECT_THAT(ordered(), ElementsAre("refined.t", "plain.t", "plain.t="));
}

TEST_F(Order, NeverCallsEntriesIdenticalWhoseCodeItDoesNotKnow) {
  const source::Program raw(std::vector{parser.parse({"t.c", "int test_a(void) { return LIMIT; }"})});
  const std::vector<std::string> names{"test_a", "script.sh"};
  add_entries(suites, add_product("p", "0"), names, raw, sources);
  add_entries(suites, add_product("q", "1"), names, raw, sources);
  EXPECT_THAT(ordered(), UnorderedElementsAre("p.test_a", "q.test_a", "p.script.sh", "q.script.sh"));
}

TEST_F(Order, PrefersTestsThatAssertAndThatTryABoundary) {
  add_java(add_product("p"), R"(boolean f(int x) { return x < 100; }
    @Test void silent() { f(7); }
    @Test void middle() { assertTrue(f(8)); }
    @Test void boundary() { assertTrue(f(99)); })");
  EXPECT_THAT(ordered(), ElementsAre("p.boundary", "p.middle", "p.silent"));
}

TEST_F(Order, DoesNotStarveTheOnlyTestOfASmallFunction) {
  std::string members = "int big(int x) { return x * x + x * x - x / x; } int small() { return y; }";
  for (int test = 0; test < 200; ++test)
    members += fmt::format("@Test void big{0}() {{ assertEquals({0}, big({0})); }}", test);
  add_java(add_product("p"), members + "@Test void rare() { small(); }");
  const std::vector<std::string> order = ordered();
  EXPECT_LT(std::ranges::find(order, "p.rare") - order.begin(), 100);
}

TEST_F(Order, RunsQuickTestsAndEarlierFailuresFirst) {
  add_product("p");
  suites.entries = {
      {0, "slow", {}, 30}, {0, "unknown"}, {0, "quick", {}, 1}, {0, "failed", {}, 2, 3, 1}, {0, "passed", {}, 1, 9, 0}};
  EXPECT_THAT(ordered(), ElementsAre("p.failed", "p.quick", "p.passed", "p.unknown", "p.slow"));
}

TEST_F(Order, UsesUpABuiltProductOnlyWhenBuildsCostMoreThanTests) {
  const auto first_products = [this](double build_seconds) {
    suites = {};
    add_java(add_product("p", "0", build_seconds),
             "int f(int x) { return x + x; } @Test void a() { assertEquals(4, f(2)); } @Test void b() { f(3); }");
    add_java(add_product("q", "1", build_seconds),
             "int f(int x) { return x * x; } @Test void a() { assertEquals(4, f(2)); } @Test void b() { f(3); }");
    const std::vector<std::string> order = ordered();
    return std::set{order[0][0], order[1][0]}.size();
  };
  EXPECT_EQ(first_products(0.01), 2);
  EXPECT_EQ(first_products(100), 1);
}

TEST_F(Order, BuildsTheCheaperOfTwoLikeProductsFirst) {
  suites.entries = {{add_product("dear", "0", 60), "t"}, {add_product("cheap", "1", 5), "t"}};
  EXPECT_THAT(ordered(), ElementsAre("cheap.t", "dear.t"));
}

TEST_F(Order, RunsATestWithoutSourceInUnlikeProductsFirst) {
  for (const char* selection : {"0000", "0001", "0010", "1111"})
    suites.entries.push_back({add_product(selection, selection), "t"});
  const std::vector<std::string> order = ordered();
  EXPECT_TRUE(order[0] == "1111.t" || order[1] == "1111.t");
}

TEST_F(Order, BySimilarityRunsWholeSuitesFarthestFirst) {
  for (const char* selection : {"1100", "0001", "1110", "1000"}) {
    const std::size_t product = add_product(selection, selection);
    suites.entries.insert(suites.entries.end(), {{product, "a"}, {product, "b"}});
  }
  EXPECT_THAT(ordered({OrderMethod::similarity}),
              ElementsAre("1110.a", "1110.b", "0001.a", "0001.b", "1000.a", "1000.b", "1100.a", "1100.b"));
}

TEST_F(Order, ByClueTakesTheRichestProductFromEachClusterInTurn) {
  add_product("poor", "100");
  add_product("rich", "111");
  add_product("middle", "110");
  suites.entries = {{0, "x"}, {1, "x"}, {2, "x"}, {0, "y"}, {2, "y"}, {0, "z"}};
  Embedding embedding{std::vector<WeightedPoint>(3), {0, 0, 0, 1, 1, 2}};
  embedding.points[1].at[0] = 1;
  embedding.points[2].at[0] = 1.001F;
  EXPECT_THAT(clue_order(suites, embedding, {}, 1), ElementsAre(1, 4, 2, 3, 0, 5));
}

TEST(Embedding, SplitsIdentifiersAndKeepsLiteralsAndOperators) {
  EXPECT_THAT(split_words("undoUpdate2 ( MAX_SIZE <= XMLReader ) "),
              ElementsAre("undo", "update", "2", "(", "max", "size", "<=", "xml", "reader", ")"));
}

TEST(Embedding, PutsWordsThatShareTheirContextsTogether) {
  // Words 0 to 199 meet only each other, and so do words 200 to 399.
  Random random(3);
  std::vector<Sentence> sentences(600, Sentence(30));
  for (std::size_t at = 0; at < sentences.size(); ++at) {
    for (std::int32_t& word : sentences[at]) word = static_cast<std::int32_t>(200 * (at % 2) + random.below(200));
  }
  const std::vector<Vector> vectors = train_word2vec(sentences, 400, 1);
  for (std::size_t word = 1; word < 200; ++word) {
    EXPECT_LT(squared_distance(vectors[0], vectors[word]), squared_distance(vectors[0], vectors[200 + word]));
  }
}

}  // namespace
}  // namespace faultline
