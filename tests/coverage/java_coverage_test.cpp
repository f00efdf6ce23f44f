#include "coverage/java_stack.hpp"
#include "helpers/places.hpp"
#include "live_project.hpp"

namespace faultline::testing {

using namespace coverage;
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

TEST(JavaCoverage, AnExceptionUnderJUnit5YieldsTheLinesOnTheWayToIt) {
  LiveProject project;
  const std::string source = R"(package shop;
class Till {
  static int share(int sum, int people) {
    int tip = 1;
    if (sum < 0)
      tip = 0;
    sum += tip;
    int each = sum / people;
    return each;
  }
}
)";
  project.write("Chosen/shop/Till.java", source);
  project.write("Other/shop/Till.java", source);
  project.write("test/shop/TillTest.java", R"(package shop;
class TillTest {
  @org.junit.jupiter.api.Test void nobody() { Till.share(5, 0); }
})");
  const std::string jars =
      R"sh(-cp "classes:$(printf %s: /usr/share/java/junit-jupiter-api.jar /usr/share/java/junit-jupiter-engine.jar \
      /usr/share/java/junit-platform-*[a-z].jar /usr/share/java/opentest4j*[a-z].jar /usr/share/java/picocli.jar \
      /usr/share/java/open-test-reporting-*[a-z].jar /usr/share/java/apiguardian-api.jar)" )sh";
  project.build("javac -J-XX:TieredStopAtLevel=1 -d classes " + jars +
                R"("$FAULTLINE_SOURCE"/Chosen/shop/*.java "$FAULTLINE_SOURCE"/test/shop/*.java)");
  EXPECT_EQ(project.contained(), lines_in("Chosen/shop/Till.java", {2, 4, 5, 6, 7, 8, 9}));

  const auto run = project.test("java -XX:TieredStopAtLevel=1 " + jars +
                                "org.junit.platform.console.ConsoleLauncher -m shop.TillTest#nobody");
  EXPECT_TRUE(run.outcome.exited_with(1));
  EXPECT_EQ(run.covered, lines_in("Chosen/shop/Till.java", {4, 5, 7, 8})) << run.outcome.output;
  EXPECT_THAT(run.stack, ElementsAre("Chosen/shop/Till.java:8", "test/shop/TillTest.java:3"));
  EXPECT_THAT(project.warnings, IsEmpty());
}

TEST(JavaCoverage, ComposedLinesUnderJUnit4AreNamedAfterTheirFeatures) {
  LiveProject project;
  std::filesystem::copy(repository() / "examples/bikeshare", project.root(), std::filesystem::copy_options::recursive);
  project.build(R"(echo Base NightRate >selection && python3 "$FAULTLINE_SOURCE/compose.py" selection . &&
    javac -J-XX:TieredStopAtLevel=1 -cp /usr/share/java/junit4.jar -d classes src/*.java test/*.java)");
  EXPECT_THAT(project.contained(), AllOf(Contains("Base.Station.14"), Not(Contains("Ebikes.Tariff.5"))));

  const std::string command =
      "java -cp classes:/usr/share/java/junit4.jar bikeshare.RunOne bikeshare.NightRateTest.appliesAroundMidnight";
  const auto run = project.test(command);
  EXPECT_TRUE(run.outcome.exited_with(0));
  EXPECT_EQ(without_agent_notice(run.outcome.output), "");
  EXPECT_THAT(run.covered, IsSupersetOf({"NightRate.Tariff.7", "Base.Tariff.22"}));
  EXPECT_THAT(run.covered, Not(Contains("Base.Station.14")));
  EXPECT_THAT(project.warnings, IsEmpty());

  const auto damaged = project.read(project.without_coverage("echo rubbish >>../run/jacoco.exec"));
  EXPECT_EQ(damaged.covered, run.covered);
  EXPECT_THAT(project.warnings, ElementsAre(AllOf(HasSubstr("jacoco.exec"), HasSubstr("damaged"))));
}

TEST(JavaStacks, ACauseComesBeforeTheExceptionThatWrapsIt) {
  const auto stacks = find_java_stacks(
      "java.lang.RuntimeException: at once (really)\n"
      "\tat app//a.B$C.run(B.java:3)\n"
      "\tat java.base/jdk.X.invoke0(Native Method)\n"
      "\tat a.Main.main(Main.java:4)\n"
      "Caused by: java.lang.Error: two\nlines\n"
      "\tat a.D.<init>(D.java:5)\r\n"
      "\t... 2 more\n"
      "java.lang.Error\n"
      "\tat E.f(E.java:6)\n");
  EXPECT_THAT(stacks, ElementsAre(ElementsAre(JavaFrame{"a/D", 5}, JavaFrame{"a/B$C", 3}, JavaFrame{"a/Main", 4}),
                                  ElementsAre(JavaFrame{"E", 6})));
}

}  // namespace
}  // namespace faultline::testing
