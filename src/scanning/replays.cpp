#include "scanning/replays.hpp"

#include <algorithm>

#include "model/distinct.hpp"

namespace faultline::scanning {

std::string link_identity(bool is_duplicate, const std::string& symbol) {
  return (is_duplicate ? "duplicate " : "undefined ") + symbol;
}

std::string identity_of(const toolchain::Diagnostic& error) {
  using Kind = toolchain::Diagnostic::Kind;
  if (const std::size_t quote = error.signature.find('\''); error.is_from_linker() && quote != std::string::npos)
    return link_identity(error.kind == Kind::duplicate_symbol,
                         error.signature.substr(quote + 1, error.signature.size() - quote - 2));
  const bool is_undeclared = error.kind == Kind::undeclared_name && !error.symbol.empty();
  return is_undeclared ? error.place.file + ' ' + error.symbol : error.signature;
}

std::size_t Replays::input_of(std::size_t unit, const Configuration& product) const {
  std::string input;
  for (const std::string& flag : sources_->rules.units[unit].flags.parts_in(product)) input += flag + '\n';
  for (const Stretch& stretch : sources_->units[unit].stretches)
    input += stretch.where.holds_in(product) ? std::to_string(stretch.site.line) : "";
  return std::hash<std::string>()(input);
}

void Replays::go_by(const SourceMap& sources) {
  sources_ = &sources;
  replays_.resize(sources.units.size());
  tried_.clear();
  possible_.clear();
  for (std::size_t unit = 0; unit < replays_.size(); ++unit)
    std::erase_if(replays_[unit], [&](const Replay& replay) { return replay.input != input_of(unit, replay.product); });
}

bool Replays::is_fulfilled(const Wish& wish) const {
  return std::ranges::any_of(replays_[wish.unit], [&](const Replay& replay) {
    return (wish.leaning == Leaning::any || wish.leaning == replay.leaning) && wish.where.holds_in(replay.product) &&
           (!wish.needs_object || replay.has_object);
  });
}

std::size_t Replays::refusals() const {
  return std::ranges::count_if(possible_, [this](const Wish& wish) { return !is_fulfilled(wish); });
}

bool Replays::has_refused_any(std::span<const Wish> wishes) const {
  return std::ranges::any_of(wishes,
                             [this](const Wish& wish) { return possible_.contains(wish) && !is_fulfilled(wish); });
}

const Replay* Replays::same_as(std::size_t unit, const Configuration& product, bool needs_object) const {
  const auto found = std::ranges::find_if(replays_[unit], [&](const Replay& replay) {
    return (!needs_object || replay.has_object) &&
           !(replay.product.bits() ^ product.bits()).intersects(sources_->units[unit].features);
  });
  return found == replays_[unit].end() ? nullptr : &*found;
}

/// A surveyed product has the real tables, so nothing needs to be made again for it.
void Replays::fulfil_in_surveys(std::span<const Wish> wishes) {
  for (const Survey& survey : sources_->rules.surveys()) {
    const auto holds = [&](Condition condition) { return condition.holds_in(survey.product); };
    std::map<std::size_t, bool> units;
    for (const Wish& wish : wishes) {
      if (sources_->units[wish.unit].reads_table && wish.leaning == Leaning::any && holds(wish.where) &&
          holds(sources_->present(wish.unit)) && !is_fulfilled(wish))
        units[wish.unit] |= wish.needs_object;
    }
    std::vector<Planned> planned;
    planned.reserve(units.size());
    for (const auto& [unit, needs_object] : units) planned.push_back({unit, Leaning::any, needs_object});
    if (!planned.empty() && std::ranges::all_of(sources_->accepted, holds)) run(survey.product, std::move(planned));
  }
}

bool Replays::fulfil(std::vector<Wish> wishes) {
  const std::size_t before = count_;
  sort_distinct(wishes);
  fulfil_in_surveys(wishes);
  std::map<std::tuple<Leaning, bool, std::size_t>, std::vector<Wish>> groups;
  for (const Wish& wish : wishes) {
    if (!is_fulfilled(wish) && tried_.insert(wish).second)
      groups[{wish.leaning, wish.may_be_rejected, wish.unit}].push_back(wish);
  }
  // Each unit's wishes are packed first, and the packs of all units then share products, so that they can run at once.
  std::map<std::pair<Leaning, bool>, std::pair<std::vector<Demand>, std::vector<Planned>>> batches;
  const auto packed = [&](const std::vector<Demand>& demands, Leaning leaning, bool may_be_rejected) {
    return pack_demands(solver_, demands, may_be_rejected ? sources_->configured : sources_->accepted,
                        Configuration(Bits(solver_.feature_count(), leaning == Leaning::on)));
  };
  for (const auto& [key, group] : groups) {
    const auto [leaning, may_be_rejected, unit] = key;
    std::vector<Demand> demands;
    for (const Wish& wish : group) demands.push_back({wish.where, sources_->present(unit)});
    auto& [shared, planned] = batches[{leaning, may_be_rejected}];
    for (const Pack& pack : packed(demands, leaning, may_be_rejected)) {
      Demand& all = shared.emplace_back(1, sources_->present(unit));
      planned.push_back({unit, leaning});
      for (const std::size_t at : pack.demands) {
        possible_.insert(group[at]);
        all.push_back(group[at].where);
        planned.back().needs_object |= group[at].needs_object;
      }
      // Sharing must not move a unit's own options away from the end at which they were wanted.
      if (leaning != Leaning::any)
        sources_->units[unit].features.for_each(
            [&](std::size_t at) { all.push_back(Condition::of(pack.product.literal(feature_at(at)))); });
    }
  }
  for (const auto& [key, batch] : batches) {
    for (const Pack& pack : packed(batch.first, key.first, key.second)) {
      std::vector<Planned> planned;
      planned.reserve(pack.demands.size());
      for (const std::size_t at : pack.demands) planned.push_back(batch.second[at]);
      run(pack.product, std::move(planned));
    }
  }
  return count_ > before;
}

const Replay* Replays::at(std::size_t unit, const Configuration& product, bool needs_object) {
  if (same_as(unit, product, needs_object) == nullptr) run(product, {{unit, Leaning::any, needs_object}});
  return same_as(unit, product, needs_object);
}

bool Replays::may_be_our_error(std::size_t unit, const Configuration& product, const Compiled& result) const {
  const auto is_new = [&](const toolchain::Diagnostic& error) { return !true_errors_.contains(identity_of(error)); };
  return sources_->units[unit].reads_irregular_file && !sources_->rules.has_surveyed(product) &&
         std::ranges::any_of(result.errors, is_new);
}

/// Returns false if that cannot be done.
bool Replays::repeat_with_real_files(const Configuration& product, std::size_t unit, const Compile& compile,
                                     Compiled& result) {
  const std::map<std::string, std::string>* real = regenerate_(product);
  if (real == nullptr) return false;
  std::map<std::string, std::optional<std::string>> files = sources_->rules.generated_for(product);
  for (auto& [path, text] : files) text = real->contains(path) ? std::optional(real->at(path)) : text;
  const std::size_t errors = result.errors.size();
  result = workbench_.replay({&compile, 1}, files).front();
  ++count_;
  for (const toolchain::Diagnostic& error : result.errors) true_errors_.insert(identity_of(error));
  if (result.errors.size() < errors && sources_->units[unit].reads_table) need_real_tables_.insert(unit);
  return true;
}

void Replays::run(const Configuration& product, std::vector<Planned> planned) {
  std::vector<Compile> compiles;
  std::erase_if(planned, [&](const Planned& each) {
    if (const Replay* same = same_as(each.unit, product, each.needs_object)) {
      replays_[each.unit].push_back(
          {product, each.leaning, same->has_object, same->result, input_of(each.unit, product)});
      return true;
    }
    if (need_real_tables_.contains(each.unit) && !sources_->rules.has_surveyed(product)) return true;
    const bool ran_out = count_ + compiles.size() >= limit();
    // Compilers give some warnings only when they make code.
    const UnitRule& rule = sources_->rules.units[each.unit];
    const bool has_werror =
        std::ranges::count(rule.flags.parts, "-Werror", &GuardedText::text) > 0 || rule.may_have_flag("-Werror=unused");
    if (!ran_out) compiles.push_back({&rule.call, rule.flags.parts_in(product), each.needs_object || has_werror});
    return ran_out;
  });
  if (compiles.empty()) return;
  std::vector<Compiled> results = workbench_.replay(compiles, sources_->rules.generated_for(product));
  count_ += compiles.size();
  for (std::size_t at = 0; at < compiles.size(); ++at) {
    const std::size_t unit = planned[at].unit;
    const bool is_in_doubt = may_be_our_error(unit, product, results[at]) &&
                             !repeat_with_real_files(product, unit, compiles[at], results[at]);
    // A compiler that does not even open the source tells nothing of it.
    const auto is_driver_error = [](const toolchain::Diagnostic& error) {
      return error.kind == toolchain::Diagnostic::Kind::driver_error;
    };
    if ((is_in_doubt && sources_->units[unit].reads_table) ||
        std::ranges::any_of(results[at].errors, is_driver_error)) {
      need_real_tables_.insert(unit);
    } else {
      replays_[unit].push_back(
          {product, planned[at].leaning, compiles[at].makes_object, std::move(results[at]), input_of(unit, product)});
    }
  }
}

}  // namespace faultline::scanning
