// CMake is asked, never read: once with the defaults, then once for each other value of each option. That shows the
// options that exist only beside another, and those whose dependency is not installed.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "build_systems/cmake/cmake.hpp"
#include "build_systems/cmake/cmake_condition.hpp"
#include "build_systems/cmake/cmake_probe.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "build_systems/ownership.hpp"
#include "project/source_copy.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/temporary_folder.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// Why the variable is not varied; empty if it is.
std::string reason_to_leave_out(const CMakeOption& option) {
  static const Pattern foreign("(?i)(^|/)(third_?party|3rd_?party|vendor|external|extern|deps)/");
  if (option.name.starts_with('_')) return "its name marks it as private";
  if (option.name.starts_with("CMAKE_")) return "it is one of CMake's own";
  if (foreign.occurs_in(option.file)) return "it belongs to a bundled project";
  if (option.type == "BOOL" || option.values.size() > 1) return {};
  if (option.type != "STRING") return "it is a path";
  return fmt::format("it takes any value (default '{}'); to vary it, add features \"{}=VALUE\"", option.initial,
                     option.name);
}

/// What CMake said about its first failure.
std::string reason_of(const toolchain::Step& step) {
  const std::vector<const toolchain::Diagnostic*> failures = toolchain::failures_of(step);
  if (failures.empty()) return toolchain::ending_of(step);
  return failures.front()->excerpt.empty()
             ? failures.front()->signature
             : toolchain::normalised(failures.front()->excerpt.substr(0, failures.front()->excerpt.find("\n\n\n")));
}

class CMakeSurvey {
 public:
  CMakeSurvey(const OptionSearch& search, Draft& draft) : search_(search), draft_(draft) {}

  void run() {
    search_.progress("Asking CMake for the options");
    find_baseline();
    // Trying an option may add more.
    for (std::size_t at = 0; at < options_.size() && baseline_.step.passed(); ++at) try_other_values(options_[at]);
    for (const Known& option : options_) constrain(option);
  }

 private:
  struct Known : CMakeOption {
    std::size_t entry = 0;
    process::Environment context;  ///< what it takes to see it, besides the baseline
    std::vector<Formula> shown_by;
    std::vector<Formula> hidden_by;
    bool varied = true;
  };

  CMakeProbe probe(process::Environment given) {
    given.insert(base_.begin(), base_.end());
    return probe_cmake(search_, given, seen_);
  }

  static std::string lacking(const CMakeProbe& result) { return lacking_dependency(result.step); }

  Known* find(const std::string& name) {
    const auto found = std::ranges::find(options_, name, &Known::name);
    return found == options_.end() ? nullptr : &*found;
  }

  [[nodiscard]] Literal literal(const Known& option, const std::string& value) const {
    if (option.type == "BOOL") return {*draft_.find(option.name), cmake_truth(value)};
    return {*draft_.find(option.name + '=' + value), true};
  }

  void admit(Known option) {
    seen_.push_back(option.name);
    const auto sets_it = [&](const std::string& word) {
      return word.starts_with("-D" + option.name + '=') || word.starts_with("-D" + option.name + ':');
    };
    if (option.values.empty() && option.type == "STRING") {
      const Strings listed = listed_values(option.help);
      if (std::ranges::count(listed, option.initial) > 0) {
        option.values = listed;
        draft_.guesses.push_back(fmt::format("The values of {} are from its help text", option.name));
      }
    }
    const std::string reason =
        std::ranges::any_of(search_.arguments, sets_it) ? "the arguments set it" : reason_to_leave_out(option);
    if (!reason.empty()) return draft_.left_out.push_back({option.name, reason});
    option.entry = draft_.entries.size();
    if (option.type != "BOOL") {
      draft_.add_values(option.name, option.values, option.help, option.context.empty());
    } else {
      const Advice advice = advice_for(option.name, search_.project_name, search_.with_tests);
      follow(advice, draft_.add_switch(option.name, option.help), draft_);
      option.varied = advice.kind == Advice::Kind::vary;
      if (advice.kind == Advice::Kind::turn_on || advice.kind == Advice::Kind::turn_off)
        base_[option.name] = advice.kind == Advice::Kind::turn_on ? "ON" : "OFF";
    }
    options_.push_back(std::move(option));
  }

