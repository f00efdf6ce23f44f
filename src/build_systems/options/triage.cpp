#include "build_systems/options/triage.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

Strings matches_in(std::string_view text, const Pattern& pattern) {
  Strings found;
  for (const Pattern::Match& match : pattern.find_all(text)) found.emplace_back(match.front());
  return found;
}

bool has_word(const Strings& words, const Pattern& pattern) {
  return std::ranges::any_of(words, [&](const std::string& word) { return pattern.matches_all_of(word); });
}

/// As opposed to one for slow tests, say, or for those that need a server.
bool is_main_test_switch(const Strings& words, const std::string& project_name) {
  static const Pattern general("build|enable|disable|with|without|no|skip|unit|(unit)?test(s|ing|suite)?");
  const std::string project = lower_case(project_name);
  const auto is_specific = [&](const std::string& word) {
    return !general.matches_all_of(word) && project.find(word) == std::string::npos;
  };
  // The first of three words is usually the project's own abbreviation.
  const bool has_prefix = words.size() > 2 && is_specific(words[0]);
  return std::none_of(words.begin() + (has_prefix ? 1 : 0), words.end(), is_specific);
}

}  // namespace

Strings words_of(std::string_view text) {
  static const Pattern word("[a-z0-9]+");
  return matches_in(lower_case(text), word);
}

bool names_other_platform(const std::string& name) {
  static const Pattern system(
      "win(32|64|ce|dows)|msvc|mingw(32|64)?|cygwin|msdos|os2|vms|vxworks|android|ios|macos|macosx|osx|darwin|apple"
      "|(free|net|open)bsd|solaris|sunos|aix|hpux|haiku|wasm|wasi|emscripten"
      "|c5[45]x|c6x|altivec|vsx|ppc(64)?|powerpc|mips(32|64)?|riscv(32|64)?|s390x?|sparc|blackfin|m68k|loongarch");
#ifdef __x86_64__
  static const Pattern processor("arm(v?[0-9]+[a-z]*)?|aarch64|neon|sve2?|thumb");
#else
  static const Pattern processor("x86|amd64|mmx|s?sse[0-9]*|avx[0-9]*");
#endif
  const Strings words = words_of(name);
  return has_word(words, system) || has_word(words, processor);
}

Advice advice_for(const std::string& name, const std::string& project_name, bool with_tests) {
  static const Pattern tests("(unit)?test(s|ing|suite)?");
  static const Pattern documents("docs?|documentation|doxygen|manpages?|sphinx");
  static const Pattern tools("(oss|lib)?fuzz(ers?|ing)?|[gl]cov|valgrind|dmalloc|efence|cppcheck|ccache|iwyu");
  static const Pattern chores("coverage|benchmarks?|tidy");
  static const Pattern network("download|fetch");
  static const Pattern demanding("slow|long|extended|expensive|network|online|remote|integration|external|live|root");
  static const Pattern negative("disable|no|skip|without");
  using Topic = Advice::Topic;
  const Strings words = words_of(name);
  const bool is_negative = has_word(words, negative);
  const Advice::Kind off = is_negative ? Advice::Kind::turn_on : Advice::Kind::turn_off;
  if (has_word(words, documents)) return {off, "documentation", Topic::documents};
  if (has_word(words, tools)) return {off, "a tool for developers", Topic::tools};
  if (has_word(words, chores)) return {off, "a tool for developers", Topic::chores};
  if (has_word(words, network)) return {Advice::Kind::ignore, "it may use the network", Topic::network};
  if (names_other_platform(name)) return {Advice::Kind::ignore, "it is for another platform", Topic::platform};
  if (!has_word(words, tests)) return {};
  if (!is_main_test_switch(words, project_name)) {
    if (with_tests && !has_word(words, demanding)) return {.topic = Topic::further_tests};
    return {Advice::Kind::ignore,
            with_tests ? "by its name, its tests need more than a build" : "the hunt runs no tests",
            Topic::further_tests};
  }
  if (!with_tests) return {off, "the hunt runs no tests", Topic::tests};
  return {is_negative ? Advice::Kind::needed_off : Advice::Kind::needed_on, {}, Topic::tests};
}

