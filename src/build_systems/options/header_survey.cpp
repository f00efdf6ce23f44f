#include "build_systems/options/header_survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/folding.hpp"
#include "build_systems/options/macro_options.hpp"
#include "build_systems/options/triage.hpp"
#include "project/config_header.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

struct OfferedLine : project::HeaderLine {
  std::string file;
};

/// A folder with a licence of its own holds another project.
bool is_bundled(const std::filesystem::path& source, const std::filesystem::path& file) {
  for (std::filesystem::path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (std::filesystem::exists(source / folder / "LICENSE") || std::filesystem::exists(source / folder / "COPYING"))
      return true;
  }
  return false;
}

bool has_name_of_configuration(const std::filesystem::path& file) {
  static const Pattern name(
      "(?i)conf(ig(uration)?)?($|[^a-z])|cfg|opt(ion)?s?($|[^a-z])|settings|features|custom|tune");
  return name.occurs_in(file.stem().string());
}

class HeaderSurvey {
 public:
  HeaderSurvey(const OptionSearch& search, Macros& macros, Draft& draft)
      : search_(search), macros_(macros), draft_(draft) {}

  void run(const std::set<std::string>& files_read) {
    std::set<std::string> headers;
    for (const auto& [name, file] : macros_.scan.files) {
      if ((!files_read.empty() && !files_read.contains(file)) || is_bundled(search_.source, file)) continue;
      // A header that has a template beside it is left over from a build.
      const std::filesystem::path path = search_.source / file;
      const auto is_template = [&](const char* ending) { return std::filesystem::exists(path.string() + ending); };
      if (path.extension().string().starts_with(".h") && !is_template(".in") && !is_template(".cmake"))
        headers.insert(file);
    }
    for (const std::string& header : headers) read(header);
    for (const std::string& name : order_) add(lines_.at(name));
    for (const std::string& header : headers) {
      const auto has_option = [&](const std::string& name) { return taken_.contains(name); };
      if (std::ranges::any_of(names_in_[header], has_option)) draft_.build.headers.push_back(header);
    }
  }

 private:
  [[nodiscard]] bool is_looked_at(const project::HeaderLine& line) const {
    const auto macro = macros_.all.find(line.name);
    if (macro == macros_.all.end()) return false;
    const bool is_binary = line.value == "0" || line.value == "1";
    return macro->second.tested_by_presence || macro->second.tested_by_value || macro->second.is_checked ||
           (!line.is_active && !macro->second.tested_at.empty()) ||
           (is_binary && line.is_default && macros_.scan.used_in_code.contains(line.name));
  }

  /// An `#undef` of such a macro only tidies up.
  [[nodiscard]] bool is_defined(const std::string& name) const {
    const auto macro = macros_.all.find(name);
    return macro != macros_.all.end() &&
           std::ranges::count(macro->second.definitions, "define", &SourceDirective::word) > 0;
  }

  /// In a header of another name, only lines that are commented out are offers, and only if documents speak of them.
  void read(const std::string& header) {
    constexpr std::ptrdiff_t fewest_commented = 3;
    const std::string text = read_bytes(search_.source / header);
    std::vector<project::HeaderLine> lines = project::header_lines(text);
    const bool is_named = has_name_of_configuration(header);
    std::erase_if(lines, [&](const project::HeaderLine& line) {
      return line.name.starts_with('_') || (line.is_undef && (!is_named || is_defined(line.name))) ||
             (line.is_active && (!is_named || line.is_conditional));
    });
    const auto is_option = [&](const project::HeaderLine& line) {
      return is_looked_at(line) && (is_named || macros_.documented.contains(line.name));
    };
    if (std::ranges::count_if(lines, is_option) < (is_named ? 1 : fewest_commented)) return;
    for (const project::HeaderLine& line : lines) {
      names_in_[header].push_back(line.name);
      const auto [known, is_new] = lines_.try_emplace(line.name, OfferedLine{line, header});
      if (is_new) order_.push_back(line.name);
      if (std::pair(line.is_active, !line.is_default) > std::pair(known->second.is_active, !known->second.is_default))
        known->second = {line, header};
    }
  }

  [[nodiscard]] std::string reason_against(const OfferedLine& line) const {
    static const Pattern version(R"((\w+_)?VERSION(_\w+)?)");
    if (!is_looked_at(line)) return "no condition tests it";
    if (draft_.find(line.name) || !macros_.all.at(line.name).states.empty() || draft_.usual.macros.contains(line.name))
      return "the build system sets it";
    if (names_other_platform(line.name)) return "it is for another platform";
    if (is_for_documentation(line.name)) return "it is for making the documentation";
    if (!line.value.empty() && (!whole_number(line.value) || version.matches_all_of(line.name)))
      return fmt::format("it takes any value; to vary it, add features \"{}=VALUE\"", line.name);
    return {};
  }

