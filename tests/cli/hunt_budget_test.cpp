#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "helpers/scratch.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

/// Its projects log each build as "build DEFINES" and each test run as "NAME DEFINES".
class OrderedHunt : public ::testing::Test {
 protected:
  void SetUp() override {
    scratch.write("p/features.uvl", "features\n Root {abstract}\n  optional\n   A\n   B\n   C\n");
    write_project("true");
  }

  void write_project(const std::string& test, const std::string& build = "true", const std::string& more = "") {
    const std::string log = " $FAULTLINE_DEFINES >>\"$FAULTLINE_SOURCE/../log\"; ";
    const std::string has = "has() { grep -qx $1 \"$FAULTLINE_CONFIG\"; }; ";
    scratch.write("p/faultline.toml", "[build]\ncommand = '" + has + "echo build" + log + build +
                                          "'\n[test]\nlist = 'printf \"%s\\n\" one two three'\nrun = '" + has +
                                          "echo $FAULTLINE_TEST" + log + test + "'\n" + more);
  }

  /// `one` reaches code that depends on A, and `two` code that never changes. `three` has no source.
  void write_c_project(const std::string& first_line = "", const std::string& test = "true") {
    write_project(test, "true", "[source]\ncode = ['lib/*']\ntests = ['check.c']\n");
    scratch.write("p/lib/lib.h", "int varying(void);\nint fixed(void);\n");
    scratch.write("p/lib/lib.c",
                  "int varying(void) {\n#ifdef A\n  return 2;\n#else\n  return 1;\n#endif\n}\n"
                  "int fixed(void) { return 1; }\n#if defined(B) && defined(C)\nint unused;\n#endif\n");
    scratch.write("p/check.c", first_line +
                                   "\n#include \"lib.h\"\nvoid test_one(void) { assert(varying()); }\n"
                                   "void test_two(void) { assert(fixed()); }\n"
                                   "#ifdef B\nvoid test_only_b(void) {}\n#endif\n");
  }

  nlohmann::json hunt(const std::string& flags, int status) {
    scratch.write("log", "");
    const Outcome outcome = scratch.shell("faultline hunt p --json " + flags);
    EXPECT_EQ(outcome.status, status) << flags << "\n" << outcome.err << outcome.out;
    return nlohmann::json::parse(outcome.out);
  }

  [[nodiscard]] std::vector<std::string> logged(std::string_view start = "") const {
    const std::string log = scratch.read("log");
    std::vector<std::string> lines;
    for (const std::string_view line : split_lines(log)) {
      if (!line.empty() && line.starts_with(start)) lines.emplace_back(line);
    }
    return lines;
  }

  Scratch scratch;
};

TEST_F(OrderedHunt, ResumesInTheTreesThatABudgetLeftAndSaysWhatIsLeft) {
  const Outcome first = scratch.shell("faultline hunt p --budget 4 -j 1");
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.out, HasSubstr("The budget is spent. Not run: about 20 tests in 7 configurations (6 not built)."));
  EXPECT_THAT(first.out, HasSubstr("The verdict is incomplete"));
  std::vector<std::string> steps = logged();
  EXPECT_EQ(hunt("", 0)["verdict"], "passed");
  std::ranges::copy(logged(), std::back_inserter(steps));
  EXPECT_EQ(steps.size(), 32);
  EXPECT_EQ(std::set(steps.begin(), steps.end()).size(), 32);
}

TEST_F(OrderedHunt, FailsFastInTheRichestProductBeforeItReadsAnySource) {
  write_c_project("", "false");
  scratch.write("bin/cc", "#!/bin/sh\necho read >>" + shell_word((scratch.path() / "reads").string()) + "\nexit 1\n");
  const auto reads = [&](const std::string& flags) {
    const std::string script =
        ": >reads; : >log; chmod +x bin/cc; CC=cc PATH=$PWD/bin:$PATH faultline hunt p -t 3 -j 1 ";
    EXPECT_EQ(scratch.shell(script + flags).status, 1);
    return scratch.read("reads");
  };
  EXPECT_EQ(reads("--fail-fast"), "");
  EXPECT_THAT(logged("build"), ::testing::ElementsAre("build -DA -DB -DC"));
  EXPECT_NE(reads("--fail-fast --order default --state other"), "");
}

