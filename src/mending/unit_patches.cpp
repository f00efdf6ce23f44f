// Build files name units in lists, whatever their language. So the unit with the definition is put into the list that
// has the user, or its own line is repeated under the options of the use.

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "mending/draft.hpp"
#include "mending/source_patches.hpp"
#include "project/project_files.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

using build_systems::FileEdits;

/// A unit's source or object in a list, with its quotes.
struct Entry {
  std::size_t line = 0;
  std::string_view word;
};

class Lists {
 public:
  Lists(std::string file, std::string text)
      : file_(std::move(file)), text_(std::move(text)), lines_(lines_with_ends(text_)) {}
  Lists(const Lists&) = delete;
  Lists& operator=(const Lists&) = delete;
  ~Lists() = default;

  /// Not where it is the target of a rule.
  [[nodiscard]] std::optional<Entry> find(const std::filesystem::path& source) const {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const Pattern::Match& match :
           trim(lines_[line]).starts_with('#') ? std::vector<Pattern::Match>() : unit_word().find_all(lines_[line])) {
        if (match[1] == source.stem().string() && match[0].data() != lines_[line].data()) return Entry{line, match[0]};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] FileEdits put_beside(const Entry& user, const Entry& definer) const {
    static const Pattern filler(R"([\s,\\]*)");
    std::string line(lines_[user.line]);
    const std::size_t start = user.word.data() - lines_[user.line].data();
    if (filler.matches_all_of(std::string(line).erase(start, user.word.size())) &&
        (!user.word.starts_with('\'') || line.find(',') != std::string::npos) &&
        !trim(lines_[std::max<std::size_t>(user.line, 1) - 1]).ends_with('\\') == !trim(line).ends_with('\\'))
      return {{file_, user.line + 1, 0, line.replace(start, user.word.size(), definer.word)}};
    return {{file_, user.line, 1,
             line.insert(start + user.word.size(),
                         fmt::format("{}{}", user.word.starts_with('\'') ? ", " : " ", definer.word))}};
  }

  /// The entry's line without the other units, if it is a whole statement in a conditional; and the line after that.
  [[nodiscard]] std::optional<std::pair<std::string, std::size_t>> statement_of(const Entry& entry) const {
    static const Pattern closes(R"((?i)^\s*endif\b)");
    static const Pattern opens(R"((?i)^\s*if\b)");
    std::string line(lines_[entry.line]);
    if (std::ranges::count(line, '(') != std::ranges::count(line, ')') ||
        line.find_first_of("(=") == std::string::npos || unit_word().find_all(line).size() > 1)
      return std::nullopt;
    int depth = 1;
    for (std::size_t next = entry.line + 1; next < lines_.size(); ++next) {
      depth += (opens.occurs_in(lines_[next]) ? 1 : 0) - (closes.occurs_in(lines_[next]) ? 1 : 0);
      if (depth == 0) return std::pair(line, next + 1);
    }
    return std::nullopt;
  }

 private:
  static const Pattern& unit_word() {
    static const Pattern word(R"(['"]?(?:[\w./${}-]*/)?([\w-]+)\.(?:c|cc|cpp|cxx|l?o)\b['"]?)");
    return word;
  }

  std::string file_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

/// Best first. A use that only a guard makes optional should not put the unit into every product.
std::vector<FileEdits> ways_in(const std::string& file, Draft& draft, const Lack& lack) {
  const project::Project& project = draft.reading.project;
  const scanning::SourceMap& sources = draft.sources();
  const Lists lists(file, text_of(project, {}, file));
  const std::optional<Entry> definer = lists.find(sources.rules.units[lack.providers.front().unit].call.source);
  if (!definer) return {};
  std::vector<FileEdits> ways;
  if (const std::optional<Entry> user = lists.find(sources.rules.units[lack.use.unit].call.source))
    ways.push_back(lists.put_beside(*user, *definer));
  const build_systems::BuildSystem* system = build_systems::system_of(project);
  const auto statement = lists.statement_of(*definer);
  if (system == nullptr || system->only_if == nullptr || !statement || !project::is_build_file(file)) return ways;
  const std::string block = system->only_if(project, draft.reading.target.branches, statement->first);
  if (!block.empty())
    ways.insert(sources.present(lack.use.unit).is_always() ? ways.begin() : ways.end(),
                {{file, statement->second, 0, block}});
  return ways;
}

}  // namespace

bool offer_units(Reading& reading, const Offer& offer) {
  Draft draft(reading, {});
  const std::vector<Lack> lacks = draft.lacks(false);
  const auto lack = std::ranges::find_if(lacks, [&](const Lack& each) {
    return each.is_of_link && !each.providers.empty() &&
           reading.is_possible(each.where - draft.sources().present(each.providers.front().unit));
  });
  if (lack == lacks.end()) return false;
  for (const std::filesystem::path& file : project::files_in(reading.project.folder)) {
    if (!project::is_build_file(file) && file.extension() != ".sh") continue;
    for (const FileEdits& way : ways_in(file, draft, *lack)) {
      const std::string summary =
          fmt::format("builds {} wherever '{}' is used", lack->providers.front().file->name, lack->name);
      if (offer(candidate_of(reading.project, hunt::Patch::Kind::source, summary, way))) return true;
    }
  }
  return false;
}

}  // namespace faultline::mending
