#include "localization/rust_clues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "localization/source_clues.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::localization {

void add_rust_clues(const SourceText& file, std::span<const std::string> features, std::vector<Location>& ranked) {
  static const Pattern guard(R"(\bcfg(?:_attr|!)?\s*\()");
  static const Pattern header(R"(^\s*(?:(?:pub|const|unsafe|async)\S*\s+)*fn\s.*[{(,]\s*$)");
  static const Pattern constant(R"(^\s*(?:pub\S*\s+)?(?:const|static|type)\s+(\w+)\s*[:=<])");
  static const Pattern no_operator(R"(->|=>|&mut\b|<[\w\s,&':\[\]]*>|\w!\(|\|[\w\s,&]*\|)");
  constexpr std::size_t near = 3;
  const std::vector<std::string_view> lines = split_lines(file.text);
  std::map<std::size_t, double> scores;
  for (Location& location : ranked) {
    if (location.place.file != file.name || location.place.line > lines.size()) continue;
    const std::string_view line = lines[location.place.line - 1];
    location.score +=
        header.occurs_in(line)
            ? -1
            : std::log1p(static_cast<double>(count_operators(no_operator.replace(std::string(line), " "))));
    scores[location.place.line] = location.score;
  }
  for (std::size_t line = 1; line < lines.size(); ++line) {
    const auto feature = std::ranges::find_if(features, [&](const std::string& name) {
      return lines[line - 1].find(fmt::format("\"{}\"", name.substr(name.rfind('/') + 1))) != std::string_view::npos;
    });
    if (feature == features.end() || !guard.occurs_in(lines[line - 1]) || scores.contains(line)) continue;
    const std::string_view name = constant.capture(lines[line]);
    double best = -HUGE_VAL;
    for (const auto& [other, score] : scores) {
      const bool counts = name.empty() ? other + near >= line && other <= line + near
                                       : std::ranges::count(source::identifiers_in(lines[other - 1]), name) > 0;
      if (counts) best = std::max(best, score);
    }
    if (best == -HUGE_VAL) continue;
    if (!name.empty())
      ranked.push_back({{file.name, line + 1},
                        best + 0.5,
                        fmt::format("the failing code uses {}, which {} changes", name, *feature)});
    ranked.push_back(
        {{file.name, line}, best - 2, fmt::format("it lets {} decide on code that the failing tests run", *feature)});
  }
}

}  // namespace faultline::localization
