#include "scanning/source_map.hpp"

#include <algorithm>

#include "model/distinct.hpp"
#include "scanning/unit_reader.hpp"
#include "support/stopped.hpp"

namespace faultline::scanning {
namespace {

/// Where some unit reaches one #error. The union for hundreds of units may be huge, so one that many reach is taken to
/// be reached whether or not they are compiled.
struct Stop {
  Condition where;
  std::size_t ways = 0;

  void add(Condition in_unit, Condition present) {
    constexpr std::size_t most_ways = 6;
    if (ways == 2 * most_ways) return;
    const Condition wider = where | (ways < most_ways ? in_unit & present : in_unit);
    ways += std::exchange(where, wider) == wider ? 0 : 1;
  }
};

}  // namespace

SourceMap::SourceMap(BuildRules& learned, Spellings& all_spellings, Workbench& workbench, ConditionSolver& solver,
                     const std::stop_token& stop)
    : rules(learned), spellings(all_spellings), units(learned.units.size()) {
  UnitReader reader(rules, spellings, workbench, solver);
  std::map<Site, Stop> stops;
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (stop.stop_requested()) throw Stopped();
    const UnitRule& unit = rules.units[at];
    try {
      units[at] = reader.read(at);
      units[at].declarations = std::vector<Mention>();
    } catch (Unreadable& failure) {
      unreadable.emplace(at, std::move(failure));
      continue;
    }
    smallest_first.push_back(at);
    for (const auto& [flag, where] : unit.flags.parts) {
      if (!flag.starts_with("-D")) where.add_features_to(units[at].features);
    }
    // What stops the first survey too is more likely misread than true.
    for (const Doubt& doubt : units[at].doubts) {
      if (doubt.kind <= Doubt::Kind::missing_header && !doubt.where.is_always())
        stops[doubt.site].add(doubt.where, unit.present);
    }
  }
  for (const auto& [site, stop_there] : stops) {
    const Condition where = stop_there.where;
    accepted.push_back(~where);
    if (!solver.is_possible(where) || !solver.find(accepted, Configuration(solver.feature_count())))
      accepted.pop_back();
  }
  std::vector<std::size_t> sizes(units.size());
  for (const std::size_t unit : smallest_first) {
    sizes[unit] = units[unit].plain_tokens;
    for (const Stretch& stretch : units[unit].stretches) sizes[unit] += stretch.tokens;
  }
  std::ranges::stable_sort(smallest_first, {}, [&](std::size_t unit) { return sizes[unit]; });
}

bool SourceMap::is_irregular(Spelling file) const {
  const GeneratedFile* generated = rules.generated(spellings.text(file));
  return generated != nullptr && generated->text.is_irregular();
}

bool SourceMap::can_have(Condition where, bool may_be_rejected, ConditionSolver& solver) const {
  auto& [known, witnesses] = answers_.at(may_be_rejected ? 1 : 0);
  const auto [answer, is_new] = known.try_emplace(where, true);
  const auto has_it = [&](const Configuration& product) { return where.holds_in(product); };
  if (!is_new || std::ranges::any_of(witnesses, has_it)) return answer->second;
  Demand all = may_be_rejected ? configured : accepted;
  all.push_back(where);
  const std::optional<Configuration> product =
      solver.is_possible(where) ? solver.find(all, Configuration(solver.feature_count())) : std::nullopt;
  if (product) witnesses.push_back(*product);
  return answer->second = product.has_value();
}

std::size_t SourceMap::size_of(const Configuration& product) const {
  std::size_t size = 0;
  for (const std::size_t unit : smallest_first) {
    if (!present(unit).holds_in(product)) continue;
    size += units[unit].plain_tokens;
    for (const Stretch& stretch : units[unit].stretches) size += stretch.where.holds_in(product) ? stretch.tokens : 0;
  }
  return size;
}

std::vector<Site> SourceMap::dead_branches(ConditionSolver& solver) const {
  std::set<Site> live;
  std::set<Site> decided_by_options;
  for (const std::size_t unit : smallest_first) {
    for (const Branch& branch : units[unit].branches) {
      if (live.contains(branch.site)) continue;
      if (solver.is_possible(branch.where & present(unit))) {
        live.insert(branch.site);
      } else if (branch.depends_on_options) {
        decided_by_options.insert(branch.site);
      }
    }
  }
  std::vector<Site> dead;
  std::ranges::set_difference(decided_by_options, live, std::back_inserter(dead));
  return dead;
}

}  // namespace faultline::scanning