  [[nodiscard]] Advice advice_for_line(const OfferedLine& line) const {
    static const Pattern own_code(
        R"((?i)\byour (own|alternat\w+) |\b(must|needs? to|ha(ve|s) to) (be )?(provide|supply|supplie|implement)|user.(provided|supplied))");
    if (!line.is_on() && (std::ranges::count(words_of(line.name), "alt") > 0 || own_code.occurs_in(line.comment)))
      return {Advice::Kind::turn_off, "its users have to supply code for it"};
    const Advice advice = advice_for(line.name, search_.project_name, true);
    return advice.topic == Advice::Topic::tools && !line.is_on() ? advice : Advice();
  }

  void add_switch(const OfferedLine& line, Macro& macro, const std::string& help) {
    const FeatureId feature = draft_.add_switch(line.name, help);
    follow(advice_for_line(line), feature, draft_);
    draft_.defaults[feature] = line.is_on();
    const bool has_number = line.is_active && !line.value.empty();
    const bool must_be_undefined =
        has_number && line.value == "1" && macro.tested_by_presence && !macro.tested_by_value;
    if (must_be_undefined) draft_.build.undefine.push_back(line.name);
    macro.follow(feature, has_number && !must_be_undefined ? MacroValue(0) : std::nullopt);
  }

  void add(const OfferedLine& line) {
    if (const std::string reason = reason_against(line); !reason.empty())
      return draft_.left_out.push_back({line.name, reason});
    Macro& macro = macros_.all.at(line.name);
    const std::string help =
        fmt::format("{}:{}{}{}", line.file, line.number, line.comment.empty() ? "" : ": ", line.comment);
    const std::int64_t stated = whole_number(line.value).value_or(1);
    std::set<std::int64_t> values = line.value.empty() ? std::set<std::int64_t>() : macro.telling_values;
    if (!line.value.empty()) values.merge(stated_bounds(line.comment, stated));
    const auto is_binary = [](std::int64_t value) { return value == 0 || value == 1; };
    if (is_binary(stated) && (line.is_active || stated == 1) && std::ranges::all_of(values, is_binary)) {
      taken_.insert(line.name);
      return add_switch(line, macro, help);
    }
    const MacroValue usual = line.is_active ? stated : macros_.default_of(line.name);
    if (!line.is_active && !macro.has_default) values.insert(stated);
    if (usual) values.erase(*usual);
    if (values.empty()) {
      return draft_.left_out.push_back(
          {line.name,
           fmt::format("no range or guard tells its values; to vary it, add features \"{}=VALUE\"", line.name)});
    }
    taken_.insert(line.name);
    const std::vector<FeatureId> features =
        draft_.entries[draft_.add_values(line.name, texts_of(values), help, false)].features;
    macro.follow(features, values);
    if (usual || !macro.has_default) macro.states.emplace_back(folded::negation(folded::any_of(features)), usual);
    for (const FeatureId feature : features) draft_.defaults[feature] = false;
  }

  const OptionSearch& search_;
  Macros& macros_;
  Draft& draft_;
  std::map<std::string, OfferedLine> lines_;  ///< for each macro, the line that decides on it
  Strings order_;
  std::map<std::string, Strings> names_in_;
  std::set<std::string> taken_;
};

}  // namespace

std::set<std::string> headers_read_by_make(const std::filesystem::path& source) {
  static const Pattern prerequisite(R"((?m)^[\w./$()-]+\.h\s*:\s*(?:\$\(\w+\)/)?([\w./-]+\.h)\b)");
  std::set<std::string> headers;
  for (const char* name : {"Makefile", "Makefile.in", "Makefile.am"}) {
    const std::string text = trace::content_of(source / name).value_or("");
    for (const Pattern::Match& match : prerequisite.find_all(text)) {
      if (has_name_of_configuration(match[1])) headers.insert(std::filesystem::path(match[1]).lexically_normal());
    }
  }
  return headers;
}

void find_header_options(const OptionSearch& search, const Trial& trial, Macros& macros, Draft& draft) {
  HeaderSurvey(search, macros, draft).run(trial.files_read);
}

}  // namespace faultline::build_systems
