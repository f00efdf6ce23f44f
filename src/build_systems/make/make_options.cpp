// The text names the variables, and `make -n` shows what each of their values changes.
#include <fmt/core.h>

#include <algorithm>

#include "build_systems/absence.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/make/make_variables.hpp"
#include "build_systems/options/dependencies.hpp"
#include "build_systems/options/draft.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "build_systems/ownership.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// The words for "on" and "off", if the variable is a switch.
std::optional<std::pair<std::string, std::string>> switch_words(const MakeVariable& variable) {
  static const std::vector<std::pair<std::string, std::string>> pairs{
      {"yes", "no"}, {"YES", "NO"},     {"Yes", "No"},     {"y", "n"},    {"Y", "N"},
      {"1", "0"},    {"true", "false"}, {"TRUE", "FALSE"}, {"on", "off"}, {"ON", "OFF"}};
  const auto is_among = [&](const std::string& word) { return variable.compared_with.contains(word); };
  if (variable.compared_with == std::set<std::string>{""}) return std::pair("1", "");
  for (const auto& words : pairs) {
    const std::size_t known = (is_among(words.first) ? 1 : 0) + (is_among(words.second) ? 1 : 0);
    const bool is_initial = variable.initial == words.first || variable.initial == words.second;
    if (known + (is_among("") ? 1 : 0) == variable.compared_with.size() && (known > 0 || is_initial))
      return is_among("") && !is_among(words.second) ? std::pair(words.first, std::string()) : words;
  }
  return std::nullopt;
}

class MakeSurvey {
 public:
  MakeSurvey(const OptionSearch& search, Draft& draft) : search_(search), draft_(draft) {}

  void run() {
    static const Pattern generated_from(R"(\.(am|in)$)");
    search_.progress("Asking make for the variables");
    project::copy_sources(search_.source, search_.scratch);
    static_cast<void>(search_.run({"make", "clean"}));
    MakeVariables variables;
    std::vector<std::filesystem::path> files = project::files_in(search_.source);
    std::erase_if(files, [](const std::filesystem::path& file) {
      return !is_makefile(file) || project::looks_like_test(file) || generated_from.occurs_in(file.string());
    });
    for (const std::filesystem::path& file : files)
      read_make_variables(file, read_bytes(search_.source / file), variables);
    draft_.usual = ask({}).outline;
    for (const auto& [name, variable] : variables) {
      if (!variable.tested_at.empty() && !variable.is_derived) consider(name, variable);
    }
    for (const std::filesystem::path& file : files) {
      if (!file.has_parent_path()) add_rules(file);
    }
  }

 private:
  struct Answer {
    toolchain::Step step;
    Outline outline;
  };

  [[nodiscard]] Answer ask(const std::string& assignment) const {
    Strings command{"make", "-n", "-k"};
    command.insert(command.end(), search_.arguments.begin(), search_.arguments.end());
    if (!assignment.empty()) command.push_back(assignment);
    process::Reply reply = search_.run(std::move(command));
    Outline outline = outline_of_commands(reply.text);
    search_.explain(reply);
    return {std::move(reply.step), std::move(outline)};
  }

  /// What the value needs and the machine lacks; else empty.
  [[nodiscard]] std::string lacking(const Answer& answer) const {
    static const Pattern package("Package (\\S+) was not found in the pkg-config");
    if (const std::string_view name = package.capture(answer.step.output); !name.empty()) return std::string(name);
    const std::string library = missing_library(search_, draft_.usual, answer.outline);
    return library.empty() ? lacking_dependency(answer.step) : library;
  }

  void note_change(Literal literal, const Answer& answer) {
    if (const std::string missing = lacking(answer); !missing.empty())
      return draft_.pin(!literal, "not installed: " + missing);
    if (answer.outline.rest.empty()) return;
    draft_.changes.push_back({literal, answer.outline});
    const auto adds_folder = [](const std::string& flag) {
      return flag.starts_with("-I") || flag.starts_with("-isystem");
    };
    if (std::ranges::any_of(added_flags(draft_.usual, answer.outline), adds_folder))
      draft_.finding_headers.insert(literal.feature());
  }

