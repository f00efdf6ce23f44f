// What a header holds is compiled once, in the smallest unit that can have it. Only a project of few units has it
// compiled in each.

#include "scanning/coverage.hpp"

#include <algorithm>

namespace faultline::scanning {
namespace {

class CoveragePlan {
 public:
  CoveragePlan(const Inquiry& inquiry, std::span<const Condition> broken)
      : inquiry_(inquiry), sources_(inquiry.sources), broken_(broken) {}

  Coverage make() && {
    const std::vector<std::vector<Stretch>> affected = affected_stretches();
    const auto stretches_of = [&](std::size_t unit) -> const std::vector<Stretch>& {
      return inquiry_.scope == nullptr ? sources_.units[unit].stretches : affected[unit];
    };
    for (const std::size_t unit : sources_.smallest_first) note_compiled(unit, stretches_of(unit));
    for (const std::size_t unit : sources_.smallest_first) {
      if (!inquiry_.only_doubts) wish_for_stretches(unit, stretches_of(unit));
      wish_for_doubts(unit);
    }
    return {std::move(wishes_), compiled_.size() + wished_.size(), wished_.size()};
  }

 private:
  using Key = std::pair<std::uint32_t, std::size_t>;

  [[nodiscard]] Key key_of(std::size_t unit, const Stretch& stretch) const {
    constexpr std::size_t few_units = 12;
    return {stretch.origin, sources_.units.size() <= few_units ? unit : 0};
  }

  /// By unit: the code that the changes affect, whether it is guarded or not.
  [[nodiscard]] std::vector<std::vector<Stretch>> affected_stretches() const {
    std::vector<std::vector<Stretch>> stretches(sources_.units.size());
    if (inquiry_.scope == nullptr) return stretches;
    std::map<CodePart, std::uint32_t> origins;
    for (const auto& [unit, change] : inquiry_.scope->comparison().units) {
      for (const std::vector<CodePart>* parts : {&change.affected, &change.removed}) {
        for (const CodePart& part : *parts)
          stretches[unit].push_back(
              {.origin = origins.try_emplace(part, origins.size()).first->second, .where = part.where});
      }
    }
    return stretches;
  }

  void note_compiled(std::size_t unit, std::span<const Stretch> stretches) {
    for (const Stretch& stretch : stretches) {
      const auto has_it = [&](const Replay& replay) {
        return replay.passed() && stretch.where.holds_in(replay.product);
      };
      if (!compiled_.contains(key_of(unit, stretch)) &&
          (inquiry_.has_compiled(unit, stretch.where) || std::ranges::any_of(inquiry_.replays.of(unit), has_it)))
        compiled_.insert(key_of(unit, stretch));
    }
  }

  /// Outside the unit's known errors if it can be. Returns false if no product that the project accepts has it.
  bool add_wish(std::size_t unit, Condition where, bool may_be_rejected) {
    const auto can_have = [&](Condition part) { return sources_.can_have(part, may_be_rejected, inquiry_.solver); };
    // A header brings the same question to each unit, so it is first asked without the unit.
    if (!can_have(where) || !can_have(where & sources_.present(unit))) return false;
    const Condition sound = where - broken_[unit];
    wishes_.push_back({.unit = unit,
                       .where = can_have(sound & sources_.present(unit)) ? sound : where,
                       .may_be_rejected = may_be_rejected});
    return true;
  }

  void wish_for_stretches(std::size_t unit, std::span<const Stretch> stretches) {
    for (const Stretch& stretch : stretches) {
      if (!compiled_.contains(key_of(unit, stretch)) && !wished_.contains(key_of(unit, stretch)) &&
          add_wish(unit, stretch.where, false))
        (inquiry_.replays.is_fulfilled(wishes_.back()) ? compiled_ : wished_).insert(key_of(unit, stretch));
    }
  }

  void wish_for_doubts(std::size_t unit) {
    // A flag may name the warning or one of its groups, so any that makes warnings errors is reason for a replay.
    Condition strict;
    for (const auto& [flag, where] : sources_.rules.units[unit].flags.parts) {
      if (flag.starts_with("-Werror")) strict |= where;
    }
    for (const Doubt& doubt : sources_.units[unit].doubts) {
      const std::tuple key(doubt.site, doubt.name, doubt.where);
      if (doubted_.contains(key)) continue;
      Condition where = inquiry_.scope == nullptr ? doubt.where : inquiry_.scope->part_to_check(unit, doubt);
      if (doubt.is_warning()) where &= strict;
      if (where.is_never()) continue;
      if (inquiry_.has_compiled(unit, where) || add_wish(unit, where, doubt.kind <= Doubt::Kind::missing_header))
        doubted_.insert(key);
    }
  }

  const Inquiry& inquiry_;
  const SourceMap& sources_;
  std::span<const Condition> broken_;
  std::vector<Wish> wishes_;
  std::set<Key> compiled_;
  std::set<Key> wished_;
  std::set<std::tuple<Site, Spelling, Condition>> doubted_;
};

}  // namespace

Coverage plan_coverage(const Inquiry& inquiry, std::span<const Condition> broken) {
  return CoveragePlan(inquiry, broken).make();
}

}  // namespace faultline::scanning
