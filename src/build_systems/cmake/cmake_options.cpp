// CMake is run once with the defaults, then once for each other value of each option. That shows the
// options that exist only beside another, and those whose dependency is not installed.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "build_systems/autoconf/configure_rules.hpp"
#include "build_systems/cmake/cmake.hpp"
#include "build_systems/cmake/cmake_findings.hpp"
#include "build_systems/cmake/generator.hpp"
#include "build_systems/options/axes.hpp"
#include "build_systems/options/dependencies.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/triage.hpp"
#include "build_systems/ownership.hpp"
#include "project/project_files.hpp"
#include "support/error.hpp"
#include "support/pattern.hpp"
#include "support/temporary_folder.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// Why the variable is not varied; empty if it is.
std::string reason_to_leave_out(const CMakeOption& option) {
  static const Pattern foreign("(?i)(^|/)(third_?party|3rd_?party|vendor|external|extern|deps)/");
  if (option.name.starts_with('_')) return "its name marks it as private";
  static const Pattern chores("CMAKE_(EXPORT_COMPILE_COMMANDS|VERBOSE_MAKEFILE|CONFIGURATION_TYPES|COLOR_.*)");
  if (chores.matches_all_of(option.name)) return "it is one of CMake's own, and changes no program";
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

class CMakeSurvey : public CMakeFindings {
 public:
  using CMakeFindings::CMakeFindings;

  void run() {
    search_.progress("Asking CMake for the options");
    find_baseline();
    if (baseline_.step.passed()) prober_.keep_cache();
    draft_.usual = baseline_.outline;
    if (chooses_ninja(search_.arguments)) draft_.fallback_arguments = makefiles_generator();
    if (!std::filesystem::exists(search_.scratch / "CTestTestfile.cmake"))
      draft_.drop_tests("The project registers no tests with CTest");
    // Trying an option may add more.
    for (std::size_t at = 0; at < options_.size() && baseline_.step.passed(); ++at) try_other_values(options_[at]);
    if (!baseline_.outline.units.empty()) add_cmakes_axes();
    add_constraints();
  }

 private:
  static std::string lacking(const CMakeProbe& result) { return lacking_dependency(result.step); }

  [[nodiscard]] bool is_given(const std::string& name) const {
    return std::ranges::any_of(search_.arguments, [&](const std::string& word) {
      return word.starts_with("-D" + name + '=') || word.starts_with("-D" + name + ':');
    });
  }

  /// Without a command that fetches, a name that speaks of downloads is that of a feature of the program.
  [[nodiscard]] bool may_download() const {
    static const Pattern fetches(
        R"((?i)FetchContent|ExternalProject|\(\s*DOWNLOAD|CPMAdd|execute_process[^)]*\b(git|wget|curl)\b)");
    return std::ranges::any_of(project::files_in(search_.source), [&](const std::filesystem::path& file) {
      return (file.filename() == "CMakeLists.txt" || file.extension() == ".cmake") &&
             fetches.occurs_in(read_bytes(search_.source / file));
    });
  }

  void admit(Known option) {
    if (option.name == "CMAKE_BUILD_TYPE") return;
    seen_.push_back(option.name);
    if (option.values.empty() && option.type == "STRING") {
      static const Pattern colon(": ");
      Strings listed = listed_values(option.help);
      if (listed.empty()) listed = listed_values(colon.replace(option.help, " one of "));
      if (std::ranges::count(listed, option.initial) > 0) {
        option.values = listed;
        draft_.guesses.push_back(fmt::format("The values of {} are from its help text", option.name));
      }
    }
    const std::string reason = is_given(option.name) ? "the arguments set it" : reason_to_leave_out(option);
    if (const auto usual = whole_number(option.initial); usual && reason.starts_with("it takes any value"))
      return draft_.numbers.push_back({option.name, option.help, *usual, stated_bounds(option.help, *usual), true});
    if (!reason.empty()) return draft_.left_out.push_back({option.name, reason});
    option.entry = draft_.entries.size();
    if (option.type != "BOOL") {
      draft_.add_values(option.name, option.values, option.help, option.context.empty());
    } else {
      Advice& advice = option.advice = advice_for(option.name, search_.project_name, search_.with_tests);
      if (advice.topic == Advice::Topic::network && !may_download()) advice = {};
      follow(advice, draft_.add_switch(option.name, option.help), draft_);
      option.varied = advice.kind != Advice::Kind::ignore && advice.topic != Advice::Topic::tools &&
                      (search_.with_tests || advice.topic != Advice::Topic::tests);
      if (advice.kind != Advice::Kind::vary && advice.kind != Advice::Kind::ignore)
        base_[option.name] =
            advice.kind == Advice::Kind::turn_on || advice.kind == Advice::Kind::needed_on ? "ON" : "OFF";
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
      if (std::ranges::count(draft_.test_needs, !needed) > 0) draft_.drop_tests("The tests need " + missing);
      retract(needed.feature(), draft_);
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
    const std::string usual = baseline_.variables.contains(option.name) && option.context.empty()
                                  ? baseline_.variables[option.name]
                                  : option.initial;
    for (const FeatureId feature :
         option.context.empty() ? draft_.entries[option.entry].features : std::vector<FeatureId>())
      draft_.defaults[feature] =
          option.type == "BOOL" ? cmake_truth(usual) : draft_.find(option.name + '=' + usual) == feature;
    if (!option.varied) return;
    for (const std::string& value :
         option.type == "BOOL" ? Strings{cmake_truth(usual) ? "OFF" : "ON"} : option.values) {
      if (value == usual) continue;
      search_.progress(fmt::format("Trying {}={}", option.name, value));
      process::Environment context = option.context;
      context[option.name] = value;
      const CMakeProbe result = probe(context);
      std::string missing = result.step.passed() && value == "ON" ? quietly_lacking(option, result) : lacking(result);
      if (missing.empty()) missing = missing_library(search_, baseline_.outline, result.outline);
      option.has_effect |= !result.step.passed() || result.outline != baseline_.outline;
      if (!missing.empty() && draft_.varies(literal(option, value).feature())) {
        draft_.pin(!literal(option, value), "not installed: " + missing);
      } else if (result.step.passed() && missing.empty() && judge(option, value, result)) {
        admit_new(result, context);
        compare(option, result, Formula::of(literal(option, value)));
      }
    }
  }

  /// Decides by what the value has changed. Returns whether the option is varied.
  bool judge(Known& option, const std::string& value, const CMakeProbe& result) {
    const Literal changed = literal(option, value);
    if (option.type == "BOOL" && option.context.empty()) {
      const Advice advice = advice_after(option.advice, baseline_.outline, result.outline, !changed.selected());
      if (advice.kind != option.advice.kind) {
        retract(changed.feature(), draft_);
        follow(advice, changed.feature(), draft_);
      }
      const auto real = result.variables.find(option.name);
      option.is_overridden = real != result.variables.end() && cmake_truth(real->second) != changed.selected();
    }
    if (!draft_.varies(changed.feature()) && option.type == "BOOL") return false;
    draft_.finding_headers.insert(changed.feature());
    if (!option.context.empty()) return true;
    draft_.changes.push_back({changed, result.outline});
    for (const std::string& file : baseline_.files) {
      if (!result.files.contains(file)) needed_for_file_[file].push_back(Formula::of(!changed));
    }
    for (const std::string& file : result.files) {
      if (!baseline_.files.contains(file)) needed_for_file_.try_emplace(file, 1, Formula::of(changed));
    }
    return true;
  }

  /// Debug and release, and shared and static, unless the project decides on them itself.
  void add_cmakes_axes() {
    const std::string shared = "BUILD_SHARED_LIBS";
    if (std::ranges::count(seen_, shared) == 0 && !is_given(shared)) {
      const bool is_on = cmake_truth(baseline_.variables[shared]);
      seen_.push_back(shared);
      search_.progress("Trying " + shared);
      const CMakeProbe result = probe({{shared, is_on ? "OFF" : "ON"}});
      if (result.step.passed() && result.outline != baseline_.outline &&
          cmake_truth(result.variables.at(shared)) != is_on) {
        draft_.defaults[draft_.add_switch(shared, "Shared libraries in place of static ones")] = is_on;
        draft_.entries.back().heading = axes_heading;
      }
      unsteady_.insert(shared);
    }
    const std::string type = "CMAKE_BUILD_TYPE";
    if (is_given(type)) return draft_.left_out.push_back({type, "the arguments set it"});
    const std::string usual = baseline_.variables[type];
    const std::string other = usual == "Release" ? "Debug" : "Release";
    search_.progress(fmt::format("Trying {}={}", type, other));
    const CMakeProbe result = probe({{type, other}});
    if (!result.step.passed() || result.variables.at(type) != other)
      return draft_.left_out.push_back({type, "the project sets it"});
    draft_
        .entries[draft_.add_values(type, {"Debug", "Release"}, "The build type",
                                   usual == "Debug" || usual == "Release")]
        .heading = axes_heading;
    unsteady_.insert(type);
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

  std::set<std::string> cured_;
};

}  // namespace

void find_cmake_options(const OptionSearch& search, Draft& draft) {
  const TemporaryFolder copies;
  const OptionSearch in_copy = search.in_copy(copies.path());
  CMakeSurvey(in_copy, draft).run();
  add_configure_rules(search.source, draft);
}

}  // namespace faultline::build_systems
