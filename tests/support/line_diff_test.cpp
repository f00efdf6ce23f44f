#include "support/line_diff.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "helpers/scratch.hpp"
#include "model/random.hpp"

namespace faultline::testing {
namespace {

std::string random_lines(Random& random, std::size_t most) {
  std::string text;
  for (std::size_t left = random.below(most + 1); left > 0; --left)
    text += std::string(1, static_cast<char>('a' + random.below(4))) + (random.chance(0.1) ? "\r\n" : "\n");
  return random.chance(0.2) ? text + 'z' : text;
}

std::size_t longest_common_subsequence(const std::vector<std::string_view>& a, const std::vector<std::string_view>& b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j)
      table[i + 1][j + 1] = a[i] == b[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
  }
  return table.back().back();
}

TEST(LineDiff, LeadsFromOneTextToTheOtherInTheFewestLines) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string before = random_lines(random, 12);
    const std::string after = random_lines(random, 12);
    const std::vector<std::string_view> old_lines = lines_with_ends(before);
    const std::vector<std::string_view> new_lines = lines_with_ends(after);
    std::string made;
    std::size_t done = 0;
    std::size_t removed = 0;
    for (const Hunk& hunk : diff_lines(before, after)) {
      for (; done < hunk.old_first; ++done) made += old_lines.at(done);
      ASSERT_EQ(lines_with_ends(made).size(), hunk.new_first);
      for (std::size_t at = 0; at < hunk.new_count; ++at) made += new_lines.at(hunk.new_first + at);
      done += hunk.old_count;
      removed += hunk.old_count;
    }
    for (; done < old_lines.size(); ++done) made += old_lines[done];
    ASSERT_EQ(made, after) << before;
    ASSERT_EQ(old_lines.size() - removed, longest_common_subsequence(old_lines, new_lines)) << before << '|' << after;
  }
}

TEST(LineDiff, GivesUpOnAVeryLongScriptAndStaysRight) {
  std::string before = "same\n";
  std::string after = before;
  for (int line = 0; line < 3000; ++line) {
    before += "old " + std::to_string(line) + '\n';
    after += "new " + std::to_string(line) + '\n';
  }
  EXPECT_EQ(diff_lines(before + "end\n", after + "end\n"), (std::vector<Hunk>{{1, 3000, 1, 3000}}));
}

TEST(LineDiff, IsTakenByPatchAndByGit) {
  Random random(2);
  const Scratch scratch;
  std::vector<std::string> wanted;
  std::string diff;
  for (int round = 0; round < 60; ++round) {
    const std::string name = "a file " + std::to_string(round);
    const std::string middle = "1\n2\n3\n4\n5\n6\n" + std::string(round % 3, '\n');
    const std::string before = random_lines(random, 4) + middle + random_lines(random, 4);
    wanted.push_back(random_lines(random, 4) + middle + random_lines(random, 4));
    for (const char* tool : {"patch/", "git/"}) scratch.write(tool + name, before);
    diff += unified_diff(name, before, wanted.back());
  }
  scratch.write("all.diff", diff);
  const Outcome applied =
      scratch.shell("patch -d patch -p1 --fuzz=0 <all.diff && cd git && git init -q && git apply ../all.diff");
  ASSERT_EQ(applied.status, 0) << applied.out << applied.err;
  for (std::size_t round = 0; round < wanted.size(); ++round) {
    for (const std::string tool : {"patch/", "git/"})
      EXPECT_EQ(scratch.read(tool + "a file " + std::to_string(round)), wanted[round]);
  }
}

}  // namespace
}  // namespace faultline::testing
