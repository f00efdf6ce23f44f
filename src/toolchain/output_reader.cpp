// A build's failure is told by the tools' own error messages, which have a fixed form. A test may print anything, so
// its failure is told by the one line that looks most like the cause.

#include "toolchain/output_reader.hpp"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <iterator>

#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "toolchain/compiler_messages.hpp"
#include "toolchain/error_lines.hpp"

namespace faultline::toolchain {
namespace {

/// Compilers put such a line below the source that they quote.
bool is_underlining(std::string_view line) {
  return line.find_first_of("^~") != std::string_view::npos &&
         line.find_first_not_of(" \t|^~") == std::string_view::npos;
}

std::optional<Diagnostic> read_system_message(Lines lines, std::size_t at) {
  static const Pattern exhausted(
      "No space left on device|Disk quota exceeded|^Killed$"
      "|Killed signal terminated program|terminated with signal 9 |memory exhausted|: out of memory allocating"  // GCC
      "|unable to execute command: Killed|LLVM ERROR: out of memory"
      R"(|The system is out of resources\.|insufficient memory for the Java Runtime)"
      "|: Cannot fork|(fork|posix_spawn): (Cannot allocate memory|Resource temporarily unavailable)");
  static const Pattern death(
      R"(^(Segmentation fault|Aborted|Killed|Terminated|Bus error|Floating point exception|Illegal instruction)\b)");
  static const Pattern not_found(R"(^\S*sh: (?:line )?(?:\d+: )?(?:\S+: )?(\S+): (?:command )?not found$)");
  if (const std::string_view program = not_found.capture(lines[at]); !program.empty())
    return Diagnostic{
        .kind = Diagnostic::Kind::missing_command, .symbol = std::string(program), .message = std::string(lines[at])};
  if (exhausted.occurs_in(lines[at]))
    return Diagnostic{.kind = Diagnostic::Kind::exhaustion, .message = std::string(trim(lines[at]))};
  if (death.occurs_in(lines[at])) return Diagnostic{.kind = Diagnostic::Kind::summary};
  return std::nullopt;
}

std::optional<Diagnostic> message_at(Lines lines, std::size_t at, std::span<const MessageReader> readers) {
  const bool is_quoted_source = at + 1 < lines.size() && is_underlining(lines[at + 1]);
  for (const MessageReader read : {read_system_message, read_linker_message}) {
    if (auto message = is_quoted_source ? std::nullopt : read(lines, at)) return message;
  }
  for (const MessageReader read : readers) {
    if (auto message = read(lines, at)) return message;
  }
  return read_compiler_message(lines, at);
}

const Pattern& sanitizer_report() {
  static const Pattern report(R"((?m)^SUMMARY: \w+Sanitizer|:\d+: runtime error: )");
  return report;
}

/// For sentences of some length. A number is no name, since it may be that of a line.
bool differs_in_a_name_at_most(std::string_view a, std::string_view b) {
  constexpr std::size_t fewest_words = 6;
  static const Pattern word(R"(\w+)");
  const std::vector<Pattern::Match> first = word.find_all(a);
  const std::vector<Pattern::Match> second = word.find_all(b);
  if (first.size() != second.size() || first.size() < fewest_words) return false;
  const auto [own, other] = std::ranges::mismatch(first, second);
  return own == first.end() || (std::isdigit(static_cast<unsigned char>(own->front()[0])) == 0 &&
                                std::equal(own + 1, first.end(), other + 1));
}

/// Picks the line that says best why a command failed.
class ComplaintSearch {
 public:
  ComplaintSearch(const Step& step, std::span<const MessageReader> readers)
      : step_(step), readers_(readers), lines_(split_lines(step.error_lines)) {}

  [[nodiscard]] Diagnostic complaint() const {
    static const Pattern located(R"(^([^\s:]*\.[^\s:]*:\d+))");
    const std::string signature = best_line();
    return {.kind = Diagnostic::Kind::complaint, .place = place_in(located.capture(signature)), .signature = signature};
  }

 private:
  [[nodiscard]] std::string best_line() const {
    static const Pattern sanitizer(R"(^SUMMARY: \w+Sanitizer|: runtime error: )");
    static const Pattern assertion(R"([Aa]ssertion\b|: Failure$|: FAILED:|panicked at|^terminate called)"
                                   R"(|\b\w+(Exception|Error|Failure)(:|$)|^\s*(FAIL|not ok)\b)");
    static const Pattern bad_news(R"((?i)\b(errors?|fail(s|ed|ure)?|fatal|expected|mismatch)\b)");
    if (step_.verdict == Verdict::timed_out) return name_of(step_.exit);
    if (std::string line = first_match(sanitizer); !line.empty()) return line;
    // What a program printed before it crashed is rarely about the crash, unless it aborted on purpose.
    if (step_.exit.signal().value_or(SIGABRT) != SIGABRT) return name_of(step_.exit);
    for (const Pattern* pattern : {&assertion, &bad_news}) {
      if (std::string line = first_match(*pattern); !line.empty()) return line;
    }
    for (std::size_t at = lines_.size(); at-- > 0;) {
      if (!says_nothing(at)) return normalised(lines_[at]);
    }
    return name_of(step_.exit);
  }

