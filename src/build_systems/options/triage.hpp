#pragma once

#include <string>

#include "build_systems/options/draft.hpp"

// Many switches are not worth varying. A name raises the suspicion, and what the switch changes decides, where that can
// be seen.
namespace faultline::build_systems {

struct Advice {
  /// The tests exist only with a switch that is `needed_on` or `needed_off`. It is varied too.
  enum class Kind { vary, turn_on, turn_off, needed_on, needed_off, ignore };

  /// The words for `documents` and `chores` are plain English, and may mean something else.
  enum class Topic { other, documents, chores, tools, network, platform, tests, further_tests };

  Kind kind = Kind::vary;
  std::string reason;
  Topic topic = Topic::other;
};

/// By the name alone.
Advice advice_for(const std::string& name, const std::string& project_name, bool with_tests);

/// The same, after the build was seen with the switch's `usual` value and with the other one.
Advice advice_after(const Advice& by_name, const Outline& usual, const Outline& flipped, bool was_on);

/// Most words that `advice_for` goes by name programs or drivers in a Kconfig tree, so this goes by fewer.
Advice advice_for_kconfig(const std::string& name);

/// Pins or ignores the feature as advised.
void follow(const Advice& advice, FeatureId feature, Draft& draft);

/// Takes back the pin or the remark that `follow` has made.
void retract(FeatureId feature, Draft& draft);

/// The bounds of the range that a help text states, such as "(0-64)", if the default lies in it.
std::set<std::int64_t> stated_bounds(const std::string& help, std::int64_t usual);

/// Nothing unless the text is a whole number, decimal or hexadecimal.
std::optional<std::int64_t> whole_number(std::string_view text);

/// Whether a word of the name is an operating system, a compiler or a processor other than this machine's.
bool names_other_platform(const std::string& name);

/// The runs of letters and digits, in lower case.
Strings words_of(std::string_view text);

/// The alternatives that a help text lists as "a|b|c", "{a,b,c}" or "one of a, b or c"; none if it lists none.
Strings listed_values(const std::string& help);

}  // namespace faultline::build_systems