  void consider(const std::string& name, const MakeVariable& variable) {
    static const Pattern standard(
        R"((?i)cc|cxx|ar|ld|v|q|verbose|shell|make.*|(.*_)?(\w*flags|\w*dirs?|prefix|path|libs?|os|arch|platform|host|target|system|version))"
        R"(|(uname|cross|host|target)_.*|.*(uname|msystem).*|_.*)");
    const auto sets_it = [&](const std::string& word) { return word.starts_with(name + '='); };
    const auto words = switch_words(variable);
    const bool is_offered = words && !words->second.empty() && !variable.initial.empty();
    if (standard.matches_all_of(name) && (!is_offered || name.size() == 1 || lower_case(name) == "verbose")) return;
    if (std::ranges::any_of(search_.arguments, sets_it))
      return draft_.left_out.push_back({name, "the arguments set it"});
    if (names_other_platform(name) || std::ranges::any_of(variable.compared_with, names_other_platform))
      return draft_.left_out.push_back({name, "it is about the platform"});
    const std::string help = variable.comment.empty() ? variable.tested_at : variable.comment;
    if (words) return add_switch(name, help, words->first, words->second);
    if (const auto usual = whole_number(variable.initial); usual && variable.compared_with.empty()) {
      Strings values;
      for (const std::int64_t bound : stated_bounds(help, *usual)) values.push_back(std::to_string(bound));
      return add_values(name, help, {values.begin(), values.end()});
    }
    add_values(name, help, variable.compared_with);
  }

  void add_switch(const std::string& name, const std::string& help, const std::string& on, const std::string& off) {
    const Answer with = ask(name + '=' + on);
    const Answer without = ask(name + '=' + off);
    if (with.outline == without.outline)
      return draft_.left_out.push_back({name, "it changes nothing that make would do"});
    if (off.empty() && ask(name + "=other").outline != with.outline && on == "1")
      return draft_.left_out.push_back({name, "it takes any value; to vary it, give a feature a table with arguments"});
    const bool is_on = with.outline == draft_.usual;
    const FeatureId feature = draft_.add_switch(name, help);
    draft_.defaults[feature] = is_on;
    draft_.mappings[{feature, true}].arguments = {name + '=' + on};
    draft_.mappings[{feature, false}].arguments = {name + '=' + off};
    off_words_[name] = off;
    const Answer& other = is_on ? without : with;
    Advice advice =
        advice_after(advice_for(name, search_.project_name, search_.with_tests), draft_.usual, other.outline, is_on);
    if (advice.topic == Advice::Topic::tests) advice = {};
    follow(advice, feature, draft_);
    if (draft_.varies(feature)) note_change({feature, !is_on}, other);
    if (is_on && draft_.varies(feature) && !lacking_dependency(with.step).empty())
      draft_.pin({feature, false}, "not installed: " + lacking_dependency(with.step));
  }

  void add_values(const std::string& name, const std::string& help, const std::set<std::string>& candidates) {
    Strings values;
    std::vector<Answer> answers;
    for (const std::string& value : candidates) {
      Answer answer = ask(fmt::format("{}={}", name, value));
      if (value.empty() || answer.outline == draft_.usual) continue;
      values.push_back(value);
      answers.push_back(std::move(answer));
    }
    if (values.empty())
      return draft_.left_out.push_back({name, "no value that the Makefile names changes what make would do"});
    const std::vector<FeatureId> features = draft_.entries[draft_.add_values(name, values, help, false)].features;
    for (std::size_t at = 0; at < features.size(); ++at) {
      draft_.defaults[features[at]] = false;
      draft_.mappings[{features[at], true}].arguments = {name + '=' + values[at]};
      note_change({features[at], true}, answers[at]);
    }
  }

  [[nodiscard]] Truth comparison(const std::string& variable, const std::string& value) const {
    if (const auto chosen = draft_.find(variable + '=' + value)) return Truth::exactly(Formula::of({*chosen, true}));
    if (!off_words_.contains(variable)) return {};
    if (value.empty() && !off_words_.at(variable).empty()) return Truth::exactly(Formula::constant(false));
    return Truth::exactly(Formula::of({*draft_.find(variable), value != off_words_.at(variable)}));
  }

  void add_rules(const std::filesystem::path& file) {
    const auto compare = [this](const std::string& variable, const std::string& value) {
      return comparison(variable, value);
    };
    for (const auto& [reached, message] : make_errors(read_bytes(search_.source / file), compare)) {
      if (!tells_of_absence(message)) draft_.forbid(reached, file.string() + ": " + message);
    }
  }

  const OptionSearch& search_;
  Draft& draft_;
  process::Environment off_words_;  ///< by the names of the switches
};

}  // namespace

void find_make_variables(const OptionSearch& search, Draft& draft) {
  MakeSurvey(search, draft).run();
  if (test_target(read_bytes(makefile_in(search.source))).empty())
    draft.drop_tests("The Makefile has no target 'check' or 'test'");
}

}  // namespace faultline::build_systems
