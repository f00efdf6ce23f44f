#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "live_project.hpp"
#include "support/text_file.hpp"

namespace faultline::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

constexpr std::string_view ending_library = R"(#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int total, *nowhere;
static void again(int s) { signal(s, SIG_DFL); raise(s); }
static void carry_on(int s) { (void)s; }
static int deep(int n) { return n < 0 ? 0 : deep(n + 1) + total; }
static void spoil(void) { char *p = malloc(5000); memset(p, 255, 6000 + total); total = !malloc(9000); }
int work(int how) {
  total = 1;
  if (how == 'v' || how == 'h') {
    if (how == 'h') signal(SIGSEGV, again);
    total += 2;
    *nowhere = 1;
    total += 3;
  } else {
    total += 4;
  }
  if (how == 'a') abort();
  if (how == 'x') _exit(7);
  if (how == 'e') exit(8);
  if (how == 'o') deep(0);
  if (how == 'm') spoil();
  if (how == 'T') signal(SIGTERM, carry_on);
  if (how == 't' || how == 'T') for (kill(0, SIGTERM), raise(SIGKILL);;) total++;
#ifdef EXTRA
  total += 5;
#endif
  return total;
}
int outer(int how) {
  if (how) total = 6;
  work(how);
  return total;
}
)";

constexpr std::string_view ending_main = R"(#include <stdio.h>
int outer(int how);
int main(int count, char **words) {
  printf("buffered\n");
  return outer(words[count - 1][0]) < 0;
}
)";

class NativeCoverage : public ::testing::TestWithParam<std::string>, public LiveProject {
 protected:
  void SetUp() override {
    write("src/lib.c", ending_library);
    write("test.c", ending_main);
  }

  void build_with(const std::string& command) { build(command, {{"CC", GetParam()}}); }
  void build_in_one_step() {
    build_with(R"($CC $FAULTLINE_CFLAGS -o app "$FAULTLINE_SOURCE"/src/lib.c "$FAULTLINE_SOURCE"/test.c)");
  }

  void expect_the_way_to_the_crash(const LiveProject::Run& run) {
    EXPECT_EQ(run.covered, lines_in("src/lib.c", {10, 11, 12, 13, 14, 15, 32, 33, 34}));
    EXPECT_THAT(run.stack, ElementsAre("src/lib.c:15", "src/lib.c:34", "test.c:5"));
    EXPECT_THAT(warnings, IsEmpty());
  }
};

INSTANTIATE_TEST_SUITE_P(Compilers, NativeCoverage, ::testing::Values("gcc", "clang"));

TEST_P(NativeCoverage, KnowsWhatAProductContainsAndWhatATestRan) {
  build_in_one_step();
  EXPECT_THAT(contained(), AllOf(Contains("src/lib.c:16"), Not(Contains("src/lib.c:28")), Not(Contains("test.c:5"))));
  const auto run = test("./app -");
  EXPECT_THAT(run.covered, IsSupersetOf(lines_in("src/lib.c", {11, 18, 30, 35})));
  EXPECT_THAT(run.covered, Not(Contains("src/lib.c:14")));
  EXPECT_THAT(run.stack, IsEmpty());
}

TEST_P(NativeCoverage, ACrashYieldsExactlyTheLinesOnTheWayToIt) {
  build_in_one_step();
  expect_the_way_to_the_crash(test("./app v"));
}

TEST_P(NativeCoverage, WorksForAHiddenSharedLibraryCompiledApartFromACopy) {
  build_with(R"(cp -r "$FAULTLINE_SOURCE/src" copy && mkdir o && echo '{ global: outer; local: *; };' >map &&
    $CC -Werror $FAULTLINE_CFLAGS -fPIC -c copy/lib.c -o o/lib.o &&
    $CC -Werror $FAULTLINE_CFLAGS -shared -Wl,--version-script=map -o libwork.so o/lib.o &&
    $CC $FAULTLINE_CFLAGS -no-pie -o app "$FAULTLINE_SOURCE/test.c" ./libwork.so)");
  expect_the_way_to_the_crash(test("./app v"));
}

