#include "build_systems/options/dependencies.hpp"

#include <algorithm>

#include "build_systems/options/triage.hpp"
#include "build_systems/ownership.hpp"
#include "logic/product_search.hpp"
#include "model/option_names.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

class DependencySearch {
 public:
  DependencySearch(const OptionSearch& search, const Configure& configure, Draft& draft)
      : search_(search), configure_(configure), draft_(draft), products_(encode(draft.whole_model())) {
    for (const Draft::Entry& entry : draft.entries) {
      for (const FeatureId feature : entry.features) {
        if (draft.varies(feature) && !draft.mappings.contains({feature, true})) untried_.emplace_back(feature, true);
      }
    }
  }

  void run() {
    constexpr std::size_t most_attempts = 60;
    while (!untried_.empty() && attempts_.size() < most_attempts && !is_hopeless_) {
      const Configuration product = nearest(untried_);
      Interaction fresh;
      std::ranges::copy_if(untried_, std::back_inserter(fresh), [&](Literal each) { return product.has(each); });
      if (fresh.empty()) return;
      const Attempt& all = attempt(fresh);
      if (!all.step.passed()) {
        blame(fresh, all.step);
        continue;
      }
      for (const Literal literal : fresh) {
        std::erase(untried_, literal);
        if (is_overridden(literal, all) && is_overridden(literal, attempt({literal})))
          pin_off(literal, "the configure step turns it off here, perhaps for want of a library");
      }
    }
  }

 private:
  [[nodiscard]] std::string name_of(FeatureId feature) const {
    return draft_.real_names.contains(feature) ? draft_.real_names.at(feature) : draft_.model[feature].name;
  }

  [[nodiscard]] bool is_overridden(Literal literal, const Attempt& result) const {
    return std::ranges::count(result.overridden, name_of(literal.feature())) > 0;
  }

  /// With the pins, as many of the literals as fit, and as little else as the rules allow. Of the values of an option
  /// that must have one, that is its default.
  Configuration nearest(const Interaction& literals) {
    Interaction wishes;
    for (const auto& [literal, reason] : draft_.pins) wishes.push_back(literal);
    wishes.insert(wishes.end(), literals.begin(), literals.end());
    for (const auto& [feature, is_on] : draft_.defaults) {
      if (is_on && !valued_option(draft_.model[feature]).empty()) wishes.emplace_back(feature, true);
    }
    const Configuration nothing(draft_.model.size());
    std::ranges::copy(nothing.literals(), std::back_inserter(wishes));
    return products_.find({}, wishes, nothing).value_or(nothing);
  }

  const Attempt& attempt(const Interaction& literals) {
    const Configuration product = nearest(literals);
    if (const auto known = attempts_.find(product); known != attempts_.end()) return known->second;
    std::vector<project::PlainSetting> settings;
    Strings selected;
    for (const Literal literal : product.literals()) {
      const Feature& feature = draft_.model[literal.feature()];
      if (feature.abstract || std::ranges::count(draft_.ignored, option_of(feature.name), &Remark::subject) > 0)
        continue;
      settings.push_back({name_of(literal.feature()), literal.selected()});
      if (std::ranges::count(literals, literal) > 0) selected.push_back(feature.name);
    }
    search_.progress(selected.empty() ? "Trying with all options off" : "Trying " + some_of(selected));
    return attempts_[product] = configure_(settings);
  }

  void pin_off(Literal literal, const std::string& reason) {
    if (std::ranges::count(draft_.test_needs, literal) > 0) draft_.drop_tests("The tests cannot be built here");
    draft_.pin(!literal, reason);
  }

  /// The feature whose name has the longest word of the message.
  [[nodiscard]] std::optional<Literal> named_in(const Interaction& literals, const std::string& message) const {
    static const Pattern general("enable|disable|with|without|use|build|support|not|lib");
    std::optional<Literal> best;
    std::size_t longest = 2;
    for (const Literal literal : literals) {
      for (const std::string& word : words_of(draft_.model[literal.feature()].name)) {
        if (word.size() <= longest || general.matches_all_of(word) || message.find(word) == std::string::npos) continue;
        longest = word.size();
        best = literal;
      }
    }
    return best;
  }

