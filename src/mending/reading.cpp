#include "mending/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hunt/scan/scan_stage.hpp"
#include "mending/guard_text.hpp"
#include "support/pattern.hpp"

namespace faultline::mending {
namespace {

/// By macro and value: where a flag or a generated file of the unit defines it so.
std::map<std::string, std::map<std::string, Condition>> option_macros(scanning::SourceMap& sources, std::size_t unit) {
  static const Pattern definition(R"((?s)(?:-D\x1f?|\s*#\s*define\s+)(\w+)(?:[=\s]\s*(\S*))?\s*)");
  std::map<std::string, std::map<std::string, Condition>> macros;
  const auto add = [&](const scanning::Template& text) {
    for (const auto& [part, where] : text.parts) {
      if (const auto match = definition.match(part))
        macros[std::string((*match)[1])][std::string((*match)[2])] |= where;
    }
  };
  add(sources.rules.units[unit].flags);
  for (const scanning::Spelling file : sources.units[unit].files) {
    if (const scanning::GeneratedFile* generated = sources.rules.generated(sources.spellings.text(file)))
      add(generated->text);
  }
  return macros;
}

}  // namespace

Reading::Reading(const hunt::HuntSetup& setup, const Target& fault, std::unique_ptr<scanning::Workbench> bench,
                 const Configuration& first, const Configuration& faulty)
    : project(setup.project),
      target(fault),
      workbench_(std::move(bench)),
      cnf_(hunt::with_one_compiler(setup, first)),
      solver_(cnf_),
      host_{.explain_stop = [](const Configuration&, const Sample&) { return std::vector<Interaction>(); },
            .stop = setup.options.stop,
            .seed = setup.options.seed},
      surveyor_(project.model, cnf_, solver_, *workbench_, host_) {
  for (const Interaction& branch : target.branches) faulty_ |= Condition::of(branch);
  if (!surveyor_.begin(first)) return;
  const auto read = [this] { sources_.emplace(surveyor_.rules(), spellings_, *workbench_, solver_, host_.stop); };
  read();
  const bool has_changed = surveyor_.settle();
  if (surveyor_.reconsider({faulty}) || has_changed) read();
  doubts_.emplace(*sources_, solver_, scanning::Texts(), *workbench_, host_.stop);
}

scanning::Comparison Reading::with(const scanning::Texts& texts) {
  return {*sources_, texts, scanning::Comparison::Other::is_later, *workbench_, solver_, host_.stop};
}

bool Reading::is_possible(Condition where) {
  if (!solver_.is_possible(where)) return false;
  // The fault may itself be a missing header, which the accepted products lack.
  scanning::Demand all = solver_.is_possible(where & faulty_) ? scanning::Demand() : sources_->accepted;
  all.push_back(where);
  return solver_.find(all, Configuration(solver_.feature_count())).has_value();
}

bool Reading::belongs_to_others(Condition where) {
  return std::ranges::any_of(target.others, [&](const OtherFinding& other) {
    return other.tests.empty() && !is_possible(where - Condition::of(other.interaction));
  });
}

const std::string& Reading::name_of(scanning::Spelling file) {
  const auto [name, is_new] = names_.try_emplace(file);
  const std::string& path = spellings_.text(file);
  if (is_new && file != 0 && sources_->rules.generated(path) == nullptr) name->second = workbench_->name_of(path);
  if (name->second.starts_with('/')) name->second.clear();
  return name->second;
}

std::map<scanning::Spelling, std::size_t> Reading::own_files() {
  std::map<scanning::Spelling, std::size_t> files;
  for (const std::size_t unit : sources_->smallest_first) {
    for (const scanning::Spelling file : sources_->units[unit].files) {
      if (!name_of(file).empty()) files.try_emplace(file, unit);
    }
  }
  return files;
}

std::string Reading::macro_test(std::size_t unit, Literal literal) {
  static const Pattern number(R"(\d+)");
  const Condition present = sources_->present(unit);
  const auto is_same = [&](Condition where, Literal other) {
    return !solver_.is_possible(((where - Condition::of(other)) | (Condition::of(other) - where)) & present);
  };
  // Of several macros that go with the option, the one whose name is most like its own.
  std::vector<std::pair<bool, std::string>> tests;
  const auto add = [&](const std::string& macro, const std::string& test, Condition where) {
    const bool is_unlike = macro.find(project.model[literal.feature()].name) == std::string::npos;
    if (where.is_constant()) return;
    if (is_same(where, literal)) tests.emplace_back(is_unlike, test);
    if (is_same(where, !literal)) tests.emplace_back(is_unlike, negation_of(test));
  };
  for (const auto& [macro, values] : option_macros(*sources_, unit)) {
    Condition defined;
    for (const auto& [value, where] : values) defined |= where;
    add(macro, "defined(" + macro + ')', defined);
    for (const auto& [value, where] : values) {
      if (where != defined && number.matches_all_of(value) &&
          (value != "0" || !values.contains("1") || values.size() != 2))
        add(macro,
            value == "1" && values.size() == 2 && values.contains("0") ? macro : fmt::format("{} == {}", macro, value),
            where);
    }
  }
  return tests.empty() ? "" : std::ranges::min(tests, {}, [](const auto& each) {
                                return std::pair(each.first, each.second.size());
                              }).second;
}

}  // namespace faultline::mending
