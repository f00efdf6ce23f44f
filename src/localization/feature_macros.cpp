#include "localization/feature_macros.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/option_names.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

/// In lower case, and without a plural's ending.
std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of("_-. ", start), name.size());
    std::string word = lower_case(name.substr(start, end - start));
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    if (!word.empty()) words.push_back(std::move(word));
  }
  return words;
}

bool is_switch_word(const std::string& word) {
  constexpr std::array<std::string_view, 11> switches{"with", "without", "enable", "enabled", "disable", "use",
                                                      "have", "config",  "build",  "feature", "support"};
  return std::ranges::find(switches, word) != switches.end();
}

}  // namespace

bool macro_stands_for(std::string_view macro, std::string_view feature) {
  std::vector<std::string> wanted = words_of_name(option_of(feature));
  while (!wanted.empty() && is_switch_word(wanted.back())) wanted.pop_back();
  wanted.erase(wanted.begin(), std::find_if(wanted.rbegin(), wanted.rend(), is_switch_word).base());
  const std::vector<std::string> words = words_of_name(macro);
  return macro == feature || (!wanted.empty() && !std::ranges::search(words, wanted).empty());
}

}  // namespace faultline::localization