  /// The last of the shortest start of the literals that fails.
  Literal by_halves(const Interaction& literals) {
    std::size_t passing = 0;
    std::size_t failing = literals.size();
    while (failing - passing > 1) {
      const std::size_t middle = (passing + failing) / 2;
      (attempt({literals.begin(), literals.begin() + static_cast<std::ptrdiff_t>(middle)}).step.passed() ? passing
                                                                                                         : failing) =
          middle;
    }
    return literals[failing - 1];
  }

  /// A switch that the message names may stand in for what is missing, as one for a bundled library does.
  bool keep_substitute(const std::string& missing) {
    const std::optional<Literal> named = named_in(untried_, lower_case(missing));
    if (!named || !valued_option(draft_.model[named->feature()]).empty() || !attempt({*named}).step.passed())
      return false;
    std::erase(untried_, *named);
    draft_.pin(*named, "not installed: " + missing);
    return true;
  }

  /// Looks for another value of an option that does without what the option's default lacks.
  bool replace_default_value(const std::string& missing) {
    for (const Draft::Entry& entry : draft_.entries) {
      const auto is_default = [this](FeatureId value) { return draft_.defaults[value]; };
      const auto usual = entry.required ? std::ranges::find_if(entry.features, is_default) : entry.features.end();
      for (const FeatureId value : usual == entry.features.end() ? std::vector<FeatureId>() : entry.features) {
        if (!attempt({Literal(value, true)}).step.passed()) continue;
        std::erase(untried_, Literal(*usual, true));
        draft_.pin({*usual, false}, "not installed: " + missing);
        std::swap(draft_.defaults[*usual], draft_.defaults[value]);
        return true;
      }
    }
    return false;
  }

  /// A refusal that is not for want of something is a rule, and left to the hunt.
  void blame(const Interaction& literals, const toolchain::Step& failure) {
    const std::string needed_by_all = lacking_dependency(attempt({}).step);
    if (!needed_by_all.empty()) {
      is_hopeless_ = !keep_substitute(needed_by_all) && !replace_default_value(needed_by_all);
      return;
    }
    std::optional<Literal> culprit = named_in(literals, lower_case(toolchain::signature_of(failure)));
    if (!culprit || attempt({*culprit}).step.passed()) culprit = by_halves(literals);
    std::erase(untried_, *culprit);
    const std::string missing = lacking_dependency(attempt({*culprit}).step);
    if (!missing.empty()) pin_off(*culprit, "not installed: " + missing);
  }

  const OptionSearch& search_;
  const Configure& configure_;
  Draft& draft_;
  ProductSearch products_;
  Interaction untried_;
  std::map<Configuration, Attempt> attempts_;
  bool is_hopeless_ = false;
};

}  // namespace

std::string missing_library(const OptionSearch& search, const Outline& usual, const Outline& changed) {
  std::string command = "echo 'int main(void) { return 0; }' | ${CC:-cc} -x c - -o /dev/null $LDFLAGS";
  for (const std::string& flag : changed.flags) command += flag.starts_with("-L") ? ' ' + shell_word(flag) : "";
  for (const std::string& flag : added_flags(usual, changed)) {
    const auto is_made = [&](const std::filesystem::path& file) {
      return std::ranges::any_of(known_systems(), [&](const BuildSystem& system) {
        return system.makes_library != nullptr && system.makes_library(search.source / file, flag.substr(2));
      });
    };
    if (flag.starts_with("-l") && !search.run(process::shell_command(command + ' ' + shell_word(flag))).step.passed() &&
        std::ranges::none_of(project::files_in(search.source), is_made))
      return flag;
  }
  return {};
}

void pin_missing_dependencies(const OptionSearch& search, const Configure& configure, Draft& draft) {
  DependencySearch(search, configure, draft).run();
}

}  // namespace faultline::build_systems