  void admit_new(const CMakeProbe& result, const process::Environment& context) {
    for (const CMakeOption& option : result.declared) {
      if (std::ranges::count(seen_, option.name) == 0) admit({option, 0, context});
    }
  }

  void find_baseline() {
    for (bool changed = true; changed;) {
      const process::Environment before = base_;
      baseline_ = probe({});
      admit_new(baseline_, {});
      changed = base_ != before || (!baseline_.step.passed() && cure());
    }
    if (baseline_.step.passed()) return;
    const std::string why = reason_of(baseline_.step);
    if (options_.empty() || !lacking(baseline_).empty())
      throw InputError("CMake cannot configure the project: " + why,
                       "install what it needs, or give it what it lacks with --argument");
    draft_.guesses.push_back("Options may be missing, since CMake fails with the defaults: " + why);
  }

  /// Looks for one switch whose other value gets CMake past its error. Those that the error names go first.
  bool cure() {
    const std::string missing = lacking(baseline_);
    const Strings said = words_of(missing.empty() ? reason_of(baseline_.step) : missing);
    const auto is_named = [&](const Known* option) {
      return std::ranges::find_first_of(said, words_of(option->name)) != said.end();
    };
    std::vector<Known*> switches;
    for (Known& option : options_) {
      if (option.type == "BOOL" && !cured_.contains(option.name)) switches.push_back(&option);
    }
    std::ranges::stable_partition(switches, is_named);
    for (Known* option : switches) {
      const bool was_on = cmake_truth(base_.contains(option->name) ? base_[option->name] : option->initial);
      const std::string value = was_on ? "OFF" : "ON";
      const CMakeProbe result = probe({{option->name, value}});
      if (!result.step.passed() && (!was_on || lacking(result).empty() || lacking(result) == missing)) continue;
      base_[option->name] = value;
      cured_.insert(option->name);
      if (missing.empty()) return true;
      const Literal needed = literal(*option, value);
      if (std::erase_if(draft_.pins, [&](const auto& pin) { return pin.first == !needed; }) > 0)
        draft_.has_tests = false;
      std::erase_if(draft_.ignored, [&](const Remark& remark) { return remark.subject == option->name; });
      draft_.pin(needed, "not installed: " + missing);
      option->varied = false;
      return true;
    }
    return false;
  }

  /// Some projects turn an option off, with a mere notice, if they cannot find its package.
  static std::string quietly_lacking(const Known& option, const CMakeProbe& result) {
    const auto real = result.variables.find(option.name);
    if (option.condition || real == result.variables.end() || cmake_truth(real->second)) return {};
    for (const std::string& word : words_of(option.name)) {
      if (lower_case(result.step.output).find("could not find " + word + ' ') != std::string::npos) return word;
    }
    return {};
  }

  void try_other_values(Known& option) {
    if (!option.varied) return;
    const std::string usual = baseline_.variables.contains(option.name) && option.context.empty()
                                  ? baseline_.variables[option.name]
                                  : option.initial;
    for (const std::string& value :
         option.type == "BOOL" ? Strings{cmake_truth(usual) ? "OFF" : "ON"} : option.values) {
      if (value == usual) continue;
      search_.progress(fmt::format("Trying {}={}", option.name, value));
      process::Environment context = option.context;
      context[option.name] = value;
      const CMakeProbe result = probe(context);
      const std::string missing =
          result.step.passed() && value == "ON" ? quietly_lacking(option, result) : lacking(result);
      if (!missing.empty()) {
        draft_.pin(!literal(option, value), "not installed: " + missing);
      } else if (result.step.passed()) {
        admit_new(result, context);
        compare(option, result, Formula::of(literal(option, value)));
      }
    }
  }

