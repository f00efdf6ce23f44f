// An option is a macro that the sources test and leave to the user: they do not define it, or only unless it is
// defined.
#include "build_systems/options/macro_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/folding.hpp"
#include "build_systems/options/triage.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {
namespace {

std::string prefix_of(const std::string& macro) { return macro.substr(0, 3); }

class MacroSurvey {
 public:
  MacroSurvey(const OptionSearch& search, const Trial& trial, Macros& macros, Draft& draft)
      : search_(search), trial_(trial), macros_(macros), draft_(draft) {}

  void run() {
    Strings candidates;
    for (const auto& [name, macro] : macros_.all) {
      const bool is_taken = macros_.system.macros.contains(name) ||
                            std::ranges::count(draft_.entries, name, &Draft::Entry::name) > 0 ||
                            std::ranges::count(draft_.left_out, name, &Remark::subject) > 0;
      // A definition without a condition is the project's constant, or an include guard.
      const bool is_constant = macro.is_fixed && macro.is_constant && !is_left_to_users(name, macro);
      if (macro.tested_at.empty() || name.starts_with('_') || is_taken || is_constant) continue;
      const std::string reason = reason_against(name, macro);
      reason.empty() ? candidates.push_back(name) : draft_.left_out.push_back({name, reason});
    }
    // A project that describes some of its macros has described those that are meant for its users.
    constexpr std::ptrdiff_t fewest_described = 3;
    const auto is_described = [this](const std::string& name) { return describes(name); };
    const bool describes_them = std::ranges::count_if(candidates, is_described) >= fewest_described;
    // If its documents do, the macros of code that it bundles have another prefix than those.
    std::multiset<std::string> prefixes;
    for (const std::string& name : candidates) {
      if (macros_.documented.contains(name)) prefixes.insert(prefix_of(name));
    }
    for (const std::string& name : candidates) {
      if (std::ssize(prefixes) >= fewest_described && !prefixes.contains(prefix_of(name)) &&
          !macros_.in_build_files.contains(name)) {
        draft_.left_out.push_back({name, "no document mentions it, or another macro with its prefix"});
      } else if (describes_them && !describes(name) &&
                 !(macros_.all.at(name).has_default && macros_.all.at(name).tested_by_value)) {
        draft_.left_out.push_back({name, "no document, comment or Makefile mentions it"});
      } else {
        add(name, macros_.all.at(name));
      }
    }
  }

 private:
  [[nodiscard]] bool describes(const std::string& name) const {
    return macros_.documented.contains(name) || macros_.scan.in_comments.contains(name) ||
           macros_.in_build_files.contains(name);
  }

  /// The sources may define an option themselves where a platform calls for it, but a document then offers it too.
  [[nodiscard]] bool is_left_to_users(const std::string& name, const Macro& macro) const {
    const auto is_for_some = [](const SourceDirective* each) {
      return each->word == "define" && (!each->conditions.empty() || project::is_c_or_cpp_unit(each->file));
    };
    return !macro.is_fixed ||
           ((macro.has_default || !macros_.scan.used_in_code.contains(name)) && macros_.documented.contains(name) &&
            std::ranges::all_of(macro.definitions, is_for_some));
  }

  [[nodiscard]] std::string reason_against(const std::string& name, const Macro& macro) const {
    static const Pattern system(R"(\w+_H_?|\w+_INCLUDED|[a-z0-9_]+|(\w+_)?(DLL|EXPORTS?|IMPORTS?)(_\w+)?)");
    if (is_for_documentation(name)) return "it is for making the documentation";
    // HAVE_X is the answer of a check, unless the project's own header has options of that form.
    const auto is_had = [](const Draft::Entry& entry) { return entry.name.starts_with("HAVE_"); };
    const bool is_answer =
        name.starts_with("HAVE_") && (draft_.build.headers.empty() || std::ranges::none_of(draft_.entries, is_had));
    if (is_answer || system.matches_all_of(name) || names_other_platform(name)) return "it describes the system";
    if (!is_left_to_users(name, macro))
      return "the sources define it at " + macro.definitions[0]->file + ':' +
             std::to_string(macro.definitions[0]->line);
    const auto changes_it = [&](const Draft::Change& change) {
      const auto [one, other] = std::pair(change.outline.macros.find(name), draft_.usual.macros.find(name));
      const bool has_it = one != change.outline.macros.end();
      return has_it != (other != draft_.usual.macros.end()) || (has_it && one->second != other->second);
    };
    if (std::ranges::any_of(draft_.changes, changes_it)) return "a variable of the Makefile decides on it";
    if (trial_.partly_given.contains(name) && !macro.tested_by_value) return "the Makefile gives it to some units only";
    const bool has_values = macro.has_default ? !macro.telling_values.empty()
                                              : macro.tested_by_value || !macros_.scan.used_in_code.contains(name);
    return has_values ? "" : fmt::format("no condition tells its values; to vary it, add features \"{}=VALUE\"", name);
  }

