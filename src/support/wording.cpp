#include "support/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include <cctype>
#include "support/error.hpp"

namespace faultline {
namespace {

/// Edits between two names; swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

bool is_word_character(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

std::string some_of(std::vector<std::string> items, std::string_view separator, std::size_t most) {
  const std::size_t more = items.size() - std::min(items.size(), most);
  items.resize(items.size() - more);
  return fmt::format("{}{}", fmt::join(items, separator), more == 0 ? "" : fmt::format(" and {} more", more));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view name, std::span<const std::string> known, std::string_view otherwise) {
  constexpr std::size_t longest = 200;  // the distance is quadratic, and nobody types a longer name
  const std::string typed = lower_case(name.substr(0, longest));
  const std::string* best = nullptr;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : known) {
    const std::string lower = lower_case(std::string_view(candidate).substr(0, longest));
    const std::size_t distance = edit_distance(typed, lower);
    const bool part = std::min(typed.size(), lower.size()) >= 3 &&
                      (lower.find(typed) != std::string::npos || typed.find(lower) != std::string::npos);
    if ((part || distance <= (typed.size() + 1) / 3) && distance < least) {
      best = &candidate;
      least = distance;
    }
  }
  return best == nullptr ? std::string(otherwise) : fmt::format("did you mean '{}'?", *best);
}

std::size_t choose(std::string_view what, std::string_view name, std::span<const std::string> known) {
  const auto found = std::ranges::find(known, lower_case(name), lower_case);
  if (found != known.end()) return found - known.begin();
  throw InputError(fmt::format("unknown {} '{}'", what, name),
                   did_you_mean(name, known, fmt::format("choose one of {}", fmt::join(known, ", "))));
}

}  // namespace faultline
