// format-1/state is what a hunt of format-1/project stored in format 1. Neither may ever be changed or made anew: every
// later version has to open them as they are.
#include <gmock/gmock.h>

#include "cli/hunted_project.hpp"
#include "helpers/places.hpp"

namespace faultline::testing {
namespace {

class StateOfFormat1 : public ::testing::Test, public Scratch {
 protected:
  StateOfFormat1() {
    std::filesystem::copy(repository() / "tests/cli/format-1", path(), std::filesystem::copy_options::recursive);
  }

  /// The columns of format 1, in the rows that the release wrote.
  [[nodiscard]] std::string old_rows() const {
    write("rows.py", R"py(import sqlite3
store = sqlite3.connect("state/store.sqlite")
old = "SELECT id FROM runs WHERE build_key = (SELECT build_key FROM runs ORDER BY id)"
print(*store.execute(f"SELECT id, test_key, selected, wanted, clean, listed, finished FROM runs WHERE id IN ({old})"))
print(*store.execute(f"SELECT run, kind, test, verdict, ending, seconds, error_lines FROM steps WHERE run IN ({old})"))
)py");
    return shell("python3 rows.py").out;
  }
};

TEST_F(StateOfFormat1, IsMigratedWholeAndGivesTheSameFindings) {
  const std::string rows = old_rows();
  ASSERT_GT(rows.size(), 1000U);
  const Outcome outcome = shell("env -i PATH=\"$PATH\" faultline hunt project --state state --jobs 1 --json");
  ASSERT_EQ(outcome.status, 1) << outcome.err;
  const nlohmann::json result = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}, {"C", "!D"}}));
  EXPECT_EQ(interactions_of(result["missing_constraints"]), (Interactions{{"A", "C"}}));
  // Its verdicts do not say which tools and files they rest on, so they are kept but not trusted.
  EXPECT_GT(result["builds"], 0);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("Trying the known faults"));
  EXPECT_EQ(old_rows(), rows);
}

TEST_F(StateOfFormat1, ReproducesAFault) {
  const Outcome outcome = shell("faultline run project --state state --fault 2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out + outcome.err, ::testing::HasSubstr("FAIL: two"));
}

TEST_F(StateOfFormat1, GivesEveryReport) {
  ASSERT_EQ(shell("faultline report project --state state -o r.html -o r.xml -o r.sarif -o r.md").status, 0);
  for (const char* file : {"r.html", "r.xml", "r.sarif", "r.md"})
    EXPECT_THAT(read(file), ::testing::HasSubstr("FAIL: two")) << file;
}

}  // namespace
}  // namespace faultline::testing