  /// Notes which options came and went with the change, and which variables.
  void compare(const Known& changed, const CMakeProbe& result, const Formula& change) {
    const auto declares = [](const CMakeProbe& one, const Known& option) {
      return std::ranges::count(one.declared, option.name, &CMakeOption::name) > 0;
    };
    for (Known& option : options_) {
      // Macros that respect a value given from outside do not declare that option.
      if (&option == &changed || base_.contains(option.name) || changed.context.contains(option.name)) continue;
      if (!option.context.empty() && declares(result, option) &&
          (changed.context.empty() || option.context.contains(changed.name)))
        option.shown_by.push_back(change);
      if (changed.context.empty() && declares(baseline_, option) && !declares(result, option))
        option.hidden_by.push_back(change);
    }
    process::Environment differences;
    std::ranges::set_symmetric_difference(baseline_.variables, result.variables,
                                          std::inserter(differences, differences.end()));
    for (const auto& [name, value] : differences) unsteady_.insert(name);
  }

  std::optional<Formula> atom(const std::string& name, const std::optional<std::string>& value) {
    const Known* option = find(name);
    if (option != nullptr && (option->type == "BOOL") == !value) {
      const auto feature = draft_.find(value ? name + '=' + *value : name);
      return feature ? Formula::of({*feature, true}) : Formula::constant(false);
    }
    if (option != nullptr || unsteady_.contains(name) || !baseline_.step.passed()) return std::nullopt;
    const auto real = baseline_.variables.find(name);
    if (real != baseline_.variables.end())
      return Formula::constant(value ? real->second == *value : cmake_truth(real->second));
    static const Pattern truth("(?i)ON|YES|TRUE|Y|[1-9][0-9]*");
    return Formula::constant(value ? name == *value : truth.matches_all_of(name));
  }

  void constrain(const Known& option) {
    Draft::Entry& entry = draft_.entries[option.entry];
    const Formula selected = folded::any_of(entry.features);
    const Formula exists =
        folded::all({option.shown_by.empty() ? Formula::constant(true) : folded::any(option.shown_by),
                     folded::negation(folded::any(option.hidden_by))});
    entry.required &= option.hidden_by.empty();
    draft_.constrain(folded::implies(selected, exists), option.file + " declares it only then");
    if (!option.condition) return;
    const auto offered =
        cmake_condition(*option.condition, [this](const auto& name, const auto& value) { return atom(name, value); });
    if (!offered) {
      draft_.guesses.push_back(
          fmt::format("The hunt has to learn when {} applies: {}", option.name, *option.condition));
    } else {
      draft_.constrain(option.otherwise ? folded::implies(folded::all({exists, folded::negation(*offered)}), selected)
                                        : folded::implies(selected, *offered),
                       "cmake_dependent_option in " + option.file);
    }
  }

  const OptionSearch& search_;
  Draft& draft_;

  std::deque<Known> options_;
  Strings seen_;
  process::Environment base_;
  CMakeProbe baseline_;
  std::set<std::string> cured_;
  std::set<std::string> unsteady_;
};

}  // namespace

void find_cmake_options(const OptionSearch& search, Draft& draft) {
  // A project may write among its sources while it is configured.
  const TemporaryFolder copies;
  OptionSearch in_copy = search;
  in_copy.source =
      project::copy_project({.folder = search.source, .build = {.source = search.source}}, copies.path(), {}).folder;
  CMakeSurvey(in_copy, draft).run();
  if (!draft.has_tests || std::filesystem::exists(search.scratch / "CTestTestfile.cmake")) return;
  draft.has_tests = false;
  draft.guesses.emplace_back("The project registers no tests with CTest, so only builds are judged");
}

}  // namespace faultline::build_systems