  void add_switch(const std::string& name, Macro& macro, bool is_given) {
    const FeatureId feature = draft_.add_switch(name, macro.tested_at);
    Advice advice = advice_for(name, search_.project_name, false);
    if (advice.topic == Advice::Topic::documents || advice.topic == Advice::Topic::network) advice = {};
    if (is_given && advice.kind != Advice::Kind::vary) advice.kind = Advice::Kind::ignore;
    follow(advice, feature, draft_);
    macro.follow(feature, std::nullopt);
    draft_.defaults[feature] = is_given;
    if (is_given) draft_.mappings.insert({{{feature, true}, {}}, {{feature, false}, {.flags = {"-U" + name}}}});
  }

  void add(const std::string& name, Macro& macro) {
    const auto given = trial_.outline.macros.find(name);
    const bool is_given = given != trial_.outline.macros.end();
    MacroValue usual = is_given ? whole_number(given->second) : macros_.default_of(name);
    if (trial_.partly_given.contains(name)) usual.reset();
    std::set<std::int64_t> values = macro.telling_values;
    const bool is_binary = std::ranges::all_of(values, [](std::int64_t value) { return value == 0 || value == 1; });
    if (!macro.has_default && is_binary && (!is_given || usual == 1)) return add_switch(name, macro, is_given);
    if (usual && (*usual == 0 || *usual == 1)) values.insert({0, 1});
    if (usual) values.erase(*usual);
    if (values.empty()) return draft_.left_out.push_back({name, "no condition tells another value than its default"});

    const std::string help = macro.tested_at + (usual ? fmt::format("; default {}", *usual) : "");
    const std::vector<FeatureId> features =
        draft_.entries[draft_.add_values(name, texts_of(values), help, false)].features;
    macro.follow(features, values);
    // With a default that is not known, the rule is left to the hunt.
    if (usual || (!macro.has_default && !is_given))
      macro.states.emplace_back(folded::negation(folded::any_of(features)), usual);
    for (const FeatureId feature : features) {
      draft_.defaults[feature] = false;
      if (is_given) draft_.mappings[{feature, true}].flags = {"-U" + name, "-D" + draft_.model[feature].name};
    }
  }

  const OptionSearch& search_;
  const Trial& trial_;
  Macros& macros_;
  Draft& draft_;
};

/// The macros that the option becomes have its value, and the last word of its name unless that value is telling.
std::vector<const Macro*> macros_of(const Draft::Number& number, const Trial& trial, const Macros& macros) {
  const Strings words = words_of(number.name);
  std::vector<const Macro*> equal;
  std::vector<const Macro*> named;
  for (const auto& [name, value] : trial.outline.macros) {
    const auto macro = macros.all.find(name);
    if (macro == macros.all.end() || whole_number(value) != number.usual) continue;
    equal.push_back(&macro->second);
    if (!words.empty() && std::ranges::count(words_of(name), words.back()) > 0) named.push_back(&macro->second);
  }
  return named.empty() && equal.size() == 1 && number.usual > 1 ? equal : named;
}

}  // namespace

Strings texts_of(const std::set<std::int64_t>& values) {
  Strings texts;
  for (const std::int64_t value : values) texts.push_back(std::to_string(value));
  return texts;
}

void find_macro_options(const OptionSearch& search, const Trial& trial, Macros& macros, Draft& draft) {
  MacroSurvey(search, trial, macros, draft).run();
}

void add_numbers(const Trial& trial, const Macros& macros, Draft& draft) {
  for (const Draft::Number& number : std::exchange(draft.numbers, {})) {
    std::set<std::int64_t> values = number.bounds;
    for (const Macro* macro : macros_of(number, trial, macros)) {
      values.insert(macro->telling_values.begin(), macro->telling_values.end());
      if (number.zero_undefines && macro->tested_by_presence) values.insert(0);
    }
    std::erase_if(values, [&](std::int64_t value) {
      const bool is_outside =
          number.bounds.size() > 1 && (value < *number.bounds.begin() || value > *number.bounds.rbegin());
      return value == number.usual || is_outside;
    });
    if (values.empty()) {
      draft.left_out.push_back(
          {number.name,
           fmt::format("no range or guard tells its values (default {}); to vary it, add features \"{}=VALUE\"",
                       number.usual, number.name)});
    } else {
      draft.add_values(number.name, texts_of(values), fmt::format("{}; default {}", number.help, number.usual), false);
    }
  }
}

}  // namespace faultline::build_systems
