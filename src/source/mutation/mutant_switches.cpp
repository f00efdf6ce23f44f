#include "source/mutation/mutant_switches.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace faultline::source {
namespace {

/// The C declares getenv under a name of its own, since a header here would come before the file's feature macros.
std::string switch_definitions(std::span<const NumberedMutation> mutations) {
  std::string text;
  for (const auto& [mutation, number] : mutations) {
    text += fmt::format(
        "#ifndef FAULTLINE_SWITCH_{0}\n"
        "#define FAULTLINE_SWITCH_{0}\n"
        "extern char *faultline_getenv_{0}(const char *) __asm__(\"getenv\");\n"
        "__attribute__((unused)) static int {2}{0};\n"
        "__attribute__((constructor, no_profile_instrument_function)) static void faultline_set_{0}(void) "
        "{{ {2}{0} = !!faultline_getenv_{0}(\"{1}\"); }}\n"
        "#endif\n",
        number, switch_variable(number), switch_prefix);
  }
  return text + "#line 1\n";
}

std::string switched(Language language, const Mutation& mutation, std::size_t number) {
  const std::string is_on = language == Language::java
                                ? fmt::format("System.getenv(\"{}\") != null", switch_variable(number))
                                : fmt::format("{}{}", switch_prefix, number);
  if (mutation.is_statement) {
    return fmt::format("{{ if ({}) {{ {} }} else {{ {} }} }}", is_on, mutation.replacement, mutation.original);
  }
  // A negated condition is a truth value, and the original may be a pointer.
  const bool needs_truth = mutation.kind == "COI";
  return fmt::format("({} ? ({}) : {}({}))", is_on, mutation.replacement, needs_truth ? "!!" : "", mutation.original);
}

}  // namespace

std::string with_switches(Language language, std::string_view text, std::span<const NumberedMutation> mutations) {
  std::vector<NumberedMutation> ordered(mutations.begin(), mutations.end());
  std::ranges::sort(ordered, {}, [](const NumberedMutation& entry) { return entry.mutation.begin; });
  std::string result = language == Language::java || ordered.empty() ? "" : switch_definitions(ordered);
  std::size_t copied = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (const auto& [mutation, number] : ordered) {
    result += text.substr(copied, mutation.begin - copied);
    result += switched(language, mutation, number);
    copied = mutation.end;
  }
  return result += text.substr(copied);
}

std::string switch_variable(std::size_t number) { return fmt::format("FAULTLINE_BUG_{}", number); }

}  // namespace faultline::source
