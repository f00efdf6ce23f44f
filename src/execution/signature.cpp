#include "execution/signature.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <initializer_list>
#include <regex>
#include <span>

#include "support/wording.hpp"

namespace faultline {
namespace {

using Lines = std::span<const std::string_view>;
using Match = std::match_results<std::string_view::const_iterator>;

bool matches(std::string_view line, const std::regex& pattern) {
  return std::regex_search(line.begin(), line.end(), pattern);
}

bool mentions(std::string_view line, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return line.find(mark) != std::string_view::npos; });
}

std::string normalised(std::string_view line) {
  static const std::array<std::pair<std::regex, const char*>, 9> rules{{
      {std::regex("‘|’|`"), "'"},
      {std::regex(R"( \(first use in this function\)| here \(not in a function\)|; did you mean .*)"), ""},
      {std::regex(R"((\.\w+:\d+):\d+)"), "$1"},
      {std::regex(R"(\b0x[0-9a-fA-F]{6,}\b)"), "0x..."},
      {std::regex(R"(\+0x[0-9a-fA-F]+)"), ""},
      {std::regex(R"(==\d+== ?)"), ""},
      {std::regex(R"(thread '[^']*'( \(\d+\))? panicked)"), "panicked"},
      {std::regex(R"((^|[\s'"(=])(/var)?/tmp/[^\s/:'")]+)"), "$1<temporary>"},
      {std::regex(R"(\s+)"), " "},
  }};
  std::string text(trim(line));
  for (const auto& [pattern, replacement] : rules) text = std::regex_replace(text, pattern, replacement);
  return text;
}

/// What build tools say about any failure.
bool is_boilerplate(std::string_view line) {
  static const std::regex pattern(
      R"(^\s*$|^\S*make(\[\d+\])?: (\*\*\* .*(Error \d+|Waiting for)|Target|Leaving|Entering)|^ninja: build stopped|^FAILED: )"
      R"(|ld returned \d+ exit|linker command failed|compilation terminated|^\d+ (errors?|warnings?)\b|^\[[\d/ %]+\] )"
      R"(|^-- Configuring incomplete|^See also |^error: (could not compile|aborting due|linking with|test failed))"
      R"(|^(Segmentation fault|Aborted|Killed|Terminated|Bus error|Floating point exception|Illegal instruction)\b)");
  return matches(line, pattern);
}

/// With the first sentence of its message, which CMake indents and wraps.
std::string cmake_error(Lines lines) {
  constexpr std::size_t most_message_lines = 4;
  std::string text(lines.front());
  if (!text.ends_with(':')) return text;
  for (const std::string_view line : lines.first(std::min(lines.size(), most_message_lines)).subspan(1)) {
    if (text.ends_with('.') || !line.starts_with("  ")) break;
    text += line;
  }
  return text;
}

/// The error that starts at the first line, if a compiler, a linker or CMake wrote one there.
std::string tool_error(Lines lines) {
  static const std::regex linker(
      R"((undefined reference to|multiple definition of) \S*?[`'‘](.*?)('|’)(;|$| follow)|((undefined|duplicate) symbol): (.*))");
  static const std::regex compiler(R"(^[^\s:][^:]*:\d+(:\d+)?: (fatal )?[Ee]rror: )");
  static const std::regex cmake(R"(^CMake Error( at | in |:))");
  static const std::regex rust(R"(^error(\[E\d+\])?: )");
  const std::string_view line = lines.front();
  if (line.starts_with(override_mark) || line.starts_with("configure: error: ")) return normalised(line);
  if (!mentions(line, {"rror", "undefined ", "multiple def", "duplicate sym"})) return {};
  const std::string_view next = lines.size() > 1 ? trim(lines[1]) : "";
  if (Match match; std::regex_search(line.begin(), line.end(), match, linker)) {
    return match[1].matched ? match.str(1) + " '" + match.str(2) + "'" : match.str(5) + " '" + match.str(7) + "'";
  }
  if (matches(line, compiler)) return normalised(line);
  if (matches(line, cmake)) return normalised(cmake_error(lines));
  if (matches(line, rust) && next.starts_with("--> "))
    return normalised(std::string(next.substr(4)) + ": " + std::string(line));
  return {};
}

/// The first line that matches, with the next if it only announces that one.
std::string first_match(Lines lines, const std::regex& pattern) {
  static const std::regex good_news(
      R"(^\s*(PASS|ok\b|\[ *(OK|RUN|PASSED) *\])|\.\.\. ok$|\b(0|no) (errors|fail)|(^|: )warning: )");
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!matches(lines[at], pattern) || is_boilerplate(lines[at]) || matches(lines[at], good_news)) continue;
    const bool announces = (lines[at].ends_with(':') || lines[at].ends_with(": Failure")) && at + 1 < lines.size();
    return normalised(std::string(lines[at]) + " " + std::string(announces ? lines[at + 1] : ""));
  }
  return {};
}

}  // namespace

