#include "mending/option_patches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "mending/draft.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

/// In words that every language takes between its quotes, and that do not speak of something absent from the machine.
std::string refusal_for(const FeatureModel& model, std::span<const Interaction> branches) {
  static const Pattern unsafe(R"([^\w ,=./+-])");
  Strings cases;
  for (const Interaction& branch : branches) {
    Strings on;
    Strings off;
    for (const Literal literal : branch) (literal.selected() ? on : off).push_back(model[literal.feature()].name);
    const std::string without = off.empty() ? "" : "without " + some_of(off, " or ", off.size());
    cases.push_back(fmt::format("{}{}{}", on.empty() ? "" : "with " + some_of(on, " and ", on.size()),
                                on.empty() || off.empty() ? "" : " and ", without));
  }
  return unsafe.replace("A build " + some_of(cases, ", or ", cases.size()) + " is not supported", "_");
}

std::size_t count_errors(const SourceFile& file) {
  return std::ranges::count(file.lines(), "error", &source::LogicalLine::directive);
}

/// Where the macros of the options are known: after the includes at the top, or at the end of a header of checks.
std::size_t place_of_check(const SourceFile& file) {
  if (!project::is_c_or_cpp_unit(file.name)) return file.end_of_body();
  const auto code =
      std::ranges::find_if(file.items(), [&](const Item& item) { return file.lines()[item.code].directive.empty(); });
  std::size_t place = code == file.items().end() ? file.lines().size() : code->first;
  if (const std::vector<Arm> arms = file.arms_around(place); !arms.empty()) place = arms.front().opening;
  return place;
}

/// The header with the most checks, the file of the fault, and the smallest unit that every product has.
std::vector<Spot> places_for_check(Draft& draft) {
  Reading& reading = draft.reading;
  std::vector<Spot> headers;
  std::vector<Spot> spots;
  for (const auto& [path, unit] : reading.own_files()) {
    const SourceFile& file = draft.file(reading.name_of(path));
    const Spot spot{unit, path, &file, place_of_check(file)};
    const bool is_unit = project::is_c_or_cpp_unit(file.name);
    if (!is_unit && (count_errors(file) > 2 || (count_errors(file) > 0 && file.items().size() < 3)))
      headers.push_back(spot);
    if (is_unit && !reading.target.places.empty() && reading.target.places.front().file == file.name)
      spots.insert(spots.begin(), spot);
    if (is_unit && spots.size() < 3 && draft.sources().present(unit).is_always() &&
        !project::looks_like_test(file.name))
      spots.push_back(spot);
  }
  if (!headers.empty())
    spots.insert(spots.begin(),
                 std::ranges::max(headers, {}, [](const Spot& each) { return count_errors(*each.file); }));
  return spots;
}

/// By the guards, some unit reaches the new #error in every faulty product, and none does elsewhere.
bool refuses_just_the_fault(Reading& reading, const Candidate& candidate) {
  const scanning::Comparison comparison = reading.with(candidate.texts);
  Condition unrefused = reading.faulty();
  for (const auto& [unit, change] : comparison.units) {
    for (const scanning::Doubt& doubt : comparison.other.units[unit].doubts) {
      if (doubt.kind != scanning::Doubt::Kind::rejection) continue;
      const Condition where = doubt.where & comparison.other.present(unit);
      if (reading.is_possible(where - reading.faulty())) return false;
      unrefused -= where;
    }
  }
  return !reading.solver().is_possible(unrefused);
}

bool offer_checks(Reading& reading, const std::string& message, const Offer& offer) {
  Draft draft(reading, {});
  return std::ranges::any_of(places_for_check(draft), [&](const Spot& spot) {
    const auto test = [&](Literal literal) { return reading.macro_test(spot.unit, literal); };
    const std::string condition = build_systems::condition_text(reading.target.branches, test, " && ", " || ");
    if (condition.empty()) return false;
    const std::string check = fmt::format("#if {}\n#error \"{}\"\n#endif\n", condition, message);
    const Candidate candidate = candidate_of(
        reading.project, hunt::Patch::Kind::rule, "forbids these options in " + spot.file->name,
        {spot.file->insert(spot.place, spot.place == spot.file->lines().size() ? '\n' + check : check + '\n')});
    return refuses_just_the_fault(reading, candidate) && offer(candidate);
  });
}

}  // namespace

bool offer_implications(const project::Project& project, const Target& target, const Offer& offer) {
  const build_systems::BuildSystem* system = build_systems::system_of(project);
  if (system == nullptr || system->imply == nullptr || !target.fails_to_build) return false;
  for (const Literal off : target.branches.front()) {
    build_systems::FileEdits edits;
    for (const Interaction& branch : target.branches) {
      const auto on = std::ranges::find_if(branch, &Literal::selected);
      if (!off.selected() && on != branch.end() && std::ranges::count(branch, off) > 0)
        std::ranges::move(system->imply(project, on->feature(), off.feature()), std::back_inserter(edits));
    }
    if (edits.size() < target.branches.size()) continue;
    Candidate candidate =
        candidate_of(project, hunt::Patch::Kind::source,
                     fmt::format("turns on {} where it is needed", project.model[off.feature()].name), edits);
    candidate.implied = {!off};
    if (offer(candidate)) return true;
  }
  return false;
}

bool offer_rules(const project::Project& project, const Target& target, Reading* reading, const Offer& offer) {
  const std::string message = refusal_for(project.model, target.branches);
  const build_systems::BuildSystem* system = build_systems::system_of(project);
  if (system != nullptr && system->forbid != nullptr) {
    for (const build_systems::FileEdits& way : system->forbid(project, target.branches, message)) {
      if (offer(candidate_of(project, hunt::Patch::Kind::rule, "forbids these options in " + way.front().file, way)))
        return true;
    }
  }
  return reading != nullptr && offer_checks(*reading, message, offer);
}

}  // namespace faultline::mending