TEST_F(OrderedHunt, EndsARunningTestWhenTheTimeIsUp) {
  write_project("sleep 600", "true", "timeout = 800\n");
  const auto result = hunt("--budget 0.5s", 3);
  EXPECT_EQ(result["stopped_by"], "budget");
  EXPECT_TRUE(result["faults"].empty());
}

TEST_F(OrderedHunt, RunsEachTestOnceByEveryMethod) {
  write_c_project();
  for (const std::string method : {"default", "clue", "Random", "similarity"}) {
    EXPECT_EQ(hunt("--fresh -j 2 --order " + method, 0)["complete"], true);
    const std::vector<std::string> steps = logged();
    EXPECT_EQ(steps.size(), 32) << method;
    EXPECT_EQ(std::set(steps.begin(), steps.end()).size(), 32) << method;
  }
}

TEST_F(OrderedHunt, SkipsOnlyRepeatsAndLeavesThemToALaterHunt) {
  write_c_project();
  const auto result = hunt("--skip-repeats -j 1", 0);
  EXPECT_EQ(logged("one").size(), 2);
  EXPECT_EQ(logged("two").size(), 1);
  EXPECT_EQ(logged("three").size(), 8);
  EXPECT_EQ(result["not_run"]["tests"], 13);
  EXPECT_EQ(result["complete"], false);
  const auto later = hunt("", 0);
  EXPECT_EQ(later["tests_run"], 13);
  EXPECT_EQ(later["builds"], 0);
}

TEST_F(OrderedHunt, JudgesOneConfigurationWholeInWhateverOrderRepeatsAreSkipped) {
  write_c_project();
  for (int seed = 1; seed <= 6; ++seed) {
    const auto result = hunt("--fresh --skip-repeats --order random -j 2 --seed " + std::to_string(seed), 0);
    EXPECT_GT(result["interactions_tested"], 0);
    EXPECT_GT(result["not_run"]["tests"], 0);
  }
}

TEST_F(OrderedHunt, SkipsNothingForCodeThatWasNotPreprocessed) {
  write_c_project("#include \"generated.h\"");
  EXPECT_EQ(hunt("--skip-repeats -j 1", 0)["tests_run"], 24);
}

TEST_F(OrderedHunt, TakesNoTestForARepeatWhereAFeatureDiffersThatNoSourceNames) {
  write_c_project();
  scratch.write("p/lib/lib.c", "int varying(void) { return 1; }\nint fixed(void) { return 1; }\n");
  // Only B is named, so `one` and `two` run for each value of A and C.
  EXPECT_EQ(hunt("--skip-repeats -j 1", 0)["tests_run"], 4 + 4 + 8);
}

TEST_F(OrderedHunt, ReduceListsTheTestsThatEachProductHasWithoutBuilding) {
  for (const char* first_line : {"", "#include \"generated.h\""}) {
    write_c_project(first_line);
    const auto result = nlohmann::json::parse(scratch.faultline({"reduce", "p", "--json"}).out);
    std::set<std::pair<std::string, std::string>> expected;
    for (const auto& product : result["products"]) {
      for (const char* test : {"test_one", "test_two"}) expected.emplace(product["name"], test);
      if (product["configuration"].dump().find("\"B\"") != std::string::npos)
        expected.emplace(product["name"], "test_only_b");
    }
    std::set<std::pair<std::string, std::string>> listed;
    for (const auto& entry : result["order"]) listed.emplace(entry["product"], entry["test"]);
    EXPECT_EQ(result["order"].size(), 20);
    EXPECT_EQ(listed, expected);
  }
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "log"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "p/.faultline"));
}

TEST_F(OrderedHunt, RefusesABadBudgetOrOrderAndAMissingCommand) {
  write_project("no_such_command");
  for (const std::string flags : {"--budget 0", "--budget soon", "--budget 120%", "--order best", "--fail-fast"})
    EXPECT_EQ(scratch.shell("faultline hunt p " + flags).status, 2) << flags;
}

}  // namespace
}  // namespace faultline::testing
