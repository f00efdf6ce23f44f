#include "trace/dependency_rules.hpp"

#include "support/wording.hpp"

namespace faultline::trace {
namespace {

bool is_escape(std::string_view text, std::size_t at) {
  if (at + 1 >= text.size()) return false;
  return text[at] == '\\' ? text[at + 1] == ' ' || text[at + 1] == '#' : text[at] == '$' && text[at + 1] == '$';
}

/// The word at `at`, which moves to its end.
std::string take_rule_word(std::string_view text, std::size_t& at, bool ends_at_space) {
  std::string word;
  std::size_t start = at;
  for (; at < text.size() && text[at] != '\n' && (!ends_at_space || text[at] != ' '); ++at) {
    if (!is_escape(text, at)) continue;
    word.append(text, start, at - start);
    start = ++at;
  }
  return word.append(text, start, at - start);
}

}  // namespace

std::vector<std::string> compiler_prerequisites(std::string_view rules) {
  std::vector<std::string> files;
  bool after_colon = false;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    std::string word = take_rule_word(rules, at, true);
    if (word == "\\") continue;
    if (!after_colon) {
      after_colon = word.ends_with(':');
    } else if (!word.empty()) {
      files.push_back(std::move(word));
    }
    if (at < rules.size() && rules[at] == '\n') after_colon = false;
  }
  return files;
}

std::vector<std::string> linker_prerequisites(std::string_view rules) {
  std::vector<std::string> files;
  for (std::string_view line : split_lines(rules)) {
    if (line.size() < 2 || !line.ends_with(':')) continue;
    line.remove_suffix(1);
    std::size_t at = 0;
    files.push_back(take_rule_word(line, at, false));
  }
  return files;
}

}  // namespace faultline::trace
