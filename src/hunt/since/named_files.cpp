#include "hunt/since/named_files.hpp"

#include <algorithm>
#include <utility>

#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"

namespace faultline::hunt {
namespace {

namespace fs = std::filesystem;

/// Not as a part of a longer name.
bool has_name(std::string_view text, std::string_view name) {
  for (std::size_t at = 0; (at = text.find(name, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
      return true;
  }
  return false;
}

bool is_program_text(const fs::path& file) {
  return project::is_c_or_cpp_source(file) || file.extension() == ".rs" || file.extension() == ".java";
}

}  // namespace

void NamedFiles::add_script(const fs::path& file) {
  static const Pattern comment(R"((?m)^\s*#(\s.*)?$)");
  // To the end of the line, or further if a backslash or a bracket continues it.
  static const Pattern statement(R"((?:\\\r?\n|\([^()]*(?:\([^()]*\)[^()]*)*\)|=\s*\[[^\]]*\]|[^\n])+)");
  static const Pattern subject(R"((?i)^\W*(?:set\s*\(\s*)?([\w-]+))");
  static const Pattern packing(
      R"((?i)install|cpack|licen[sc]e|^(readme|exclude|message)$|(^|_)(dist|docs?|man\d?|mans|manpages)(_|$))");
  const std::string text = comment.replace(trace::content_of(project_.folder / file).value_or(""), "");
  for (const Pattern::Match& match : statement.find_all(text))
    (packing.occurs_in(subject.capture(match[0])) ? packed_ : used_).append(match[0]).push_back('\n');
}

void NamedFiles::read() {
  if (std::exchange(is_read_, true)) return;
  // A text with a space in it is for people.
  static const Pattern quoted_path(R"(["<][^\s"<>]*[./A-Z][^\s"<>]*[">])");
  static const Pattern script(R"(|\.(sh|bash|py|pl|awk|m4|in|rb|tcl|lua|js|test))");
  std::vector<fs::path> scripts;
  for (const fs::path& file : project::project_files(project_, state_)) {
    if (project::is_document(file) || file.string().find("debian/") != std::string::npos) continue;
    if (project::is_build_file(file) || file == project::project_file_name) {
      add_script(file);
    } else if (is_program_text(file)) {
      const std::string text = trace::content_of(project_.folder / file).value_or("");
      for (const Pattern::Match& match : quoted_path.find_all(text)) used_.append(match[0]).push_back('\n');
    } else if (script.matches_all_of(file.extension().string())) {
      scripts.push_back(file);
    }
  }
  const auto is_followed = [this](const fs::path& file) {
    const bool is_named = has_name(used_, file.filename().string());
    if (is_named) add_script(file);
    return is_named;
  };
  while (std::erase_if(scripts, is_followed) > 0) continue;
}

bool NamedFiles::may_be_read(const fs::path& file) {
  read();
  return has_name(used_, file.filename().string()) ||
         (file.has_extension() && has_name(used_, '*' + file.extension().string()));
}

bool NamedFiles::is_listed(const fs::path& file) {
  read();
  return has_name(used_, file.filename().string()) || has_name(packed_, file.filename().string());
}

bool NamedFiles::may_lead_to(const fs::path& file) {
  read();
  const auto first = std::ranges::find_if(file, [](const fs::path& name) { return name != ".."; });
  if (std::next(first) == file.end()) return project::is_build_file(file) || has_name(used_, first->string());
  return used_.find("../" + first->string()) != std::string::npos ||
         used_.find(first->string() + '/') != std::string::npos;
}

}  // namespace faultline::hunt
