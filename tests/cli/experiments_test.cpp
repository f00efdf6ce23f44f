#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A library of one function with the option FAST, and a test that calls it.
class Experiments : public ::testing::Test, public Scratch {
 protected:
  void library(const std::string& source) const {
    write("project/features.uvl", "features\n  Root {abstract}\n    optional\n      FAST\n");
    write("project/faultline.toml",
          "[build]\ncommand = 'cc $FAULTLINE_CFLAGS $FAULTLINE_DEFINES -o app \"$FAULTLINE_SOURCE\"/src/*.c "
          "\"$FAULTLINE_SOURCE\"/tests/*.c'\n[test]\nrun = './app'\n[source]\ncode = ['src/*']\n");
    write("project/tests/main.c",
          "int sum(const int*, int);\nint main(void) {\n  int values[] = {3, 50, 700, 9000, 20000};\n"
          "  return sum(values, 5) != 29753 || sum(values, 2) != 53 || sum(values, 3) != 753;\n}\n");
    write("project/src/sum.c", source);
  }

  nlohmann::json fault(const std::string& flags = "") const {
    const Outcome outcome = shell("faultline hunt project --json " + flags);
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    const nlohmann::json faults = nlohmann::json::parse(outcome.out)["faults"];
    EXPECT_EQ(faults.size(), 1) << outcome.out;
    return faults.at(0);
  }

  /// Line 12 should add values[at].
  const std::string wrong_operator = R"(int sum(const int* values, int count) {
  int total = 0;
  int at = 0;
#ifdef FAST
  int even = 0;
  int odd = 0;
  for (; at + 1 < count; at += 2) {
    even += values[at];
    odd += values[at + 1];
  }
  total = even + odd;
  if (at < count) total -= values[at];
#else
  for (; at < count; ++at) total += values[at];
#endif
  return total;
}
)";
};

TEST_F(Experiments, TheLineWhoseChangeCuresTheTestComesFirstAndMendOffersTheChangeAsAGuess) {
  library(wrong_operator);
  const nlohmann::json found = fault();
  EXPECT_EQ(found["locations"].at(0)["line"], 12) << found;
  EXPECT_THAT(found["locations"].at(0)["note"].get<std::string>(), HasSubstr("pass"));
  EXPECT_THAT(found["difference"].get<std::string>(), HasSubstr("as under !FAST"));
  EXPECT_EQ(read("project/src/sum.c"), wrong_operator);

  const nlohmann::json patch =
      nlohmann::json::parse(shell("faultline mend project --fault 1 --json").out)["patches"].at(0);
  EXPECT_EQ(patch["guess"], true);
  EXPECT_THAT(patch["diff"].get<std::string>(), HasSubstr("+  if (at < count) total += values[at];"));
}

TEST_F(Experiments, CanBeSwitchedOff) {
  library(wrong_operator);
  EXPECT_THAT(fault("--no-locate")["locations"], IsEmpty());
  EXPECT_EQ(shell("find project/.faultline -name 'experiments*'").out, "");
}

TEST_F(Experiments, AMacroThatNoCoverageShowsIsASuspect) {
  library(R"(#ifdef FAST
#define STRIDE 2
#else
#define STRIDE 1
#endif
int sum(const int* values, int count) {
  int total = 0;
  for (int at = 0; at < count; at += STRIDE) total += values[at];
  return total;
}
)");
  const nlohmann::json found = fault();
  EXPECT_EQ(found["locations"].at(0)["line"], 2) << found;
}

TEST_F(Experiments, ACrashIsFollowedToTheLineThatOverrunsABuffer) {
  library(R"(#include <stdlib.h>
int sum(const int* values, int count) {
  int* copy = calloc(count, sizeof *copy);
  int total = 0;
#ifdef FAST
  for (int at = 0; at < 4096; ++at) copy[at] = -1;
#endif
  for (int at = 0; at < count; ++at) copy[at] = values[at];
  for (int at = 0; at < count; ++at) total += copy[at];
  free(malloc(100000));
  free(copy);
  return total;
}
)");
  const nlohmann::json found = fault();
  EXPECT_EQ(found["locations"].at(0)["line"], 6) << found;
}

TEST_F(Experiments, RustLinesAreRankedByTheirCoverage) {
  write("project/Cargo.toml", "[package]\nname = 'sums'\nversion = '0.1.0'\nedition = '2021'\n[features]\nfast = []\n");
  write("project/src/lib.rs", R"(pub fn double(number: i32) -> i32 {
    let mut result = number;
    if cfg!(feature = "fast") && number > 10 {
        result = number << 2;
    } else {
        result += number;
    }
    result
}
)");
  write("project/tests/all.rs",
        "#[test]\nfn small() { assert_eq!(sums::double(2), 4); }\n"
        "#[test]\nfn large() { assert_eq!(sums::double(20), 40); }\n");
  ASSERT_EQ(shell("faultline init project").status, 0);
  const nlohmann::json found = fault();
  EXPECT_EQ(found["locations"].at(0)["file"], "src/lib.rs") << found;
  EXPECT_EQ(found["locations"].at(0)["line"], 4) << found;
}

}  // namespace
}  // namespace faultline::testing
