#include "scanning/learning/build_lines.hpp"

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/wording.hpp"

namespace faultline::scanning {

void add_build_lines(std::string_view text, BuildLines& lines) {
  constexpr std::size_t longest_line = 300;
  constexpr std::size_t deepest = 4;
  constexpr std::size_t most_for_one_name = 12;
  static const Pattern opens(R"((?i)^(if|ifn?eq|ifn?def)\b)");
  static const Pattern goes_on(R"((?i)^(else ?if|elif))");
  static const Pattern closes(R"((?i)^(endif|fi)\b|; *fi\b)");
  static const Pattern unit(R"((\w+)\.(?:l?o|c|cc|cpp|cxx)\b)");
  static const Pattern macro(R"((?:-D|\b)([A-Z][A-Z0-9_]{2,})\b)");
  Strings around;
  for (std::string_view line : split_lines(text)) {
    line = trim(line).substr(0, longest_line);
    const bool is_test = opens.occurs_in(line) || goes_on.occurs_in(line);
    if (opens.occurs_in(line)) around.emplace_back();
    if (is_test && !around.empty()) (around.back() += line) += ' ';
    std::string context(line);
    for (std::size_t at = around.size() - std::min(around.size(), deepest); at < around.size(); ++at)
      context += ' ' + around[at];
    const bool is_closed = closes.occurs_in(line);
    if (is_closed && !around.empty()) around.pop_back();
    if (is_test && !is_closed) continue;
    for (const Pattern* names : {&unit, &macro}) {
      for (const Pattern::Match& name :
           names == &macro && context == line ? std::vector<Pattern::Match>() : names->find_all(line)) {
        if (lines.count(lower_case(name[1])) < most_for_one_name) lines.emplace(lower_case(name[1]), context);
      }
    }
  }
}

}  // namespace faultline::scanning