std::vector<std::string> build_signatures(const Step& step) {
  const std::vector<std::string_view> lines = split_lines(step.output);
  std::vector<std::string> signatures;
  for (std::size_t at = 0; at < lines.size() && step.verdict != Verdict::timed_out; ++at) {
    std::string signature = tool_error(Lines(lines).subspan(at));
    if (!signature.empty() && std::ranges::count(signatures, signature) == 0)
      signatures.push_back(std::move(signature));
  }
  if (std::ranges::any_of(signatures, is_rejection)) std::erase_if(signatures, std::not_fn(is_rejection));
  if (!signatures.empty()) return signatures;
  // Beside other errors, those of the compiler's driver only say that an object is missing.
  static const std::regex driver(
      R"(^(\S*[/-])?(cc|cc1|cc1plus|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?: (fatal )?error: )");
  const std::string refusal = step.verdict == Verdict::timed_out ? "" : first_match(lines, driver);
  return {refusal.empty() ? test_signature(step) : refusal};
}

std::string without_errors(std::string_view error_lines, const std::set<std::string>& signatures) {
  const std::vector<std::string_view> lines = split_lines(error_lines);
  std::string kept;
  bool dropping = false;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (const std::string signature = tool_error(Lines(lines).subspan(at)); !signature.empty())
      dropping = signatures.contains(signature);
    if (!dropping) (kept += lines[at]) += '\n';
  }
  return kept;
}

std::string test_signature(const Step& step) {
  static const std::regex sanitizer("^SUMMARY: \\w+Sanitizer|: runtime error: ");
  static const std::regex assertion(
      R"([Aa]ssertion\b|: Failure$|: FAILED:|panicked at|^terminate called|\b\w+(Exception|Error|Failure)(:|$)|^\s*(FAIL|not ok)\b)");
  static const std::regex complaint(R"(\b(errors?|fail(s|ed|ure)?|fatal|expected|mismatch)\b)", std::regex::icase);
  if (step.verdict == Verdict::timed_out) return step.ending;
  const std::vector<std::string_view> lines = split_lines(step.output);
  if (std::string line = first_match(lines, sanitizer); !line.empty()) return line;
  // What a program printed before it crashed is rarely about the crash, unless it aborted on purpose.
  if (step.ending.starts_with("killed by") && !step.ending.starts_with("killed by SIGABRT")) return step.ending;
  for (const std::regex* pattern : {&assertion, &complaint}) {
    if (std::string line = first_match(lines, *pattern); !line.empty()) return line;
  }
  const auto last = std::find_if_not(lines.rbegin(), lines.rend(), is_boilerplate);
  return last == lines.rend() ? step.ending : normalised(*last);
}

bool is_rejection(std::string_view signature) {
  return mentions(signature, {": error: #error", ": error: compile_error!"}) || signature.starts_with(override_mark) ||
         signature.starts_with("configure: error: ") ||
         (signature.starts_with("CMake Error at ") && mentions(signature, {" (message): "}));
}

std::string missing_command(const Step& step) {
  if (step.ending != "exit status 127" && step.ending != "exit status 126") return {};
  for (const std::string_view line : step.failed() ? split_lines(step.output) : std::vector<std::string_view>()) {
    if (mentions(line, {"not found", "No such file", "Permission denied"})) return std::string(trim(line));
  }
  return step.ending;
}

}  // namespace faultline