  [[nodiscard]] bool says_nothing(std::size_t at) const {
    const std::optional<Diagnostic> message = message_at(lines_, at, readers_);
    return trim(lines_[at]).empty() || (message && message->kind == Diagnostic::Kind::summary);
  }

  /// With the next line, if the one that matches only announces it.
  [[nodiscard]] std::string first_match(const Pattern& pattern) const {
    static const Pattern good_news(
        R"(^\s*(PASS|ok\b|\[ *(OK|RUN|PASSED) *\])|\.\.\. ok$|\b(0|no) (errors|fail)|(^|: )warning: )");
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      const std::string_view line = lines_[at];
      if (!pattern.occurs_in(line) || good_news.occurs_in(line) || says_nothing(at)) continue;
      const bool announces = (line.ends_with(':') || line.ends_with(": Failure")) && at + 1 < lines_.size();
      return announces ? normalised(std::string(line) + " " + std::string(lines_[at + 1])) : least_of_its_kind(at);
    }
    return {};
  }

  /// Threads that each print one sentence about their own piece of work do so in any order. So of the lines in a row
  /// that differ in one name, it is the first by the alphabet that counts.
  [[nodiscard]] std::string least_of_its_kind(std::size_t first) const {
    const std::string sentence = normalised(lines_[first]);
    std::string least = sentence;
    for (const std::string_view line : std::span(lines_).subspan(first + 1)) {
      const std::string other = normalised(line);
      if (!differs_in_a_name_at_most(sentence, other)) break;
      least = std::min(least, other);
    }
    return least;
  }

  const Step& step_;
  std::span<const MessageReader> readers_;
  std::vector<std::string_view> lines_;
};

/// What the exit alone tells: a kill from outside, or the shell's status for a command that cannot be run.
void explain_exit(Step& step) {
  static const Pattern shell_words("(?m)^.*(not found|No such file|Permission denied).*$");
  if (step.exit.signal() == SIGKILL)
    step.diagnostics.push_back({.kind = Diagnostic::Kind::exhaustion, .message = name_of(step.exit)});
  if ((!step.exit.has_status(126) && !step.exit.has_status(127)) || !missing_command(step).empty()) return;
  const auto line = shell_words.find(step.error_lines);
  step.diagnostics.push_back({.kind = Diagnostic::Kind::missing_command,
                              .message = line ? std::string(trim(line->front())) : name_of(step.exit)});
}

}  // namespace

std::vector<Diagnostic> OutputReader::messages_in(std::string_view error_lines) const {
  const std::vector<std::string_view> lines = split_lines(error_lines);
  std::vector<Diagnostic> messages;
  std::optional<std::size_t> open;  // the error to which the lines so far belong
  bool after_warning = false;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    std::optional<Diagnostic> message = message_at(lines, at, readers);
    const bool is_failure = message && !message->signature.empty();
    after_warning = !is_failure && (after_warning || lines[at].find("warning:") != std::string_view::npos);
    if (is_failure) open = messages.size();
    const bool is_stray = message && message->kind == Diagnostic::Kind::macro_expansion && (!open || after_warning);
    if (message && message->kind != Diagnostic::Kind::summary && !is_stray) messages.push_back(std::move(*message));
    if (open) (messages[*open].excerpt += lines[at]) += '\n';
  }
  return messages;
}

void OutputReader::explain_build(Step& step) const {
  if (!step.failed()) return;
  std::string structured;
  for (Diagnostic& given : step.diagnostics) {
    given.excerpt = error_lines(given.excerpt, folders);
    structured += given.excerpt;
  }
  const std::string printed = error_lines(std::string_view(step.output).substr(step.failure_start), folders);
  step.output.insert(step.failure_start, structured);
  step.error_lines = structured + printed;
  if (step.verdict == Verdict::timed_out) {
    step.diagnostics.clear();
  } else {
    std::ranges::move(messages_in(printed), std::back_inserter(step.diagnostics));
    explain_exit(step);
  }
  if (failures_of(step).empty()) step.diagnostics.push_back(ComplaintSearch(step, readers).complaint());
}

void OutputReader::explain_test(Step& step) const {
  if (step.passed() && sanitizer_report().occurs_in(step.output)) step.verdict = Verdict::failed;
  if (!step.failed()) return;
  step.error_lines = error_lines(step.output, folders);
  step.diagnostics = {ComplaintSearch(step, readers).complaint()};
  if (step.verdict == Verdict::timed_out) return;
  for (Diagnostic& message : messages_in(step.error_lines)) {
    if (message.kind == Diagnostic::Kind::exhaustion) step.diagnostics.push_back(std::move(message));
  }
  explain_exit(step);
}

}  // namespace faultline::toolchain
