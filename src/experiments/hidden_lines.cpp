#include "experiments/hidden_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "source/words.hpp"
#include "support/line_diff.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

/// By name: the score of the best line that uses it.
using UsedNames = std::map<std::string, double, std::less<>>;

void note_uses(const Suspects& suspects, std::string_view code, double score, UsedNames& used) {
  for (const std::string_view name : source::identifiers_in(code)) {
    const auto [entry, is_new] = used.try_emplace(std::string(name), score);
    if (!is_new && entry->second >= score) continue;
    entry->second = score;
    const auto macro = suspects.failing.macros.find(name);
    if (macro != suspects.failing.macros.end() && !macro->second.place.file.empty())
      note_uses(suspects, macro->second.text, score, used);
  }
}

void add_macros(Suspects& suspects, const UsedNames& used, const std::string& option) {
  for (const auto& [name, score] : used) {
    const auto macro = suspects.failing.macros.find(name);
    if (macro == suspects.failing.macros.end() || !suspects.files.contains(macro->second.place.file)) continue;
    const LiveFile& file = *suspects.files.at(macro->second.place.file);
    const std::optional<std::string_view> body = file.macro_body(macro->second.place.line);
    if (!body) continue;
    // A macro that the passing product has too does its job there, and wherever else it is used.
    const bool differs = suspects.differing.macros.contains(name);
    const std::size_t count = lines_with_ends(*body).size();
    for (std::size_t at = 0; at < count; ++at) {
      suspects.suspect(
          {file.name, file.line_of(*body) + at}, score - (differs ? 0.7 : 2.5) - std::log(static_cast<double>(count)),
          fmt::format("the failing code uses the macro {}{}", name, differs ? ", which " + option + " changes" : ""));
    }
  }
}

void add_declarations(Suspects& suspects, const UsedNames& used, const std::string& option) {
  for (const auto& [key, pieces] : suspects.failing.units) {
    for (const Piece& piece : pieces) {
      const auto use = used.find(piece.name);
      const bool is_prototype = piece.text.ends_with(");\n") && piece.text.find('=') == std::string::npos;
      if (piece.kind == Piece::Kind::function || is_prototype || use == used.end()) continue;
      std::set<FileLine> lines(piece.origins.begin(), piece.origins.end());
      std::erase_if(
          lines, [&](const FileLine& line) { return suspects.is_common(line) || !suspects.files.contains(line.file); });
      for (const FileLine& line : lines) {
        suspects.suspect(
            line, use->second - 1 - std::log(static_cast<double>(lines.size())),
            fmt::format("the failing code uses '{}', which is declared so only under {}", piece.name, option));
      }
    }
  }
}

bool is_alive_in_passing(const Suspects& suspects, const LiveFile& file, const Branch& branch) {
  return suspects.passing.has_life(file.name, branch.line, branch.end_line);
}

/// A name that is the same as the option's macro but for a slip or the order of its words.
std::string near_miss(const std::string& macro, const Strings& option_macros) {
  const auto letters = [](std::string name) {
    std::ranges::sort(name);
    return name;
  };
  constexpr std::size_t shortest = 5;
  for (const std::string& other : option_macros) {
    if (macro.size() >= shortest && macro != other &&
        (letters(macro) == letters(other) || !did_you_mean(macro, {&other, 1}).empty()))
      return other;
  }
  return {};
}

bool is_mentioned_once(const Suspects& suspects, std::string_view macro) {
  std::ptrdiff_t mentions = 0;
  for (const auto& [name, file] : suspects.files)
    mentions += file->text.find(macro) == std::string::npos ? 0 : std::ranges::count(lexemes_of(file->text), macro);
  return mentions == 1;
}

std::string reason_for_doubt(const Suspects& suspects, const LiveFile& file, const Branch& branch,
                             const Strings& option_macros, const std::string& option) {
  for (const std::string_view macro : source::identifiers_in(branch.condition)) {
    const std::string right =
        suspects.failing.macros.contains(macro) ? "" : near_miss(std::string(macro), option_macros);
    if (!right.empty() && is_mentioned_once(suspects, macro))
      return fmt::format("it tests {}, which is nearly {}", macro, right);
  }
  constexpr std::size_t longest_forgotten_code = 30;
  constexpr std::size_t shortest_telling_name = 3;
  if (branch.is_alive || branch.end_line - branch.line > longest_forgotten_code) return {};
  for (std::size_t line = branch.line; line < branch.end_line; ++line) {
    for (const std::string_view word : file.lexemes_in(line)) {
      if (word.size() >= shortest_telling_name && suspects.differing.only_first.contains(word))
        return fmt::format("it keeps out a use of '{}', which exists only under {}", word, option);
    }
  }
  return {};
}

}  // namespace

void add_hidden_lines(Suspects& suspects, const std::string& option) {
  UsedNames used;
  for (const auto& [name, file] : suspects.files) {
    for (const Site& site : file->sites()) {
      const std::optional<double> score = suspects.best_score(name, site.line, site.last_line + 1);
      if (!score) continue;
      note_uses(suspects, file->lines(site.line, site.last_line + 1), *score, used);
      for (std::size_t line = site.line; line <= site.last_line; ++line)
        suspects.suspect({name, line}, *score - 0.7, "");
    }
  }
  add_macros(suspects, used, option);
  if (!suspects.passing.units.empty()) add_declarations(suspects, used, option);
}

std::vector<DoubtfulGuard> doubtful_guards(const Suspects& suspects, const std::string& option) {
  constexpr std::size_t near = 8;
  double top = -HUGE_VAL;
  for (const auto& [place, suspicion] : suspects.lines) top = std::max(top, suspicion.score);
  const Strings option_macros(suspects.differing.macros.begin(), suspects.differing.macros.end());
  std::vector<DoubtfulGuard> guards;
  for (const auto& [name, file] : suspects.files) {
    for (const Branch& branch : file->branches()) {
      if (!branch.is_reached || branch.condition.empty() || branch.condition == "0" ||
          branch.is_alive != is_alive_in_passing(suspects, *file, branch))
        continue;
      const std::optional<double> beside =
          std::max(suspects.best_score(name, branch.line - std::min(branch.line, near), branch.line + near),
                   suspects.best_score(name, branch.end_line, branch.end_line + near));
      const std::string reason = reason_for_doubt(suspects, *file, branch, option_macros, option);
      if (reason.empty() && beside) guards.push_back({file.get(), &branch, *beside - 3});
      if (!reason.empty()) guards.push_back({file.get(), &branch, top - (beside ? 0.5 : 3), reason});
    }
  }
  std::ranges::stable_sort(guards, std::greater(), &DoubtfulGuard::score);
  return guards;
}

std::set<FileLine> deciding_guards(const Suspects& suspects, const std::set<FileLine>& lines) {
  std::set<FileLine> guards;
  for (const auto& [name, file] : suspects.files) {
    for (const Branch& branch : file->branches()) {
      const auto next = lines.lower_bound({name, branch.line});
      if (!branch.condition.empty() && branch.is_reached &&
          branch.is_alive != is_alive_in_passing(suspects, *file, branch) && next != lines.end() &&
          *next <= FileLine{name, branch.end_line + 2})
        guards.insert({name, branch.line});
    }
  }
  return guards;
}

}  // namespace faultline::experiments
