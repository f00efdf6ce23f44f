#include "mending/draft.hpp"

#include <algorithm>

#include "mending/guard_text.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"

namespace faultline::mending {
namespace {

using scanning::Doubt;

bool mentions(std::string_view code, std::string_view name) {
  return code.find(name) != std::string_view::npos && std::ranges::count(source::identifiers_in(code), name) > 0;
}

/// The words that the tools' errors put in quotes.
std::set<std::string, std::less<>> quoted_names(const std::string& errors) {
  static const Pattern error(R"((?:error|undefined reference|undefined symbol).*)");
  static const Pattern quoted(R"((?:['`]|\xE2\x80\x98|symbol: )(?:\w+ |\w+::)*(\w+))");
  std::set<std::string, std::less<>> names;
  for (const Pattern::Match& line : error.find_all(errors)) {
    for (const Pattern::Match& name : quoted.find_all(line[0])) names.emplace(name[1]);
  }
  return names;
}

}  // namespace

Draft::Draft(Reading& of, scanning::Texts texts)
    : reading(of), texts_(std::move(texts)), comparison_(of.with(texts_)) {}

const SourceFile& Draft::file(const std::string& name) {
  if (!files_.contains(name)) files_.try_emplace(name, name, text_of(reading.project, texts_, name));
  return files_.at(name);
}

std::optional<Spot> Draft::spot_at(std::size_t unit, scanning::Site site) {
  const std::string& name = reading.name_of(site.file);
  if (name.empty() || file(name).lines().empty()) return std::nullopt;
  return Spot{unit, site.file, &file(name), file(name).place_of(site.line)};
}

Condition Draft::condition_of(const Spot& spot, const Arm& arm) const {
  Condition where;
  for (const scanning::Branch& branch : sources().units[spot.unit].branches) {
    if (branch.site.file == spot.path && spot.file->place_of(branch.site.line) == arm.at) where |= branch.where;
  }
  return where;
}

Condition Draft::condition_of(const Spot& spot) const {
  const std::vector<Arm> arms = spot.file->arms_around(spot.place);
  return sources().present(spot.unit) & (arms.empty() ? Condition::always() : condition_of(spot, arms.back()));
}

std::vector<Arm> Draft::optional_arms(const Spot& spot) const {
  std::vector<Arm> arms;
  Condition outer = Condition::always();
  for (const Arm& arm : spot.file->arms_around(spot.place)) {
    const Condition inner = condition_of(spot, arm);
    if (std::exchange(outer, inner) != inner) arms.push_back(arm);
  }
  return arms;
}

Strings Draft::tests_around(const Spot& spot) const {
  Strings tests;
  for (const Arm& arm : optional_arms(spot)) std::ranges::move(spot.file->tests_of(arm), std::back_inserter(tests));
  return without_tests(tests, {});
}

bool Draft::is_new(std::size_t unit, const Doubt& doubt) const {
  if (!comparison_.units.contains(unit)) return false;
  Condition where = doubt.where & sources().present(unit);
  for (const Doubt& old : reading.sources().units[unit].doubts) {
    if (old.kind == doubt.kind && old.name == doubt.name) where -= old.where;
  }
  return reading.is_possible(where);
}

/// The reading has no word of a definition that no product compiles.
std::vector<Spot> Draft::hidden_providers(const std::string& name) {
  std::vector<Spot> spots;
  for (const auto& [path, unit] : reading.own_files()) {
    if (text_of(reading.project, texts_, reading.name_of(path)).find(name) == std::string::npos) continue;
    const SourceFile& source = file(reading.name_of(path));
    for (const Item& item : source.items()) {
      const Spot spot{unit, path, &source, item.code};
      if (mentions(source.head_of(item), name) && condition_of(spot).is_never()) spots.push_back(spot);
    }
  }
  return spots;
}

/// A doubt about a member goes by its name alone, whichever struct is meant, so it counts only if an error bears it
/// out.
std::optional<Lack> Draft::lack_of(std::size_t unit, const Doubt& doubt, bool is_named) {
  const std::optional<Spot> use = spot_at(unit, doubt.site);
  if (!use) return std::nullopt;
  Lack lack{sources().spellings.text(doubt.name), doubt.where & sources().present(unit), *use, {}, doubt.declared};
  std::optional<Spot> provider = spot_at(unit, doubt.declaration);
  if (!provider) {
    lack.providers = hidden_providers(lack.name);
    return lack;
  }
  const std::vector<source::LogicalLine>& lines = provider->file->lines();
  if (!mentions(lines[provider->place].text, lack.name)) {
    if (!is_named) return std::nullopt;
    const std::size_t end = provider->file->item_at(provider->place).value_or(Item()).end;
    while (provider->place + 1 < end && !mentions(lines[provider->place].text, lack.name)) ++provider->place;
  }
  lack.providers = {*provider};
  return lack;
}

std::optional<Lack> Draft::lack_of(const scanning::LinkDoubt& doubt) {
  const std::optional<Spot> use = spot_at(doubt.user.unit, doubt.user.site);
  if (!use) return std::nullopt;
  Lack lack{sources().spellings.text(doubt.name), doubt.where, *use, {}, {}, true};
  for (const scanning::Party& definer : doubt.definers) {
    if (const std::optional<Spot> spot = spot_at(definer.unit, definer.site)) lack.providers.push_back(*spot);
    lack.provided |= definer.where & sources().present(definer.unit);
  }
  if (lack.providers.empty()) lack.providers = hidden_providers(lack.name);
  return lack;
}

std::vector<Lack> Draft::lacks(bool all) {
  std::set<std::string, std::less<>> names = quoted_names(reading.target.errors);
  std::vector<Lack> found;
  for (const scanning::LinkDoubt& doubt : scanning::find_link_doubts(sources(), reading.solver())) {
    const std::string& name = sources().spellings.text(doubt.name);
    const bool is_ours = reading.is_possible(doubt.where & reading.faulty()) &&
                         (names.contains(name) || (!doubt.definers.empty() && is_only_ours(doubt.where)));
    // What the project defines nowhere comes from a library.
    const bool is_new_here = !doubt.definers.empty() && reading.is_possible(reading.doubts().new_part(doubt));
    if (doubt.is_duplicate || (!is_ours && !is_new_here)) continue;
    if (std::optional<Lack> lack = lack_of(doubt)) found.push_back(std::move(*lack));
  }
  for (const scanning::LinkDoubt& doubt : reading.doubts().link_doubts()) {
    if (is_only_ours(doubt.where) && !doubt.definers.empty()) names.insert(sources().spellings.text(doubt.name));
  }
  add_undeclared(names, all, found);
  return found;
}

bool Draft::is_only_ours(Condition where) {
  return !reading.is_possible(where - reading.faulty()) && !reading.belongs_to_others(where);
}

void Draft::add_undeclared(const std::set<std::string, std::less<>>& names, bool all, std::vector<Lack>& found) {
  for (const std::size_t unit : sources().smallest_first) {
    for (const Doubt& doubt : sources().units[unit].doubts) {
      if (doubt.kind != Doubt::Kind::undeclared) continue;
      const Condition where = doubt.where & sources().present(unit);
      const FileLine place{reading.name_of(doubt.site.file), doubt.site.line};
      const bool is_named =
          names.contains(sources().spellings.text(doubt.name)) ||
          (!reading.target.places.empty() && reading.target.places.front() == place && !texts_.contains(place.file));
      const bool is_ours = (is_named || (all && is_only_ours(where))) && reading.is_possible(where & reading.faulty());
      if (!is_ours && !is_new(unit, doubt)) continue;
      if (std::optional<Lack> lack = lack_of(unit, doubt, is_named)) found.push_back(std::move(*lack));
    }
  }
}

std::vector<Spot> Draft::orphans() {
  std::vector<Spot> spots;
  for (const auto& [unit, change] : comparison_.units) {
    for (const Doubt& doubt : sources().units[unit].doubts) {
      const std::optional<Spot> spot =
          doubt.kind == Doubt::Kind::unused && is_new(unit, doubt) ? spot_at(unit, doubt.site) : std::nullopt;
      const std::optional<Item> item = spot ? spot->file->item_at(spot->place) : std::nullopt;
      const auto is_it = [&](const scanning::Definition& each) { return each.site == doubt.site; };
      if (item && std::ranges::any_of(sources().units[unit].definitions, is_it)) spots.push_back(*spot);
    }
  }
  return spots;
}

bool Draft::keeps_working_code() {
  return std::ranges::all_of(comparison_.units, [&](const auto& entry) {
    return std::ranges::none_of(entry.second.removed, [&](const scanning::CodePart& part) {
      return reading.is_possible((part.where & sources().present(entry.first)) - reading.faulty());
    });
  });
}

}  // namespace faultline::mending
