#include "source/test_cases.hpp"

#include <gmock/gmock.h>

#include "helpers/scratch.hpp"
#include "source/labelled_program.hpp"
#include "source/test_source.hpp"

namespace faultline::testing {

using namespace source;
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

std::vector<std::string> test_names(const Program& program) {
  std::vector<std::string> names;
  for (const SourceTest& test : find_tests(program)) names.push_back(test.name);
  return names;
}

/// The name of the function that is found for a test, or "none".
std::string function_for(const Program& program, std::string_view name) {
  const std::optional<SourceTest> test = find_test(program, find_tests(program), name);
  return test ? program.function(test->function).name : "none";
}

std::vector<std::string> reached_names(const Program& program, std::string_view name) {
  const auto source = TestSources().of(program, find_test(program, find_tests(program), name).value());
  std::vector<std::string> names;
  for (const auto& [function, depth] : source->reached) names.push_back(function->name + ' ' + std::to_string(depth));
  return names;
}

TEST(TestCases, IncludeInheritedAndNestedJUnitTestsButNotDisabledOnes) {
  const LabelledProgram code("T.java", R"(package a.b;
    abstract class Base { @Test public void inherited() {} }
    class T extends Base {
      @org.junit.Test(timeout = 1) public void four() {}
      @ParameterizedTest @ValueSource(ints = {1}) void five(int v) {}
      @Test @Disabled void off() {}
      /* @Test void gone() {} */
      public void testNotAnnotated() {}
      @Nested class Inner { @Test void deep() {} }
    }
    class Old extends junit.framework.TestCase { public void testThree() {} public void helper() {} })");
  EXPECT_THAT(test_names(code.program()),
              ElementsAre("a.b.Old.testThree", "a.b.T$Inner.deep", "a.b.T.five", "a.b.T.four", "a.b.T.inherited"));
  EXPECT_EQ(function_for(code.program(), "a.b.T#five(int)[2]"), "five");
  EXPECT_EQ(function_for(code.program(), "T.four"), "four");
}

TEST(TestCases, IncludeGoogleTestCatchAndDoctestAsWritten) {
  const LabelledProgram code("t.cpp", R"(
    TEST(Sum, Adds) { EXPECT_EQ(add(1, 1), 2); }
    TEST(Sum, DISABLED_Later) {}
    namespace { TEST_P(Sizes, Grow) { ASSERT_TRUE(grow()); } }
    TEST_CASE("a \"quoted\" title", "[tag]") {
      SECTION("inner") { REQUIRE(add(1, 2) == 3); }
    }
    TEST_CASE_METHOD(Fixture, "with fixture") { CHECK(true); }
    SCENARIO("vectors grow") { CHECK(true); }
    TEST_SUITE("suite") {
      TEST_CASE("inside") { CHECK(add(0, 0) == 0); }
    }
    int add(int a, int b = {}) { return a + b; }
    )");
  EXPECT_THAT(test_names(code.program()), ElementsAre("Scenario: vectors grow", "Sizes.Grow", "Sum.Adds",
                                                      "a \"quoted\" title", "inside", "with fixture"));
  EXPECT_TRUE(code.warnings().empty());
  EXPECT_EQ(function_for(code.program(), "Small/Sizes.Grow/3"), "Grow");
  EXPECT_EQ(function_for(code.program(), "Sizes/0.Grow"), "Grow");
  EXPECT_THAT(reached_names(code.program(), "a \"quoted\" title"), ElementsAre("add 1"));
}

TEST(TestCases, IncludeGoogleTestAfterPreprocessing) {
  const Scratch scratch;
  scratch.write("t.cpp", R"(#include <gtest/gtest.h>
    int add(int a, int b) { return a + b; }
    int unused() { return 0; }
    TEST(long_sum, adds_up) { EXPECT_EQ(add(1, 1), 2); }
    )");
  const Program program(std::vector{SourceParser({}).parse_preprocessed({"t.cpp", scratch.shell("c++ -E t.cpp").out})});
  EXPECT_THAT(test_names(program), ElementsAre("long_sum.adds_up"));
  EXPECT_THAT(reached_names(program, "long_sum.adds_up"), ElementsAre("add 1"));
}

TEST(TestCases, IncludeCatchAndDoctestAfterPreprocessing) {
  const Scratch scratch;
  scratch.write("catch.cpp", R"(#include <catch2/catch.hpp>
    int add(int a, int b) { return a + b; }
    int grow() { return 1; }
    TEST_CASE("adds up") { REQUIRE(add(1, 2) == 3); }
    SCENARIO("it grows") { CHECK(grow() == 1); }
    )");
  scratch.shell("sed 's|catch2/catch.hpp|doctest/doctest.h|' catch.cpp >doctest.cpp");
  for (const std::string file : {"catch.cpp", "doctest.cpp"}) {
    const Program program(
        std::vector{SourceParser({}).parse_preprocessed({file, scratch.shell("c++ -E " + file).out})});
    EXPECT_THAT(reached_names(program, "adds up"), ElementsAre("add 1")) << file;
    EXPECT_THAT(reached_names(program, "Scenario: it grows"), ElementsAre("grow 1")) << file;
  }
}

TEST(TestCases, AreFoundInPlainCByNameOrByTheirRegistration) {
  const LabelledProgram code("t.c", R"(
    static void test_empty(void) {}
    static int check_a(void) { return 0; }
    static int check_b(void) { return 0; }
    static int check_c(void) { return 0; }
    static int check_d(void) { return 0; }
    static int test_helper(int v) { return v; }
    static const struct test tests[] = {{"first", check_a}, {"second", check_b}};
    int main(int argc, char** argv) {
      add_test(check_c, "third");
      if (!strcmp(argv[1], "fourth")) return check_d();
    })");
  const Program& program = code.program();
  EXPECT_THAT(test_names(program), ElementsAre("test_empty"));
  EXPECT_EQ(function_for(program, "empty"), "test_empty");
  EXPECT_EQ(function_for(program, "first"), "check_a");
  EXPECT_EQ(function_for(program, "second"), "check_b");
  EXPECT_EQ(function_for(program, "third"), "check_c");
  EXPECT_EQ(function_for(program, "fourth"), "check_d");
  EXPECT_EQ(function_for(program, "scripts/run.sh"), "none");
}

Program account_with(const std::string& members, const std::string& set_up = "new Account();") {
  return LabelledProgram(std::vector<SourceText>{
                             {"Account.java", "class Account { int update() { return check(); } " + members + " }"},
                             {"T.java", "class T { @Before void start() { " + set_up +
                                            " } @Test void t() { assertEquals(1, new Account().update()); } }"}})
      .program();
}

TEST(TestSources, HoldWhatTheTestAndItsFixturesReach) {
  const Program program = account_with("int LIMIT = 1; int check() { return LIMIT; } void open() {} void other() {}",
                                       "new Account().open();");
  EXPECT_THAT(reached_names(program, "T.t"), UnorderedElementsAre("update 1", "check 2", "open 2", "LIMIT 3"));
}

TEST(TestSources, AreTheSameUnlessReachableCodeDiffers) {
  TestSources sources;
  const auto source_in = [&sources](const Program& program) { return sources.of(program, find_tests(program).at(0)); };
  const auto plain = source_in(account_with("int LIMIT = 1; int check() { return LIMIT; }"));
  EXPECT_EQ(plain->assertions, 1);
  EXPECT_EQ(plain,
            source_in(account_with("int other() { return 7; } int LIMIT=1; int check() { /* why */ return LIMIT; }")));
  EXPECT_NE(plain, source_in(account_with("int LIMIT = 2; int check() { return LIMIT; }")));
  EXPECT_NE(plain, source_in(account_with("int LIMIT = 1; int check() { return -LIMIT; }")));
  EXPECT_NE(plain, source_in(account_with("int LIMIT = 1; int check() { return LIMIT; }", "reset();")));
  EXPECT_NE(plain,
            source_in(account_with("int LIMIT = 1; int check() { return LIMIT; } int hashCode() { return 0; }")));
}

}  // namespace
}  // namespace faultline::testing
