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
      "|altivec|vsx|ppc(64)?|powerpc|mips(32|64)?|riscv(32|64)?|s390x?|sparc|blackfin|m68k|loongarch");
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
  static const Pattern tools(
      "(oss|lib)?fuzz(ers?|ing)?|coverage|[gl]cov|valgrind|dmalloc|efence|benchmarks?|tidy|cppcheck|ccache|iwyu");
  static const Pattern installation("install|installer|cpack|pkgconfig|rpath|packaging");
  static const Pattern network("download|fetch");
  static const Pattern negative("disable|no|skip|without");
  const Strings words = words_of(name);
  const auto turn = [&](bool on) {
    return on != has_word(words, negative) ? Advice::Kind::turn_on : Advice::Kind::turn_off;
  };
  if (has_word(words, documents)) return {turn(false), "documentation"};
  if (has_word(words, tools)) return {turn(false), "a tool for developers"};
  if (has_word(words, network)) return {Advice::Kind::ignore, "it may use the network"};
  if (has_word(words, installation)) return {Advice::Kind::ignore, "it concerns installation"};
  if (names_other_platform(name)) return {Advice::Kind::ignore, "it is for another platform"};
  if (!has_word(words, tests)) return {};
  if (!is_main_test_switch(words, project_name)) return {Advice::Kind::ignore, "it concerns the tests"};
  return {turn(with_tests), with_tests ? "the hunt runs the tests" : "the hunt runs no tests"};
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
  } else if (advice.kind != Advice::Kind::vary) {
    draft.pin({feature, advice.kind == Advice::Kind::turn_on}, advice.reason);
  }
}

Strings listed_values(const std::string& help) {
  static const Pattern list(R"([\w.+-]+( ?\| ?[\w.+-]+)+|\{[\w.+-]+(, ?[\w.+-]+)+\})");
  static const Pattern value(R"([\w.+-]*[\w+])");
  const Strings lists = matches_in(help, list);
  return lists.empty() ? Strings() : matches_in(lists[0], value);
}

}  // namespace faultline::build_systems
