#pragma once

#include <string>

#include "build_systems/options/draft.hpp"

// Many switches do not change the program. Their names are all there is to go by.
namespace faultline::build_systems {

struct Advice {
  enum class Kind { vary, turn_on, turn_off, ignore };

  Kind kind = Kind::vary;
  std::string reason;
};

Advice advice_for(const std::string& name, const std::string& project_name, bool with_tests);

/// Most words that `advice_for` goes by name programs or drivers in a Kconfig tree, so this goes by fewer.
Advice advice_for_kconfig(const std::string& name);

/// Pins or ignores the feature as advised.
void follow(const Advice& advice, FeatureId feature, Draft& draft);

/// Whether a word of the name is an operating system, a compiler or a processor other than this machine's.
bool names_other_platform(const std::string& name);

/// The runs of letters and digits, in lower case.
Strings words_of(std::string_view text);

/// The alternatives that a help text lists as "a|b|c" or "{a,b,c}"; none if it lists none.
Strings listed_values(const std::string& help);

}  // namespace faultline::build_systems
