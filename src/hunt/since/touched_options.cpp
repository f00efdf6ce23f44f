#include "hunt/since/touched_options.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <span>

#include "model/option_names.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

using ScriptLines = std::span<const std::string_view>;

/// Without comments, and without the signs that only set the items of a list apart.
Strings script_words(ScriptLines lines) {
  static const Pattern comment(R"(^\s*#(\s|$))");
  static const Pattern word(R"([\w./${}+-]+|[^\s,'"\\])");
  Strings words;
  for (const std::string_view line : lines) {
    for (const Pattern::Match& match : word.find_all(comment.occurs_in(line) ? "" : line)) words.emplace_back(match[0]);
  }
  return words;
}

/// The lines of the conditionals around a line, in the languages of CMake, make, Meson and the shell.
std::vector<std::string_view> conditions_around(ScriptLines above) {
  static const Pattern opens(R"((?i)^\s*if(n?eq|n?def)?\b)");
  static const Pattern continues(R"((?i)^\s*(else\s*if|elif))");
  static const Pattern closes(R"((?i)^\s*(endif|fi)\b|;\s*fi\b)");
  std::vector<std::string_view> conditions;
  std::size_t closed = 0;
  for (const std::string_view line : std::views::reverse(above)) {
    closed += closes.occurs_in(line) ? 1 : 0;
    if (closed == 0 && (opens.occurs_in(line) || continues.occurs_in(line))) conditions.push_back(line);
    closed -= closed > 0 && opens.occurs_in(line) ? 1 : 0;
  }
  return conditions;
}

std::string as_variable(std::string_view name) {
  std::string variable = lower_case(name);
  std::ranges::replace(variable, '-', '_');
  return variable;
}

/// A build file may put a prefix such as CONFIG_ or enable_ before an option's name.
void add_options_in(ScriptLines lines, const FeatureModel& model, std::set<FeatureId>& options) {
  static const Pattern word(R"(\w[\w-]*)");
  static const Pattern prefix("^(config|enable|with|d)_?");
  std::set<std::string> names;
  for (const std::string_view line : lines) {
    for (const Pattern::Match& match : word.find_all(line))
      names.insert({as_variable(match[0]), prefix.replace(as_variable(match[0]), "")});
  }
  for (std::size_t at = 0; at < model.size() && !names.empty(); ++at) {
    const Feature& feature = model[feature_at(at)];
    if (!feature.abstract && names.contains(as_variable(option_of(feature.name)))) options.insert(feature_at(at));
  }
}

}  // namespace

std::optional<std::vector<FeatureId>> touched_options(const FeatureModel& model, std::string_view before,
                                                      std::string_view now, const std::set<std::string>& new_sources) {
  const std::vector<std::string_view> old_lines = lines_with_ends(before);
  const std::vector<std::string_view> new_lines = lines_with_ends(now);
  std::set<FeatureId> all;
  for (const Hunk& hunk : diff_lines(before, now)) {
    const ScriptLines removed = ScriptLines(old_lines).subspan(hunk.old_first, hunk.old_count);
    const ScriptLines added = ScriptLines(new_lines).subspan(hunk.new_first, hunk.new_count);
    Strings words = script_words(added);
    std::erase_if(
        words, [&](const std::string& word) { return new_sources.contains(std::filesystem::path(word).filename()); });
    if (words == script_words(removed)) continue;
    std::set<FeatureId> options;
    add_options_in(removed, model, options);
    add_options_in(added, model, options);
    add_options_in(conditions_around(ScriptLines(new_lines).first(hunk.new_first)), model, options);
    if (options.empty()) return std::nullopt;
    all.merge(options);
  }
  return std::vector(all.begin(), all.end());
}

}  // namespace faultline::hunt
