#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

/// Each line allows few mutations, and all of a line's have the same outcome.
void write_project_to_seed(const Scratch& scratch) {
  scratch.write("features.uvl", "features\n  Root {abstract}\n    optional\n      A\n      B\n      C\n");
  scratch.write("faultline.toml", R"(model = "features.uvl"
[build]
command = 'mkdir out && cc $FAULTLINE_CFLAGS $FAULTLINE_DEFINES -o out/app "$FAULTLINE_SOURCE"/*.c'
[test]
list = 'printf "sum\na\nb\n"'
run = 'out/app "$FAULTLINE_TEST"'
[source]
code = ["*.c"]
tests = ["test_*.c"]
)");
  scratch.write("code.c", R"(int sum(int x, int y) { return x + y; }
long distance(char *x, char *y) { return x - y; }
int unused(int x, int y) { return x + y; }
int ignored(int x, int y) { return x + y; }
#ifdef A
int a(int x, int y) { return x + y; }
#endif
#ifdef B
int b(int x, int y) { return x + y; }
#endif
)");
  scratch.write("test_code.c", R"(int sum(int, int), ignored(int, int), a(int, int), b(int, int);
int main(int count, char **words) {
  ignored(1, 2);
#if defined A && defined C
  if (*words[1] == 'a') return a(1, 2) != 3;
#endif
#ifdef B
  if (*words[1] == 'b') return b(1, 2) != 3;
#endif
  return sum(1, 2) != 3 && *words[1] == 's';
}
)");
}

TEST(EvaluateCommand, SortsSeededBugsByWhatTheTestsSeeAndExportsLabelledSpectra) {
  const Scratch scratch;
  write_project_to_seed(scratch);
  const std::string code = scratch.read("code.c");
  const Outcome outcome = scratch.faultline({"evaluate", "--json", "-o", "bugs.jsonl"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(scratch.read("code.c"), code);

  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  std::map<int, nlohmann::json> bugs;
  for (const nlohmann::json& bug : result.at("bugs")) bugs[bug.at("line")] = bug;
  ASSERT_EQ(bugs.size(), 6);
  for (const auto& [line, expected] : std::map<int, std::string>{
           {1, "fails_all"}, {2, "does_not_build"}, {3, "unreached"}, {4, "survived"}, {6, "fails_some"}}) {
    EXPECT_EQ(bugs[line].at("outcome"), expected) << line;
  }
  EXPECT_EQ(bugs[6].at("isolation").at("faults").dump(), R"([{"confirmed":true,"interaction":["A","C"]}])");
  EXPECT_EQ(bugs[9].at("rank"), 1);
  EXPECT_GE(result.at("one_bug").at("false_passes"), 1);
  EXPECT_EQ(result.at("several_bugs").at("versions"), 1);

  const Outcome located = scratch.faultline({"locate", "bugs.jsonl", "--score", "--top", "1"});
  EXPECT_EQ(located.err, "");
  EXPECT_THAT(located.out, ::testing::AllOf(HasSubstr("code.c:6"), HasSubstr("code.c:9")));
}

TEST(EvaluateCommand, SaysWhatIsMissingWhenTheBuildIgnoresTheCoverageFlags) {
  const Scratch scratch;
  write_project_to_seed(scratch);
  const Outcome outcome = scratch.shell("sed -i 's/$FAULTLINE_CFLAGS//' faultline.toml && faultline evaluate -t 1");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("$FAULTLINE_CFLAGS"));
}

}  // namespace
}  // namespace faultline::testing
