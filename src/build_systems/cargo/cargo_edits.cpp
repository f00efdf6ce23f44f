#include "build_systems/cargo/cargo_edits.hpp"

#include <fmt/format.h>

#include "model/option_names.hpp"
#include "project/project_files.hpp"
#include "project/settings_table.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

/// The member of the workspace, which is empty for the top package, and the feature's own name.
std::pair<std::string, std::string> member_and_feature(const std::string& name) {
  const std::size_t slash = name.find('/');
  return {slash == std::string::npos ? "" : name.substr(0, slash), name.substr(slash + 1)};
}

std::filesystem::path folder_of_member(const project::Project& project, const std::string& member) {
  for (const std::filesystem::path& file :
       member.empty() ? std::vector<std::filesystem::path>() : project::files_in(project.build.source)) {
    if (file.filename() == "Cargo.toml" &&
        project::parse_settings(read_text(project.build.source / file))["package"]["name"].value_or("") == member)
      return file.parent_path();
  }
  return {};
}

std::string cfg_of(std::string_view operation, const Strings& operands) {
  return operands.size() == 1 ? operands[0] : fmt::format("{}({})", operation, fmt::join(operands, ", "));
}

}  // namespace

std::vector<FileEdits> forbid_in_cargo(const project::Project& project, AnyOf branches, const std::string& message) {
  std::set<std::string> members;
  Strings terms;
  for (Interaction branch : branches) {
    std::ranges::stable_partition(branch, &Literal::selected);
    Strings factors;
    for (const Literal literal : branch) {
      const Feature& option = project.model[literal.feature()];
      if (!is_own_option(project, literal) || !valued_option(option).empty()) return {};
      const auto [member, feature] = member_and_feature(option.name);
      members.insert(member);
      const std::string test = fmt::format(R"(feature = "{}")", feature);
      factors.push_back(literal.selected() ? test : "not(" + test + ')');
    }
    terms.push_back(cfg_of("all", factors));
  }
  std::vector<FileEdits> ways;
  for (const char* root : {"src/lib.rs", "src/main.rs"}) {
    const auto [file, text] = members.size() == 1
                                  ? read_build_file(project, folder_of_member(project, *members.begin()) / root)
                                  : std::pair<std::string, std::string>();
    // No item may come before the crate's own attributes and documentation.
    if (!text.empty())
      ways.push_back({{file, lines_with_ends(text).size(), 0,
                       fmt::format("\n#[cfg({})]\ncompile_error!(\"{}\");\n", cfg_of("any", terms), message)}});
  }
  return ways;
}

FileEdits imply_in_cargo(const project::Project& project, FeatureId feature, FeatureId needed) {
  static const Pattern table(R"((?m)^\[features\].*\n(?:(?:[^\[\n].*)?(?:\n|$))*)");
  static const Pattern list(R"x((?m)^([ \t]*"?([\w+.-]+)"?[ \t]*=[ \t]*\[)([ \t\r]*\n([ \t]+)|\s*\]|)(.*))x");
  const auto [member, name] = member_and_feature(project.model[feature].name);
  const auto [other_member, other_name] = member_and_feature(project.model[needed].name);
  const std::string entry = other_member == member ? other_name : project.model[needed].name;
  const auto [file, text] = read_build_file(project, folder_of_member(project, member) / "Cargo.toml");
  const std::optional<Pattern::Match> features = table.find(text);
  for (const Pattern::Match& match : features ? list.find_all(features->front()) : std::vector<Pattern::Match>()) {
    if (match[2] != name) continue;
    const std::size_t line = lines_through(text, match[1]);
    if (!match[4].empty()) return {{file, line, 0, fmt::format("{}\"{}\",\n", match[4], entry)}};
    const std::string_view rest = match[5].substr(0, match[5].find('\r'));
    return {{file, line - 1, lines_through(text, match[0]) - line + 1,
             fmt::format("{}\"{}\"{}{}\n", match[1], entry, match[3].empty() ? ", " : "]", rest)}};
  }
  return {};
}

}  // namespace faultline::build_systems
