#include "build_systems/options/directives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "project/project_files.hpp"
#include "source/preprocessor/logical_lines.hpp"
#include "source/words.hpp"
#include "spectra/language.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// In order, without their conditions.
std::vector<SourceDirective> read_directives(const std::string& file, const std::string& text, DirectiveScan& scan) {
  static const Pattern macro_name("[A-Z][A-Za-z0-9]*_\\w+|[A-Z][A-Z0-9]{2,}");
  std::vector<SourceDirective> directives;
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    if (!line.directive.empty()) directives.push_back({file, line.number, line.directive, line.text});
    if (line.directive.empty() && line.text.empty()) {
      for (const Pattern::Match& word : macro_name.find_all(line.written)) scan.in_comments.emplace(word[0]);
    }
    if (!line.directive.empty() && line.directive != "define") continue;
    const std::size_t defined = line.directive.empty() ? 0 : source::leading_identifier(line.text).size();
    for (const std::string_view name : source::identifiers_in(std::string_view(line.text).substr(defined)))
      scan.used_in_code.emplace(name);
  }
  return directives;
}

/// `#ifndef X` and then `#define X`, with no value or with a header's usual name.
bool is_include_guard(const SourceDirective& test, const SourceDirective& next) {
  if (test.word != "if" || next.word != "define") return false;
  const std::string name = source::leading_identifier(next.text);
  const bool names_header =
      (name + '_').find("_H_") != std::string::npos || name.find("_INCLUDED") != std::string::npos;
  return (test.text == "!defined " + name || test.text == "!defined(" + name + ')') &&
         (name == next.text || names_header);
}

void add_with_conditions(std::vector<SourceDirective> all, std::vector<SourceDirective>& to) {
  for (std::size_t at = 1; at < all.size(); ++at) {
    if (is_include_guard(all[at - 1], all[at])) all[at - 1].text = "1";
  }
  std::vector<Strings> open;  // for each #if, its conditions so far
  for (SourceDirective& directive : all) {
    const bool continues = !open.empty() && (directive.word == "elif" || directive.word == "else");
    if (continues) open.back().back() = "!(" + open.back().back() + ")";
    for (const Strings& conditions : open)
      directive.conditions.insert(directive.conditions.end(), conditions.begin(), conditions.end());
    std::erase(directive.conditions, "1");
    if (continues && directive.word == "elif") open.back().push_back(directive.text);
    if (directive.word == "if") open.push_back({directive.text});
    if (directive.word == "endif" && !open.empty()) open.pop_back();
    if (directive.word == "elif") directive.word = "if";
    if (directive.word != "else" && directive.word != "endif") to.push_back(std::move(directive));
  }
}

}  // namespace

std::string SourceDirective::system_header() const {
  return word == "include" && text.starts_with('<') && text.ends_with('>') ? text.substr(1, text.size() - 2) : "";
}

DirectiveScan scan_directives(const std::filesystem::path& folder, const std::set<std::string>& names) {
  static const Pattern included(R"(([^"</]+)[">]$)");
  DirectiveScan scan;
  std::deque<std::filesystem::path> due;
  std::multimap<std::string, std::filesystem::path> others;
  for (const std::filesystem::path& file : project::files_in(folder)) {
    scan.file_names.insert(file.filename().string());
    const std::optional<Language> language = language_of(file.string());
    if (!language || language == Language::java || project::looks_like_test(file)) continue;
    if (names.empty() || names.contains(file)) {
      due.push_back(file);
    } else {
      others.emplace(file.filename(), file);
    }
  }
  // Where the build has read a header of some name, the others of that name are other platforms'.
  for (const std::filesystem::path& file : due) others.erase(file.filename());
  for (; !due.empty(); due.pop_front()) {
    std::vector<SourceDirective> directives =
        read_directives(due.front().string(), read_bytes(folder / due.front()), scan);
    for (const SourceDirective& directive : directives) {
      const std::string name(directive.word == "include" ? included.capture(directive.text) : "");
      if (others.count(name) == 1) due.push_back(others.extract(name).mapped());
    }
    add_with_conditions(std::move(directives), scan.directives);
    scan.files.emplace(due.front().filename(), due.front());
  }
  return scan;
}

SystemHeaders probe_headers(const OptionSearch& search, const DirectiveScan& scan) {
  std::set<std::string> unique;
  bool has_cpp = false;
  for (const SourceDirective& directive : scan.directives) {
    const std::string header = directive.system_header();
    if (header.empty() || scan.file_names.contains(std::filesystem::path(header).filename())) continue;
    unique.insert(header);
    has_cpp |= header.find('.') == std::string::npos;
  }
  const Strings headers(unique.begin(), unique.end());
  const std::string mark = "faultline_lacks_";
  std::string program;
  for (std::size_t at = 0; at < headers.size(); ++at) {
    program += fmt::format("#if !__has_include(<{0}>)\n#define {1}{2}\n#else\n#include <{0}>\n#endif\n", headers[at],
                           mark, at);
  }
  write_file(search.scratch / "faultline-headers.c", program);
  // A header may object to being included like this, and the macros are printed all the same.
  const process::Reply answer = search.run(process::shell_command(
      std::string(has_cpp ? "${CXX:-c++} -x c++" : "${CC:-cc}") + " $CPPFLAGS -w -E -dM faultline-headers.c"));
  SystemHeaders system;
  for (const std::string_view line : split_lines(answer.text)) {
    const std::string_view definition = line.substr(std::min(line.size(), std::string_view("#define ").size()));
    const std::string name = source::leading_identifier(definition);
    if (name.starts_with(mark)) system.missing.insert(headers.at(std::stoul(name.substr(mark.size()))));
    system.macros[name] = trim(definition.substr(name.size()));
  }
  return system;
}

}  // namespace faultline::build_systems
