#include "scanning/changes/comparison.hpp"

#include <algorithm>
#include <filesystem>

#include "source/preprocessor/logical_lines.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/stopped.hpp"

namespace faultline::scanning {
namespace {

struct ChangedFile {
  std::string name;
  std::vector<Hunk> hunks;
};

/// The first lines of a hunk are paired, so that a line on which only a comment has changed has no difference.
LaterLine later_line(Site site, std::span<const Hunk> hunks) {
  const std::size_t line = site.line - 1;
  const auto next = std::ranges::upper_bound(hunks, line, {}, &Hunk::old_first);
  if (next == hunks.begin()) return {site};
  const Hunk& hunk = next[-1];
  const std::size_t offset = line - hunk.old_first;
  const bool is_within = offset < hunk.old_count;
  site.line = static_cast<std::uint32_t>(
      1 + hunk.new_first + (is_within ? std::min(offset, hunk.new_count) : offset - hunk.old_count + hunk.new_count));
  return {site, is_within && offset >= hunk.new_count};
}

/// A logical line goes by the line on which its code begins.
void add_changed_code(const ChangedFile& file, const std::string& text, std::map<FileLine, Condition>& lines) {
  auto hunk = file.hunks.begin();
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    while (hunk != file.hunks.end() && hunk->new_first + hunk->new_count < line.number) ++hunk;
    const std::size_t last = line.number - 1 + lines_with_ends(line.written).size();
    const bool has_changed = hunk != file.hunks.end() && hunk->new_first < last;
    const bool has_passage =
        line.directive.empty() ? !line.text.empty() : !line.is_conditional() && line.directive != "pragma";
    if (!has_changed || !has_passage) continue;
    static const Pattern comments(R"((?s)^(?:\s|/\*.*?\*/)*)");
    const std::size_t skipped = std::ranges::count(comments.find(line.written)->front(), '\n');
    lines.try_emplace({file.name, line.number + skipped});
  }
}

std::string last_name(const std::string& path) { return std::filesystem::path(path).filename(); }

/// Nothing if the version lacks the unit, or cannot be read.
std::optional<UnitReading> read_with_text(UnitReader& reader, std::size_t unit, UnitText& text) {
  reader.preprocessor.on_tokens = [&](const Tokens& more) {
    text.tokens.insert(text.tokens.end(), more.begin(), more.end());
  };
  try {
    UnitReading reading = reader.read(unit);
    text.declarations = std::exchange(reading.declarations, {});
    return reading;
  } catch (const Unreadable&) {
    text = {};
    return std::nullopt;
  }
}

/// By the paths under which units read them.
std::map<Spelling, ChangedFile> changed_files(const SourceMap& sources, const Texts& texts, Comparison::Other order,
                                              Workbench& workbench, Comparison& comparison) {
  std::set<Spelling> read;
  for (const UnitReading& unit : sources.units) read.insert(unit.files.begin(), unit.files.end());
  std::map<Spelling, ChangedFile> files;
  std::set<std::string> copies;
  for (const auto& [name, text] : texts) comparison.unfollowed.insert(name);
  for (const Spelling file : read) {
    const std::string& path = sources.spellings.text(file);
    if (sources.rules.generated(path) != nullptr) {
      copies.insert(last_name(path));
    } else if (const auto text = texts.find(workbench.name_of(path)); text != texts.end()) {
      std::string earlier = text->second.value_or("");
      std::string later = workbench.open(path)->parts.front().text;
      if (order == Comparison::Other::is_later) std::swap(earlier, later);
      add_changed_code(files[file] = {text->first, diff_lines(earlier, later)}, later, comparison.lines);
      comparison.unfollowed.erase(text->first);
    }
  }
  for (const auto& [name, text] : texts) {
    if (copies.contains(last_name(name))) comparison.unfollowed.insert(name);
  }
  return files;
}

}  // namespace

Comparison::Comparison(const SourceMap& sources, const Texts& texts, Other order, Workbench& workbench,
                       ConditionSolver& solver, const std::stop_token& stop)
    : other(sources) {
  const std::map<Spelling, ChangedFile> files = changed_files(sources, texts, order, workbench, *this);
  const auto move = [&](Site site) {
    const auto file = files.find(site.file);
    return file == files.end() ? LaterLine{site} : later_line(site, file->second.hunks);
  };
  UnitReader own_reader(sources.rules, sources.spellings, workbench, solver);
  UnitReader other_reader(sources.rules, sources.spellings, workbench, solver, texts);
  Condition present;
  (order == Other::is_later ? other_reader : own_reader).preprocessor.on_passage =
      [&](Spelling path, const Passage& passage, Condition where) {
        const auto file = files.find(path);
        if (file == files.end()) return;

        const std::string& name = file->second.name;
        const FileLine last{name, passage.tokens.empty() ? passage.line : passage.tokens.back().site.line};
        for (auto line = lines.lower_bound({name, passage.line}); line != lines.end() && line->first <= last; ++line)
          line->second |= where & present;
      };
  for (const std::size_t unit : sources.smallest_first) {
    if (stop.stop_requested()) throw Stopped();
    if (std::ranges::none_of(sources.units[unit].files, [&](Spelling file) { return files.contains(file); })) continue;
    present = sources.present(unit);
    for (const auto& [path, file] : files) {
      if (sources.units[unit].files.contains(path) && workbench.is_part_of_tool(sources.rules.units[unit].call))
        unfollowed.insert(file.name);
    }
    UnitText own;
    UnitText others;
    read_with_text(own_reader, unit, own);
    other.units[unit] = read_with_text(other_reader, unit, others).value_or(UnitReading());
    units[unit] = order == Other::is_later ? compare_unit(own, others, move, sources.spellings)
                                           : compare_unit(others, own, move, sources.spellings);
  }
}

}  // namespace faultline::scanning