Advice advice_after(const Advice& by_name, const Outline& usual, const Outline& flipped, bool was_on) {
  static const Pattern instruments("--coverage|-fprofile-.*|-ftest-coverage|-pg");
  const Strings added = was_on ? added_flags(flipped, usual) : added_flags(usual, flipped);
  const auto flag =
      std::ranges::find_if(added, [](const std::string& each) { return instruments.matches_all_of(each); });
  if (by_name.topic == Advice::Topic::other && flag != added.end() && usual.units == flipped.units)
    return {was_on ? Advice::Kind::turn_on : Advice::Kind::turn_off, "it adds the flag " + *flag};
  const bool is_suspect = by_name.topic == Advice::Topic::documents || by_name.topic == Advice::Topic::chores;
  // Documentation and tools bring targets or flags. A macro in the units that are there anyway is the program's.
  const bool adds_no_flag = added.empty();
  const bool is_program = by_name.topic == Advice::Topic::documents
                              ? !usual.compiles_like(flipped)
                              : usual.macros != flipped.macros && usual.units == flipped.units && adds_no_flag;
  return is_suspect && is_program ? Advice() : by_name;
}

Advice advice_for_kconfig(const std::string& name) {
  static const Pattern checks("sanitize|kasan|kcsan|kmsan|ubsan|gcov|kcov|dmalloc|efence");
  const Strings words = words_of(name);
  if (std::ranges::count(words, "werror") > 0) return {Advice::Kind::turn_off, "it makes a fault of every warning"};
  return has_word(words, checks) ? Advice{Advice::Kind::turn_off, "a tool for developers"} : Advice();
}

void follow(const Advice& advice, FeatureId feature, Draft& draft) {
  if (advice.kind == Advice::Kind::ignore) {
    draft.ignored.push_back({draft.model[feature].name, advice.reason});
  } else if (advice.kind == Advice::Kind::needed_on || advice.kind == Advice::Kind::needed_off) {
    draft.test_needs.emplace_back(feature, advice.kind == Advice::Kind::needed_on);
  } else if (advice.kind != Advice::Kind::vary) {
    draft.pin({feature, advice.kind == Advice::Kind::turn_on}, advice.reason);
  }
}

void retract(FeatureId feature, Draft& draft) {
  std::erase_if(draft.pins, [&](const auto& pin) { return pin.first.feature() == feature; });
  std::erase_if(draft.ignored, [&](const Remark& remark) { return remark.subject == draft.model[feature].name; });
}

std::optional<std::int64_t> whole_number(std::string_view text) {
  static const Pattern number("(-?(?:0|[1-9][0-9]{0,17}|0[xX][0-9a-fA-F]{1,15}))[uUlL]{0,3}");
  const auto match = number.match(text);
  return match ? std::optional(std::stoll(std::string((*match)[1]), nullptr, 0)) : std::nullopt;
}

std::set<std::int64_t> stated_bounds(const std::string& help, std::int64_t usual) {
  static const Pattern range(R"((?i)(?:^|[\s(\[:])(-?\d{1,15}) ?(?:-|\.\.\.?|to) ?(\d{1,15})(?:$|[\s)\],;]|\.(?:\s|$)))"
                             R"(|between (-?\d{1,15}) and (\d{1,15})|\[(-?\d{1,15}), ?(\d{1,15})\])");
  for (Pattern::Match match : range.find_all(help)) {
    std::erase(match, "");
    const std::int64_t least = std::stoll(std::string(match[1]));
    const std::int64_t most = std::stoll(std::string(match[2]));
    if (least <= usual && usual <= most) return {least, most};
  }
  return {};
}

Strings listed_values(const std::string& help) {
  static const Pattern list(R"([\w.+-]+( ?\| ?[\w.+-]+)+|\{[\w.+-]+(, ?[\w.+-]+)+\})");
  static const Pattern value(R"([\w.+-]*[\w+])");
  const Strings lists = matches_in(help, list);
  if (!lists.empty()) return matches_in(lists[0], value);
  static const Pattern aside(R"( ?\([^)]*\)|['"`])");
  static const Pattern prose(
      R"((?:one of|(?:choices|values|options) are):? ((?:[\w.+-]+,? (?:(?:or|and) )?)*?[\w.+-]+,? (?:or|and) [\w.+-]*[\w+]|[\w.+-]+(?:, [\w.+-]*[\w+])+))");
  const std::string plain = aside.replace(help, "");
  Strings values = matches_in(prose.capture(plain), value);
  std::erase_if(values, [](const std::string& word) { return word == "or" || word == "and"; });
  return values;
}

}  // namespace faultline::build_systems
