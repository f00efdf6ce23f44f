#include "hunt/since/impact.hpp"

#include <algorithm>

#include "hunt/since/named_files.hpp"
#include "hunt/since/touched_options.hpp"
#include "model/distinct.hpp"
#include "project/project_files.hpp"
#include "source/preprocessor/logical_lines.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"

namespace faultline::hunt {
namespace {

namespace fs = std::filesystem;

Strings code_of(std::string_view text) {
  Strings code;
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    if (!line.directive.empty() || !line.text.empty()) code.push_back(line.directive + ' ' + line.text);
  }
  return code;
}

/// The guards know only tokens. Yet compilers also heed pragmas and a few comments, raw strings hold what looks like
/// one, and some builds take their options from comments such as "//config:".
bool changes_more_than_tokens(const std::string& before, const std::string& now) {
  static const Pattern unseen(
      R"(^\s*#\s*(pragma\s+[^o\s]|pragma\s+o[^n]|warning|line)|^//\w+:|(?i:(//|/\*).*fall.*thr))");
  const auto has_one = [](const std::string& text, std::size_t first, std::size_t count) {
    const std::vector<std::string_view> lines = lines_with_ends(text);
    return std::ranges::any_of(std::span(lines).subspan(first, count),
                               [](std::string_view line) { return unseen.occurs_in(line); });
  };
  return std::ranges::any_of(diff_lines(before, now), [&](const Hunk& hunk) {
    return has_one(before, hunk.old_first, hunk.old_count) || has_one(now, hunk.new_first, hunk.new_count);
  });
}

bool changes_code(const std::string& before, const std::string& now) {
  return now.find("R\"") != std::string::npos || code_of(before) != code_of(now);
}

class Sorter {
 public:
  Sorter(const project::Project& project, const fs::path& state, const project::Revision& revision)
      : project_(project), names_(project, state) {
    for (const auto& [file, before] : revision.files) {
      if (!before && project::is_c_or_cpp_source(file)) new_sources_.insert(file.filename());
    }
  }

  void add(const fs::path& file, const std::optional<project::FileVersion>& before) {
    const fs::path path = (project_.folder / file).lexically_normal();
    const std::optional<project::FileVersion> now = project::version_of(path);
    const auto is_link = [](const auto& version) {
      return version && version->kind == project::FileVersion::Kind::link;
    };
    const std::string name = file.string();
    if (project::is_document(file)) {
      if (names_.may_be_read(file) || (!now && names_.is_listed(file)))
        doubt(name + " may be read by the build or a test");
    } else if (!project::lies_in(path, project_.folder) && !project::lies_in(path, project_.build.source)) {
      if (names_.may_lead_to(file)) doubt(name + " lies outside the project, and may be read by it");
    } else if (!now) {
      doubt(name + " was deleted");
    } else if (is_link(before) || is_link(now)) {
      doubt(name + " is a link");
    } else if (project::is_c_or_cpp_source(file)) {
      add_source(name, before ? std::optional(before->content) : std::nullopt, now->content);
    } else if (project::is_build_file(file) && before) {
      add_build_file(name, before->content, now->content);
    } else {
      doubt(name + " is no C or C++ source, so its effect is not known");
    }
  }

  Impact impact() && {
    sort_distinct(impact_.options);
    return std::move(impact_);
  }

 private:
  void doubt(std::string reason) { impact_.doubts.push_back(std::move(reason)); }

  void add_source(const std::string& name, std::optional<std::string> before, const std::string& now) {
    if (before && changes_more_than_tokens(*before, now))
      doubt(name + " has a changed pragma, or a comment that tools read");
    if (!before || changes_code(*before, now)) impact_.sources[name] = std::move(before);
  }

  void add_build_file(const std::string& name, const std::string& before, const std::string& now) {
    const std::optional<std::vector<FeatureId>> options = touched_options(project_.model, before, now, new_sources_);
    if (!options) return doubt(name + " has changed under no option");
    if (!options->empty()) impact_.build_files.push_back(name);
    impact_.options.insert(impact_.options.end(), options->begin(), options->end());
  }

  const project::Project& project_;
  NamedFiles names_;
  std::set<std::string> new_sources_;
  Impact impact_;
};

}  // namespace

Impact impact_of(const project::Project& project, const fs::path& state, const project::Revision& revision) {
  Sorter sorter(project, state, revision);
  for (const auto& [file, before] : revision.files) sorter.add(file, before);
  return std::move(sorter).impact();
}

}  // namespace faultline::hunt
