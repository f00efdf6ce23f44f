
#include <gmock/gmock.h>

#include <array>
#include <csignal>

#include "build_systems/build_system.hpp"

namespace faultline {
namespace {

using ::testing::ElementsAre;

using toolchain::Diagnostic;
using toolchain::Exit;
using toolchain::Step;

toolchain::OutputReader reader() { return build_systems::output_reader({"/p", "/p/.faultline/builds/7"}); }

Step failure(const std::string& output, Exit exit = Exit::with_status(1)) {
  return {toolchain::Verdict::failed, exit, 0, output};
}

std::vector<Diagnostic> build_failures(Step step) {
  reader().explain_build(step);
  std::vector<Diagnostic> failures;
  for (const Diagnostic* each : failures_of(step)) failures.push_back(*each);
  return failures;
}

Strings build_signatures(const Step& step) {
  Strings signatures;
  for (const Diagnostic& each : build_failures(step)) signatures.push_back(each.signature);
  return signatures;
}

std::string test_signature(Step step) {
  reader().explain_test(step);
  return signature_of(step);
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
  const auto guard = build_failures(failure("a.h:3:2: error: #error \"A needs B\"\na.c:9:1: error: unknown type\n"));
  ASSERT_EQ(guard.size(), 1U);
  EXPECT_TRUE(guard[0].is_refusal());
  EXPECT_TRUE(build_failures(failure("CMake Error at CMakeLists.txt:5 (message):\n  A needs B\n"))[0].is_refusal());
  EXPECT_FALSE(
      build_failures(failure("CMake Error at CMakeLists.txt:5 (add_library):\n  No SOURCES\n"))[0].is_refusal());
  EXPECT_FALSE(build_failures(failure("configure: error: conditional \"NET\" was never defined.\n"))[0].is_refusal());
}

TEST(Signature, IsTheSameUnderGccAndClang) {
  for (const auto& [gcc, clang] : std::vector<std::pair<std::string, std::string>>{
           {"a.c:2:2: error: #error \"no\"\n    2 | #error \"no\"\n", "a.c:2:2: error: \"no\"\n#error \"no\"\n ^\n"},
           {"a.c:2:2: error: #warning old [-Werror=cpp]\n    2 | #warning old\n",
            "a.c:2:2: error: old [-Werror,-W#warnings]\n#warning old\n ^\n"},
           {"a.c:2:9: error: 'x' undeclared here (not in a function)",
            "a.c:2:9: error: use of undeclared identifier 'x'"},
           {"a.c:1:10: fatal error: z.h: No such file or directory", "a.c:1:10: fatal error: 'z.h' file not found"}}) {
    EXPECT_EQ(build_signatures(failure(gcc)), build_signatures(failure(clang)));
    EXPECT_EQ(build_failures(failure(gcc))[0].kind, build_failures(failure(clang))[0].kind);
  }
}

TEST(Signature, ComesFromTheCommandThatFailed) {
  Step step = failure("-- abort on failure: yes\nthe generator gave up\n");
  step.failure_start = step.output.find("the generator");
  EXPECT_THAT(build_signatures(step), ElementsAre("the generator gave up"));
}

TEST(Signature, IsASanitizersReportEvenIfTheTestPassed) {
  EXPECT_EQ(test_signature({.output = "/p/a.c:3:5: runtime error: load of misaligned address\nok\n"}),
            "a.c:3: runtime error: load of misaligned address");
  EXPECT_EQ(test_signature({.output = "expecting a runtime error: fine\n"}), "");
}

TEST(Signature, HoldsTheWholeFirstSentenceOfACMakeError) {
  const Step step = failure("CMake Error at CMakeLists.txt:4 (message):\n  WIDE requires\n  SHORT_WCHAR.\n  Sorry.\n");
  EXPECT_EQ(build_signatures(step).at(0), "CMake Error at CMakeLists.txt:4 (message): WIDE requires SHORT_WCHAR.");
}

TEST(Signature, IsTheDriversErrorOnlyWhereThereIsNoOther) {
  const std::string refusal = "gcc: error: cannot specify -static with -fsanitize=address";
  const auto signatures = [](const std::string& output) { return build_signatures(failure(output)); };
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
  EXPECT_EQ(test_signature(failure("error: handled\nSegmentation fault\n", Exit::by_signal(SIGSEGV))),
            "killed by SIGSEGV (Segmentation fault)");
  EXPECT_EQ(test_signature(failure("==77==ERROR: AddressSanitizer\nSUMMARY: AddressSanitizer: SEGV /p/a.c:3:1 in f\n")),
            "SUMMARY: AddressSanitizer: SEGV a.c:3 in f");
  EXPECT_EQ(test_signature(failure("starting\nbad pointer 0x7ffd12345678\n")), "bad pointer 0x...");
  EXPECT_EQ(test_signature(failure("")), "exit status 1");
}

TEST(Signature, IsTheSameInWhateverOrderThreadsComplain) {
  const std::string first = "error: could not load the file a.xml\n";
  const std::string second = "error: could not load the file b.xml\n";
  EXPECT_EQ(test_signature(failure(second + first)), test_signature(failure(first + second)));
  EXPECT_EQ(test_signature(failure(second + "error: giving up\n" + first)), "error: could not load the file b.xml");
  EXPECT_EQ(test_signature(failure("t.c:9: error: the sum is wrong\nt.c:12: error: the sum is wrong\n")),
            "t.c:9: error: the sum is wrong");
}

TEST(Signature, FindsAnErrorInTheMiddleOfALongLog) {
  std::string noise;
  for (int line = 0; line < 5000; ++line) noise += "compiling\n";
  Step step = failure(noise + "a.c:1:1: error: late\n" + noise);
  EXPECT_THAT(build_signatures(step), ElementsAre("a.c:1: error: late"));
  reader().explain_build(step);
  EXPECT_LT(step.error_lines.size(), 1000U);
}

TEST(Signature, OfOneFileIsNotCrowdedOutByHundredsOfErrorsInAnother) {
  std::string flood;
  for (int line = 1; line <= 400; ++line)
    flood += "a.c:" + std::to_string(line) + ":1: error: unknown type name 'T'\n  T x;\n  ^\n";
  const std::string output = flood + "b.c:7:1: error: 'y' undeclared\n" + flood;
  const std::vector<std::string> all = build_signatures(failure(output));
  EXPECT_EQ(all.size(), 401);
  EXPECT_EQ(all.back(), "b.c:7: error: 'y' undeclared");
}

}  // namespace
}  // namespace faultline
