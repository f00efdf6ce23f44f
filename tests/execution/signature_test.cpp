#include "execution/signature.hpp"

#include <gmock/gmock.h>

#include <array>

#include "execution/error_lines.hpp"
#include "execution/time_limits.hpp"

namespace faultline {
namespace {

using ::testing::ElementsAre;

Step failure(const std::string& output, const std::string& ending = "exit status 1") {
  return {Verdict::failed, ending, 0,
          error_lines(output, std::array<std::filesystem::path, 2>{"/p", "/p/.faultline/builds/7"})};
}

TEST(Signature, IsTheSameInEveryBuildFolderAndLocale) {
  EXPECT_THAT(
      build_signatures(failure(
          "\x1b[01m/p/src/a.c:6:12:\x1b[m error: ‘x’ undeclared (first use in this function); did you mean ‘y’?\n"
          "/p/.faultline/builds/7/b.h:1:1: error: 'z' undeclared here (not in a function)\n")),
      ElementsAre("src/a.c:6: error: 'x' undeclared", "b.h:1: error: 'z' undeclared"));
}

TEST(Signature, NamesEachMissingSymbolOnceWithoutOffsetsOrTemporaries) {
  EXPECT_THAT(build_signatures(failure(
                  "/usr/bin/ld: /tmp/ccAbC123.o: in function `f':\na.c:(.text+0x1d): undefined reference to `g'\n"
                  "a.c:(.text+0x4f): undefined reference to `g'\nld.lld: error: undefined symbol: h\n"
                  "collect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: all] Error 1\n")),
              ElementsAre("undefined reference to 'g'", "undefined symbol 'h'"));
}

TEST(Signature, KnowsRejectionsAndDropsTheErrorsThatFollowThem) {
  const auto guard = build_signatures(failure("a.h:3:2: error: #error \"A needs B\"\na.c:9:1: error: unknown type\n"));
  ASSERT_EQ(guard.size(), 1U);
  EXPECT_TRUE(is_rejection(guard[0]));
  EXPECT_TRUE(is_rejection(build_signatures(failure("CMake Error at CMakeLists.txt:5 (message):\n  A needs B\n"))[0]));
  EXPECT_FALSE(
      is_rejection(build_signatures(failure("CMake Error at CMakeLists.txt:5 (add_library):\n  No SOURCES\n"))[0]));
}

TEST(Signature, HoldsTheWholeFirstSentenceOfACMakeError) {
  const Step step{Verdict::failed, "exit status 1", 0,
                  "CMake Error at CMakeLists.txt:4 (message):\n  WIDE requires\n  SHORT_WCHAR.\n  Sorry.\n"};
  EXPECT_EQ(build_signatures(step).at(0), "CMake Error at CMakeLists.txt:4 (message): WIDE requires SHORT_WCHAR.");
}

TEST(Signature, IsTheDriversErrorOnlyWhereThereIsNoOther) {
  const std::string refusal = "gcc: error: cannot specify -static with -fsanitize=address";
  const auto signatures = [](const std::string& output) {
    return build_signatures({Verdict::failed, "exit status 2", 0, output});
  };
  EXPECT_EQ(signatures("    9 | log(\"read error: \");\n" + refusal), std::vector{refusal});
  EXPECT_EQ(signatures("a.c:1:1: error: no\n" + refusal), std::vector<std::string>{"a.c:1: error: no"});
}

TEST(Signature, ReadsJavaAndRustErrors) {
  EXPECT_THAT(build_signatures(failure("src/A.java:4: error: cannot find symbol\n1 error\n")),
              ElementsAre("src/A.java:4: error: cannot find symbol"));
  EXPECT_THAT(
      build_signatures(failure("error[E0425]: cannot find `x`\n --> src/lib.rs:2:5\nerror: could not compile `a`\n")),
      ElementsAre("src/lib.rs:2: error[E0425]: cannot find 'x'"));
}

TEST(Signature, PrefersATestsOwnComplaintAndFallsBackOnHowItEnded) {
  EXPECT_EQ(test_signature(failure("PASS: error handling\nt.cc:8: Failure\nExpected equality\n")),
            "t.cc:8: Failure Expected equality");
  EXPECT_EQ(test_signature(failure("error: handled\nSegmentation fault\n", "killed by SIGSEGV")), "killed by SIGSEGV");
  EXPECT_EQ(test_signature(failure("==77==ERROR: AddressSanitizer\nSUMMARY: AddressSanitizer: SEGV /p/a.c:3:1 in f\n")),
            "SUMMARY: AddressSanitizer: SEGV a.c:3 in f");
  EXPECT_EQ(test_signature(failure("starting\nbad pointer 0x7ffd12345678\n")), "bad pointer 0x...");
  EXPECT_EQ(test_signature(failure("")), "exit status 1");
}

TEST(Signature, FindsAnErrorInTheMiddleOfALongLog) {
  std::string noise;
  for (int line = 0; line < 5000; ++line) noise += "compiling\n";
  const Step step = failure(noise + "a.c:1:1: error: late\n" + noise);
  EXPECT_LT(step.output.size(), 1000U);
  EXPECT_THAT(build_signatures(step), ElementsAre("a.c:1: error: late"));
}

TEST(Signature, OfOneFileIsNotCrowdedOutByHundredsOfErrorsInAnother) {
  std::string flood;
  for (int line = 1; line <= 400; ++line)
    flood += "a.c:" + std::to_string(line) + ":1: error: unknown type name 'T'\n  T x;\n  ^\n";
  const std::string output = flood + "b.c:7:1: error: 'y' undeclared\n" + flood;
  const std::vector<std::string> all = build_signatures({Verdict::failed, "exit status 1", 0, error_lines(output, {})});
  EXPECT_EQ(all.size(), 401);
  EXPECT_EQ(all.back(), "b.c:7: error: 'y' undeclared");
}

TEST(TimeLimits, FollowMeasuredRunsAndGiveAHangOneSecondChance) {
  TimeLimits limits(std::nullopt, std::nullopt);
  const TestResult cut_off{"slow", {.verdict = Verdict::timed_out, .seconds = limits.for_test("slow")}};
  limits.note_test("slow", cut_off.step);
  EXPECT_GT(limits.for_test("slow"), cut_off.step.seconds);
  limits.note_test("slow", {.seconds = 15});
  EXPECT_TRUE(limits.was_hasty(cut_off));
  EXPECT_EQ(limits.for_test("slow"), 153);

  limits.note_test("slow", {.verdict = Verdict::timed_out, .seconds = limits.for_second_chance("slow").value()});
  EXPECT_FALSE(limits.for_second_chance("slow"));
  EXPECT_EQ(TimeLimits(std::nullopt, 7).for_test("any"), 7);
}

TEST(TimeLimits, DoNotBelieveManyShortWaitsSideBySide) {
  TimeLimits limits(std::nullopt, std::nullopt);
  const TestResult cut_off{"slow", {.verdict = Verdict::timed_out, .seconds = limits.for_test("slow")}};
  for (int job = 0; job < 2000; ++job) limits.note_test("slow", cut_off.step);
  EXPECT_TRUE(limits.was_hasty(cut_off));
  EXPECT_EQ(limits.for_test("slow"), 1800);
  EXPECT_FALSE(limits.was_hasty({"slow", {.verdict = Verdict::timed_out, .seconds = 1800}}));
}

}  // namespace
}  // namespace faultline
