#include "build_systems/autoconf/configure_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/absence.hpp"
#include "build_systems/options/branches.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/triage.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// The length of a macro's arguments with their round brackets, within which square ones quote.
std::size_t length_of_arguments(std::string_view text) {
  int round = 0;
  int square = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    square += static_cast<int>(text[at] == '[') - static_cast<int>(text[at] == ']');
    if (square <= 0) round += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (round == 0) return at + 1;
  }
  return text.size();
}

std::string_view unquoted_argument(std::string_view argument) {
  return argument.starts_with('[') && argument.ends_with(']') ? argument.substr(1, argument.size() - 2) : argument;
}

class ConfigureRules {
 public:
  explicit ConfigureRules(Draft& draft) : draft_(draft) {
    static const Pattern verb("with|enable|use|build");
    static const Pattern negative("without|disable|no");
    for (const Draft::Entry& entry : draft.entries) {
      const Strings words = words_of(entry.name);
      const auto matching = [&](const Pattern& pattern) {
        return std::ranges::find_if(words, [&](const std::string& word) { return pattern.matches_all_of(word); });
      };
      if (entry.is_choice || matching(negative) != words.end() || matching(verb) == words.end()) continue;
      switches_.emplace(fmt::format("{}", fmt::join(matching(verb) + 1, words.end(), "_")), entry.features[0]);
    }
  }

  void read(std::string_view text, int depth = 0) {
    constexpr int deepest = 30;
    static const Pattern call(R"(^([A-Za-z_]\w*)\()");
    static const Pattern keyword(R"(^(?:then|else|do)\b)");
    static const Pattern statement(R"(^(?:"[^"]*"|'[^'\n]*'|[^;\n])*)");
    while (depth < deepest &&
           !(text = text.substr(std::min(text.find_first_not_of(" \t\r\n;"), text.size()))).empty()) {
      std::size_t length = 0;
      if (const std::string_view name = call.capture(text); !name.empty()) {
        length = name.size() + length_of_arguments(text.substr(name.size()));
        read_macro(name, text.substr(name.size() + 1, std::max(length - name.size(), std::size_t{2}) - 2), depth);
      } else if (const auto word = keyword.find(text)) {
        length = word->front().size();
        if (word->front() == "else") branches_.next();
      } else {
        length = std::max(statement.find(text)->front().size(), std::size_t{1});
        read_statement(trim(text.substr(0, length)));
      }
      text.remove_prefix(length);
    }
  }

 private:
  [[nodiscard]] std::optional<FeatureId> switch_of(std::string_view variable) const {
    const std::string name = lower_case(variable.substr(variable.find('_') + 1));
    return switches_.count(name) == 1 ? std::optional(switches_.find(name)->second) : std::nullopt;
  }

  /// A hunt gives every switch, so its variable is "yes" or "no".
  [[nodiscard]] Truth comparison(std::string_view text) const {
    static const Pattern quotes(R"(["'{}]|^test\s+)");
    static const Pattern compared(R"((x?)\$((?:with|enable)_\w+)\s+(==?|!=)\s*(x?)(\w*))");
    const std::string plain = quotes.replace(std::string(text), "");
    const auto match = compared.match(trim(plain));
    const std::optional<FeatureId> feature = match ? switch_of((*match)[2]) : std::nullopt;
    if (!feature || (*match)[1] != (*match)[4]) return {};
    const std::string_view value = (*match)[5];
    const Truth equal = Truth::exactly(value == "yes" || value == "no" ? Formula::of({*feature, value == "yes"})
                                                                       : Formula::constant(false));
    return (*match)[3] == "!=" ? equal.opposite() : equal;
  }

  [[nodiscard]] Truth condition(std::string_view text) const {
    // The shell gives these two the same precedence.
    if (text.find("&&") != std::string_view::npos && text.find("||") != std::string_view::npos) return {};
    return read_condition(text, {"||", "&&", "! "}, [this](std::string_view command) {
      return read_condition(command, {" -o ", " -a ", "! "},
                            [this](std::string_view each) { return comparison(each); });
    });
  }

  void read_statement(std::string_view text) {
    static const Pattern opens(R"((?s)(case|for|while|until)\s.*)");
    static const Pattern closes(R"((?s)(fi|esac|done)\b.*)");
    static const Pattern assignment(R"(((?:with|enable)_\w+)=["']?(yes|no)["']?)");
    if (text.starts_with("if ")) branches_.open(condition(text.substr(3)));
    if (text.starts_with("elif ")) branches_.next(condition(text.substr(5)));
    if (opens.matches_all_of(text)) branches_.open({});
    if (closes.matches_all_of(text)) branches_.close();
    const auto assigned = assignment.match(text);
    const std::optional<FeatureId> feature = assigned ? switch_of((*assigned)[1]) : std::nullopt;
    if (!feature) return;
    // Without another switch in its condition, the assignment gives a default.
    const Formula overridden = folded::all({branches_.reached(), Formula::of({*feature, (*assigned)[2] == "no"})});
    if (overridden.kind == Formula::Kind::conjunction)
      draft_.forbid(overridden, fmt::format("configure.ac sets {}", text));
  }

  void read_macro(std::string_view name, std::string_view text, int depth) {
    const std::vector<std::string_view> arguments = split_outside_brackets(text, ",");
    if (name == "AC_MSG_ERROR" && !tells_of_absence(text))
      draft_.forbid(branches_.reached(), fmt::format("configure.ac: {}", unquoted_argument(arguments[0])));
    if (name != "AS_IF") return;
    const Branches around = branches_;
    for (std::size_t at = 0; at < arguments.size(); at += 2) {
      const bool is_last = at + 1 == arguments.size();
      const Truth truth =
          is_last ? Truth::exactly(Formula::constant(true)) : condition(unquoted_argument(arguments[at]));
      at == 0 ? branches_.open(truth) : branches_.next(truth);
      read(unquoted_argument(arguments[is_last ? at : at + 1]), depth + 1);
    }
    branches_ = around;
  }

  Draft& draft_;
  std::multimap<std::string, FeatureId> switches_;  ///< by the words after "with" or "enable"
  Branches branches_;
};

}  // namespace

void add_configure_rules(const std::filesystem::path& folder, Draft& draft) {
  static const Pattern comment(R"((?m)(^|[ \t])(dnl\b|#).*$)");
  static const Pattern continuation(R"(\\\r?\n|(&&|\|\|)[ \t]*\r?\n)");
  const std::string text = trace::content_of(folder / "configure.ac").value_or("");
  // A line that starts with # within a macro's argument is code for a compiler, and may close that argument.
  static const Pattern directive(R"((?m)(^|[ \t])#[ \t]*(include|define|undef|if|el|endif|error))");
  ConfigureRules(draft).read(continuation.replace(comment.replace(directive.replace(text, "\\1%\\2"), ""), "\\1 "));
}

}  // namespace faultline::build_systems
