#include <vector>

#include "build_systems/featureide/java_directives.hpp"
#include "formats/scanner.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

constexpr formats::Lexicon antenna_lexicon{.line_comment = "//", .word_characters = ".-/$"};

class Antenna {
 public:
  Antenna(const SourceText& source, JavaSymbols symbols) : source_(source), symbols_(std::move(symbols)) {}

  std::optional<std::string> apply() {
    std::string kept;
    for (const std::string_view line : split_lines(source_.text)) {
      const std::string_view text = trim(line);
      const std::string_view comment = text.starts_with("//") ? trim(text.substr(2)) : "";
      if (comment.starts_with('#')) {
        const auto begin = static_cast<std::size_t>(comment.data() - source_.text.data());
        follow(formats::Scanner(source_, antenna_lexicon, begin + 1, begin + comment.size()));
      } else if (is_active()) {
        kept += text.starts_with("//@") ? line.substr(line.find("//@") + 3) : line;
      }
      kept += '\n';
    }
    if (!open_.empty()) formats::fail_at(source_, open_.back().start, "this #if has no #endif", "add //#endif");
    return left_out_ ? std::nullopt : std::optional(kept);
  }

 private:
  struct Branch {
    formats::Token start;
    bool taken = false;  ///< this branch or an earlier one, or the whole #if lies in a branch that is not
    bool active = false;
  };

  [[nodiscard]] bool is_active() const { return open_.empty() || open_.back().active; }

  void follow(formats::Scanner scanner) {
    const formats::Token word = scanner.word().value_or(formats::Token());
    const std::string& name = word.text;
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      open_.push_back({word, !is_active()});
      enter(condition(scanner) != (name == "ifndef"));
    } else if (name == "elif" || name == "elifdef" || name == "elifndef" || name == "else" || name == "endif") {
      if (open_.empty()) scanner.fail(word, "this directive has no #if", "remove it, or add the //#if");
      name == "endif" ? open_.pop_back() : enter(name == "else" || condition(scanner) != (name == "elifndef"));
    } else if (name == "condition") {
      left_out_ |= !condition(scanner);
    } else if (name == "define" && is_active()) {
      symbols_.insert(scanner.name("a symbol").text);
    } else if ((name == "undefine" || name == "undef") && is_active()) {
      symbols_.erase(scanner.name("a symbol").text);
    } else if (name == "expand" || name == "include" || name == "debug" || name == "mdebug") {
      scanner.fail(word, "faultline does not follow Antenna's #" + name, "set composer to a command that runs Antenna");
    }
  }

  void enter(bool holds) {
    open_.back().active = holds && !open_.back().taken;
    open_.back().taken |= holds;
  }

  bool condition(formats::Scanner& scanner) {
    const bool value = either(scanner, 0);
    if (!scanner.at_end())
      scanner.fail_expected("&&, ||, ^ or the end of the line",
                            "to compare values, set composer to a command that runs Antenna");
    return value;
  }

  bool either(formats::Scanner& scanner, std::size_t depth) {
    bool value = exactly_one(scanner, depth);
    while (scanner.accept("||") || scanner.accept("|")) value |= exactly_one(scanner, depth);
    return value;
  }

  bool exactly_one(formats::Scanner& scanner, std::size_t depth) {
    bool value = both(scanner, depth);
    while (scanner.accept("^")) value ^= both(scanner, depth);
    return value;
  }

  bool both(formats::Scanner& scanner, std::size_t depth) {
    bool value = operand(scanner, depth);
    while (scanner.accept("&&") || scanner.accept("&")) value &= operand(scanner, depth);
    return value;
  }

  bool operand(formats::Scanner& scanner, std::size_t depth) {
    constexpr std::size_t deepest = 200;
    if (depth > deepest) scanner.fail(scanner.any(), "the condition is nested too deeply");
    if (scanner.accept("!")) return !operand(scanner, depth + 1);
    if (!scanner.accept("(")) {
      const std::string name = scanner.name("a feature").text;
      return name == "true" || symbols_.contains(name);
    }
    const bool value = either(scanner, depth + 1);
    scanner.expect(")");
    return value;
  }

  const SourceText& source_;
  JavaSymbols symbols_;
  std::vector<Branch> open_;
  bool left_out_ = false;
};

}  // namespace

std::optional<std::string> apply_antenna(const SourceText& source, JavaSymbols symbols) {
  return Antenna(source, std::move(symbols)).apply();
}

}  // namespace faultline::build_systems
