#include "report/changes.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "support/wording.hpp"

namespace faultline::report {
namespace {

/// "a.c:3-7, a.c:12 and 4 more".
std::string line_ranges(std::span<const FileLine> lines) {
  constexpr std::size_t most_ranges = 8;
  Strings ranges;
  for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    while (last + 1 < lines.size() && lines[last + 1] == FileLine{lines[last].file, lines[last].line + 1}) ++last;
    ranges.push_back(fmt::format("{}:{}{}", lines[first].file, lines[first].line,
                                 last == first ? "" : fmt::format("-{}", lines[last].line)));
  }
  return some_of(ranges, ", ", most_ranges);
}

nlohmann::ordered_json lines_json(std::span<const FileLine> lines) {
  auto list = nlohmann::ordered_json::array();
  for (const FileLine& place : lines) list.push_back({{"file", place.file}, {"line", place.line}});
  return list;
}

Strings touched_names(const FeatureModel& model, const hunt::ChangeReport& changes) {
  Strings names;
  for (const FeatureId feature : changes.options) names.push_back(model[feature].name);
  return names;
}

std::string tests_of_changes(const hunt::HuntResult& result) {
  const auto& lines = result.changes->without_test;
  if (!lines) return result.has_tests ? "Which changed lines the tests ran was not measured.\n" : "No test was run.\n";
  if (lines->empty()) return "The tests ran every changed statement of the configurations that were measured.\n";
  return fmt::format("No test ran {}.\n", line_ranges(*lines));
}

}  // namespace

std::string changes_summary(const FeatureModel& model, const hunt::HuntResult& result) {
  if (!result.changes) return {};
  const hunt::ChangeReport& changes = *result.changes;
  if (changes.files.empty()) return fmt::format("Nothing has changed since {}.\n", changes.revision);
  std::string text = fmt::format("Changed since {}: {}.\n", changes.revision, some_of(changes.files));
  if (changes.needs_no_build) return text + "No build or test depends on what has changed.\n";
  if (!changes.widened.empty()) {
    text += fmt::format("All options were checked, since {}.\n", some_of(changes.widened, "; "));
  } else if (!changes.options.empty()) {
    text += fmt::format("A build file has changed, so all guards were scanned, and each value of {} was tried.\n",
                        some_of(touched_names(model, changes)));
  }
  if (result.scan && result.scan->changes && !result.scan->changes->never_compiled.empty())
    text += fmt::format("No valid configuration compiles {}.\n", line_ranges(result.scan->changes->never_compiled));
  return text + tests_of_changes(result);
}

nlohmann::ordered_json changes_json(const FeatureModel& model, const hunt::HuntResult& result) {
  using Json = nlohmann::ordered_json;
  if (!result.changes) return nullptr;
  const hunt::ChangeReport& changes = *result.changes;
  const bool was_read = result.scan && result.scan->changes;
  return {{"commit", changes.commit},
          {"files", changes.files},
          {"widened", changes.widened},
          {"options", touched_names(model, changes)},
          {"not_compiled", was_read ? lines_json(result.scan->changes->never_compiled) : Json()},
          {"not_run", changes.without_test ? lines_json(*changes.without_test) : Json()}};
}

}  // namespace faultline::report
