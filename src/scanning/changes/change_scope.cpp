#include "scanning/changes/change_scope.hpp"

#include <algorithm>

#include "model/distinct.hpp"

namespace faultline::scanning {

ChangeScope::ChangeScope(const SourceMap& sources, ConditionSolver& solver, const Texts& earlier, Workbench& workbench,
                         const std::stop_token& stop)
    : sources_(sources),
      solver_(solver),
      comparison_(sources, earlier, Comparison::Other::is_earlier, workbench, solver, stop),
      link_doubts_(find_link_doubts(sources, solver)) {
  for (const LinkDoubt& doubt : comparison_.units.empty() ? link_doubts_ : find_link_doubts(comparison_.other, solver))
    old_link_doubts_[{doubt.name, doubt.is_duplicate}] |= doubt.where;
  std::set<Condition> known;
  const auto add = [&](Condition where) {
    if (!where.is_constant() && known.insert(where).second) old_doubts_.push_back(where);
  };
  for (const std::size_t unit : sources.smallest_first) {
    for (const Doubt& doubt : sources.units[unit].doubts) {
      if (!doubt.is_warning()) add(doubt.where & old_part(unit, doubt.kind, doubt.name) & sources.present(unit));
    }
  }
  for (const LinkDoubt& doubt : link_doubts_) add(doubt.where - new_part(doubt));
}

Condition ChangeScope::old_part(std::size_t unit, Doubt::Kind kind, Spelling name) const {
  if (!comparison_.units.contains(unit)) return Condition::always();
  Condition where;
  for (const Doubt& old : comparison_.other.units[unit].doubts) {
    if (old.kind == kind && old.name == name) where |= old.where;
  }
  return where;
}

Condition ChangeScope::added_at(std::size_t unit, Site site) const {
  const auto change = comparison_.units.find(unit);
  if (change == comparison_.units.end()) return {};
  Condition where;
  for (const CodePart& part : std::ranges::equal_range(change->second.added, site, {}, &CodePart::site))
    where |= part.where;
  return where;
}

Condition ChangeScope::part_to_check(std::size_t unit, const Doubt& doubt) const {
  const Condition fresh = doubt.where - old_part(unit, doubt.kind, doubt.name);
  return solver_.is_possible(fresh) ? fresh : doubt.where & added_at(unit, doubt.site);
}

Condition ChangeScope::new_part(const LinkDoubt& doubt) const {
  const auto old = old_link_doubts_.find({doubt.name, doubt.is_duplicate});
  return old == old_link_doubts_.end() ? doubt.where : doubt.where - old->second;
}

Condition ChangeScope::part_to_check(const LinkDoubt& doubt) const {
  const Condition fresh = new_part(doubt);
  return solver_.is_possible(fresh) ? fresh : doubt.where & added_at(doubt.user.unit, doubt.user.site);
}

Condition ChangeScope::new_part(std::size_t unit, Site site, Spelling name) const {
  const auto change = comparison_.units.find(unit);
  if (change == comparison_.units.end()) return {};
  Condition where = added_at(unit, site);
  const bool is_on_the_line = !where.is_never();
  for (const std::vector<CodePart>* parts : {&change->second.added, &change->second.removed}) {
    for (const CodePart& part : is_on_the_line ? std::span<const CodePart>() : *parts) where |= part.where;
  }
  return name == 0 ? where : where - old_part(unit, Doubt::Kind::undeclared, name);
}

Configuration ChangeScope::around_old_doubts(Demand demand, Configuration product) const {
  for (const Condition doubt : old_doubts_) {
    demand.push_back(~doubt);
    if (!doubt.holds_in(product)) continue;
    if (std::optional<Configuration> other = solver_.find(demand, product)) {
      product = std::move(*other);
    } else {
      demand.pop_back();
    }
  }
  return product;
}

std::vector<Condition> ChangeScope::changed_code() const {
  std::vector<Condition> all;
  all.reserve(comparison_.lines.size());
  for (const auto& [line, where] : comparison_.lines) all.push_back(where);
  std::map<std::pair<Site, Condition>, Condition> in_any_unit;
  for (const auto& [unit, change] : comparison_.units) {
    for (const std::vector<CodePart>* parts : {&change.added, &change.removed}) {
      for (const CodePart& part : *parts) {
        // One unit is enough for a line of a header, and the union of hundreds may be huge.
        Condition& where = in_any_unit[{part.site, part.where}];
        if (!solver_.is_possible(where) || sources_.present(unit).is_always())
          where = part.where & sources_.present(unit);
      }
    }
  }
  for (const auto& [part, where] : in_any_unit) all.push_back(where);
  sort_distinct(all);
  return all;
}

/// The affected code with each of its guarded parts, and the changed code without each.
std::vector<Condition> ChangeScope::variants() const {
  std::vector<Condition> all;
  for (const auto& [unit, change] : comparison_.units) {
    Condition changed;
    for (const CodePart& part : change.affected) changed |= part.where;
    for (const CodePart& part : change.affected)
      all.insert(all.end(), {part.where & sources_.present(unit), (changed - part.where) & sources_.present(unit)});
  }
  sort_distinct(all);
  return all;
}

ChangeSample ChangeScope::sample(const SampleWishes& wishes) const {
  Demand always = sources_.accepted;
  for (const Interaction& interaction : wishes.avoided) always.push_back(~Condition::of(interaction));
  const auto is_possible = [&](Demand demand, const Demand& within) {
    demand.insert(demand.end(), within.begin(), within.end());
    return solver_.find(demand, wishes.leaning).has_value();
  };
  Demand preferred{Condition::of(wishes.needs)};
  for (const Interaction& fault : wishes.faults) preferred.push_back(~Condition::of(fault));
  ChangeSample sample;
  std::vector<Demand> demands;
  const auto add = [&](Condition where) {
    if (!solver_.is_possible(where)) return true;
    Demand demand{where};
    for (const Condition wish : preferred) {
      demand.push_back(wish);
      if (!is_possible(demand, always)) demand.pop_back();
    }
    const auto meets_it = [&](const Configuration& product) {
      return std::ranges::all_of(demand, [&](Condition each) { return each.holds_in(product); });
    };
    if (std::ranges::any_of(wishes.done, meets_it)) return true;
    if (!is_possible(demand, always)) return !is_possible({where}, sources_.accepted);
    demands.push_back(std::move(demand));
    return true;
  };
  for (const Condition where : changed_code()) sample.is_blocked |= !add(where);
  const std::size_t needed = demands.size();
  if (wishes.most_for_variants > 0) std::ranges::for_each(variants(), add);
  std::size_t spare = wishes.most_for_variants;
  for (const Pack& pack : pack_demands(solver_, demands, always, wishes.leaning)) {
    if (pack.demands.front() >= needed && spare-- == 0) break;
    Demand all = always;
    for (const std::size_t at : pack.demands) all.insert(all.end(), demands[at].begin(), demands[at].end());
    // The defaults are worth a build whatever is in doubt about them.
    sample.products.push_back(pack.product == wishes.leaning ? pack.product : around_old_doubts(all, pack.product));
  }
  return sample;
}

}  // namespace faultline::scanning