TEST_P(NativeCoverage, EveryEndingKeepsItsCoverageStatusAndOutput) {
  build_in_one_step();
  for (const auto& [how, last] :
       std::map<char, int>{{'a', 20}, {'x', 21}, {'e', 22}, {'o', 23}, {'m', 24}, {'h', 15}, {'t', 26}, {'T', 26}}) {
    SCOPED_TRACE(how);
    const std::string command = fmt::format("exec ./app {}", how);
    const auto run = test(command);
    const process::ProcessOutcome plain = without_coverage(command);
    EXPECT_EQ(toolchain::name_of(run.outcome.exit), toolchain::name_of(plain.exit));
    EXPECT_EQ(run.outcome.output, plain.output);
    EXPECT_THAT(run.covered, IsSupersetOf(lines_in("src/lib.c", {11, 33, 34, last})));
    EXPECT_THAT(run.covered, AllOf(Not(Contains("src/lib.c:30")), Not(Contains("src/lib.c:35"))));
    EXPECT_EQ(run.stack.empty(), how == 'x' || how == 'e');
  }
}

TEST_P(NativeCoverage, RunsDoNotMixTheirCounters) {
  build_in_one_step();
  const process::ProcessOutcome first = start("./app v", "first");
  const process::ProcessOutcome second = start("./app -", "second");
  expect_the_way_to_the_crash(read(first, "first"));
  EXPECT_THAT(read(second, "second").covered, Not(Contains("src/lib.c:14")));
}

TEST_P(NativeCoverage, ADamagedFileIsNamedAndLosesNothingElse) {
  build_in_one_step();
  for (const std::string spoil : {"truncate -s 30", "cp /bin/sh"}) {
    warnings.clear();
    const auto run = test(fmt::format(R"(./app -; find "$GCOV_PREFIX" -name '*test.gcda' -exec {} {{}} \;)", spoil));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("test.gcda")));
    EXPECT_THAT(run.covered, Contains("src/lib.c:30"));
  }
}

TEST_P(NativeCoverage, NoCutOrFlippedNotesFileCrashesTheReader) {
  build_with(R"($CC $FAULTLINE_CFLAGS -c "$FAULTLINE_SOURCE/test.c")");
  const std::string notes = read_bytes(build_folder() / "test.gcno");
  std::size_t refused = 0;
  for (std::size_t at = 0; at < notes.size(); at += 3) {
    std::string flipped = notes;
    flipped[at] = '\xF7';
    for (const std::string& damaged : {flipped, notes.substr(0, at)}) {
      write_file(build_folder() / "test.gcno", damaged);
      try {
        gcov::read_notes(build_folder() / "test.gcno");
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, notes.size() / 6);
}

TEST(NativeCoverageOfGcc, AgreesWithGcovOnTemplatesAndExceptions) {
  LiveProject project;
  project.write("a.cpp", R"(struct Guard {
  ~Guard() { count++; }
  static inline int count = 0;
};
template <typename T> T half(T x) {
  if (x < 0)
    throw 1;
  return x / 2;
}
int main(int count, char**) {
  for (int i = 0; i < 3; i++) {
    try {
      Guard guard;
      half(1.0 - i);
      if (count > 5)
        half(i);
    } catch (int) {
      continue;
    }
  }
}
)");
  project.build(R"(g++ -std=c++17 $FAULTLINE_CFLAGS -o a "$FAULTLINE_SOURCE/a.cpp")");
  const auto report = nlohmann::json::parse(project.without_coverage("./a && gcov -j -t a.gcda").output);
  std::set<std::string> contained;
  std::set<std::string> covered;
  for (const auto& line : report.at("files").at(0).at("lines")) {
    const std::string id = "a.cpp:" + line.at("line_number").dump();
    contained.insert(id);
    if (line.at("count") > 0) covered.insert(id);
  }
  EXPECT_EQ(project.contained(), contained);
  EXPECT_EQ(project.test("./a").covered, covered);
}

TEST(NativeCoverageOfGcc, ASanitizersReportKeepsTheCoverage) {
  LiveProject project;
  project.write("a.c", "#include <stdlib.h>\nint main(int n, char **w) {\n  char *p = malloc(n);\n  return p[n];\n}\n");
  project.build(R"(gcc -fsanitize=address $FAULTLINE_CFLAGS -o a "$FAULTLINE_SOURCE/a.c")");
  const auto run = project.test("./a");
  EXPECT_THAT(run.outcome.output, HasSubstr("heap-buffer-overflow"));
  EXPECT_EQ(run.covered, lines_in("a.c", {2, 3, 4}));
  EXPECT_THAT(run.stack, ElementsAre("a.c:4"));
}

}  // namespace
}  // namespace faultline::testing
