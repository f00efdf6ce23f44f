// The greedy algorithm of Myers (1986): for each number of edits, how far one gets on each diagonal of the edit graph.

#include "support/line_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace faultline {
namespace {

using TextLines = std::span<const std::string_view>;

/// By the number of edits, and then by how many of them are removals: how many old lines have been passed.
using Furthest = std::vector<std::vector<std::size_t>>;

bool ends_with_removal(const std::vector<std::size_t>& earlier, std::size_t removals) {
  return removals == earlier.size() || (removals > 0 && earlier[removals - 1] >= earlier[removals]);
}

std::vector<Hunk> hunks_on_the_way_back(const Furthest& furthest, std::size_t removals) {
  std::vector<Hunk> hunks;
  for (std::size_t edits = furthest.size(); edits-- > 0;) {
    const bool removes = ends_with_removal(furthest[edits], removals);
    removals -= removes ? 1 : 0;
    const std::size_t old_line = furthest[edits][removals];
    Hunk hunk{old_line, removes ? 1U : 0U, old_line + edits - 2 * removals, removes ? 0U : 1U};
    if (!hunks.empty() && hunks.back().old_first == hunk.old_first + hunk.old_count) {
      hunk.old_count += hunks.back().old_count;
      hunk.new_count += hunks.back().new_count;
      hunks.pop_back();
    }
    hunks.push_back(hunk);
  }
  std::ranges::reverse(hunks);
  return hunks;
}

std::vector<Hunk> shortest_script(TextLines before, TextLines after) {
  constexpr std::size_t most_edits = 2000;
  Furthest furthest;
  for (std::size_t edits = 0; edits <= most_edits; ++edits) {
    std::vector<std::size_t> row;
    for (std::size_t removals = 0; removals <= edits; ++removals) {
      std::size_t old_line = 0;
      if (edits > 0)
        old_line = ends_with_removal(furthest.back(), removals) ? furthest.back()[removals - 1] + 1
                                                                : furthest.back()[removals];
      std::size_t new_line = old_line + edits - 2 * removals;
      for (; old_line < before.size() && new_line < after.size() && before[old_line] == after[new_line]; ++new_line)
        ++old_line;
      if (old_line == before.size() && new_line == after.size()) return hunks_on_the_way_back(furthest, removals);
      row.push_back(old_line);
    }
    furthest.push_back(std::move(row));
  }
  return {{0, before.size(), 0, after.size()}};
}

void add_marked_lines(std::string& diff, char mark, TextLines lines) {
  for (const std::string_view line : lines)
    diff += fmt::format("{}{}{}", mark, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

std::string range_text(std::size_t first, std::size_t end) {
  return fmt::format("{},{}", first + (end > first ? 1 : 0), end - first);
}

}  // namespace

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after) {
  std::vector<std::string_view> old_lines = lines_with_ends(before);
  std::vector<std::string_view> new_lines = lines_with_ends(after);
  const std::size_t same = std::ranges::mismatch(old_lines, new_lines).in1 - old_lines.begin();
  for (; std::min(old_lines.size(), new_lines.size()) > same && old_lines.back() == new_lines.back();
       new_lines.pop_back())
    old_lines.pop_back();
  std::vector<Hunk> hunks = shortest_script(TextLines(old_lines).subspan(same), TextLines(new_lines).subspan(same));
  for (Hunk& hunk : hunks) {
    hunk.old_first += same;
    hunk.new_first += same;
  }
  return hunks;
}

std::string unified_diff(const std::string& file, std::string_view before, std::string_view after) {
  constexpr std::size_t context = 3;
  const std::vector<Hunk> hunks = diff_lines(before, after);
  if (hunks.empty()) return {};
  const std::vector<std::string_view> old_lines = lines_with_ends(before);
  const std::vector<std::string_view> new_lines = lines_with_ends(after);
  // Without the tab, `patch` takes a name to end at its first space.
  std::string diff = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", file, file.find(' ') == std::string::npos ? "" : "\t");
  for (auto hunk = hunks.begin(); hunk != hunks.end();) {
    const std::size_t lead = std::min(context, hunk->old_first);
    const Hunk start{.old_first = hunk->old_first - lead, .new_first = hunk->new_first - lead};
    std::size_t done = start.old_first;
    std::size_t new_done = 0;
    std::string body;
    for (; hunk != hunks.end() && hunk->old_first <= done + 2 * context; ++hunk) {
      add_marked_lines(body, ' ', TextLines(old_lines).subspan(done, hunk->old_first - done));
      add_marked_lines(body, '-', TextLines(old_lines).subspan(hunk->old_first, hunk->old_count));
      add_marked_lines(body, '+', TextLines(new_lines).subspan(hunk->new_first, hunk->new_count));
      done = hunk->old_first + hunk->old_count;
      new_done = hunk->new_first + hunk->new_count;
    }
    const std::size_t tail = std::min(context, old_lines.size() - done);
    add_marked_lines(body, ' ', TextLines(old_lines).subspan(done, tail));
    diff += fmt::format("@@ -{} +{} @@\n{}", range_text(start.old_first, done + tail),
                        range_text(start.new_first, new_done + tail), body);
  }
  return diff;
}

}  // namespace faultline
