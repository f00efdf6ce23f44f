#include "mending/target.hpp"

#include <algorithm>
#include <ranges>

#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "trace/folders.hpp"

namespace faultline::mending {
namespace {

using build_systems::FileEdit;

bool clash(const FileEdit& a, const FileEdit& b) {
  if (a.file != b.file) return false;
  if (a.removed == 0 && b.removed == 0) return a.line == b.line && a.text == b.text;
  return a.line < b.line + b.removed && b.line < a.line + a.removed;
}

void apply_edit(const FileEdit& edit, std::string& text) {
  static const Pattern line_end(R"(\r?\n)");
  const std::vector<std::string_view> lines = lines_with_ends(text);
  const auto offset = [&](std::size_t line) {
    return line < lines.size() ? lines[line].data() - text.data() : std::ssize(text);
  };
  const std::string end = !lines.empty() && lines.front().ends_with("\r\n") ? "\r\n" : "\n";
  const bool ends_open = edit.line >= lines.size() && !text.empty() && !text.ends_with('\n');
  // A byte-order mark stays first.
  const auto start = std::max<std::ptrdiff_t>(offset(edit.line), text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  text.replace(text.begin() + start, text.begin() + std::max(start, offset(edit.line + edit.removed)),
               (ends_open ? end : "") + line_end.replace(edit.text, end));
}

}  // namespace

std::string text_of(const project::Project& project, const scanning::Texts& texts, const std::string& file) {
  const auto changed = texts.find(file);
  return (changed == texts.end() ? trace::content_of(project.folder / file) : changed->second).value_or("");
}

void apply_edits(const project::Project& project, const build_systems::FileEdits& edits, scanning::Texts& texts) {
  build_systems::FileEdits apart;
  for (const FileEdit& edit : edits) {
    if (std::ranges::none_of(apart, [&](const FileEdit& other) { return clash(edit, other); })) apart.push_back(edit);
  }
  // From the end, so that the numbers of the other lines hold. What ends a conditional goes before what opens the next.
  std::ranges::stable_sort(apart, {}, [](const FileEdit& edit) {
    return std::tuple(edit.line, edit.removed, !edit.text.starts_with("#endif"));
  });
  for (const auto& edit : std::views::reverse(apart)) {
    std::string text = text_of(project, texts, edit.file);
    apply_edit(edit, text);
    texts[edit.file] = std::move(text);
  }
}

Candidate candidate_of(const project::Project& project, hunt::Patch::Kind kind, std::string summary,
                       const build_systems::FileEdits& edits) {
  Candidate candidate{kind, std::move(summary)};
  apply_edits(project, edits, candidate.texts);
  return candidate;
}

}  // namespace faultline::mending
