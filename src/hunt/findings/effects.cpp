// Each traced build has a set of hashes, one for each thing that its steps were given. Nearly every option has a hash
// that comes and goes with it, such as that of its -D flag, and has then plainly arrived. The others are flipped, all
// at once, in the product with the most features and in that with the fewest. If the set stays the same, they have no
// effect; otherwise the group is halved. An option is listed only on that evidence, so doubt never accuses one.

#include "hunt/findings/effects.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "logic/product_search.hpp"
#include "model/option_names.hpp"
#include "project/variables.hpp"
#include "sampling/scope.hpp"

namespace faultline::hunt {
namespace {

using Features = std::vector<FeatureId>;

class EffectSearch {
 public:
  EffectSearch(const HuntSetup& setup, const runner::RunHistory& history, std::vector<const store::Run*> traced)
      : setup_(setup),
        history_(history),
        traced_(std::move(traced)),
        concrete_(sampling::features_to_cover(setup.project.model, sampling::Scope::concrete)),
        search_(setup.cnf) {}

  /// The features that vary among the builds, and of which nothing yet shows that they arrive.
  [[nodiscard]] Features in_doubt(const isolation::Conclusion& known) const {
    std::map<std::uint64_t, Bits> runs_with;
    for (std::size_t at = 0; at < traced_.size(); ++at) {
      for (const std::uint64_t hash : traced_[at]->facts.given)
        runs_with.try_emplace(hash, traced_.size()).first->second.set(at);
    }
    std::set<Bits> patterns;
    for (const auto& [hash, runs] : runs_with) patterns.insert({runs, ~runs});
    Features doubted = concrete_;
    std::erase_if(doubted, [&](FeatureId feature) {
      Bits selecting(traced_.size());
      for (std::size_t at = 0; at < traced_.size(); ++at)
        selecting.set(at, traced_[at]->configuration.selects(feature));
      const auto blames_it = [&](const isolation::Fault& fault) {
        return std::ranges::count(fault.interaction, feature, &Literal::feature) > 0;
      };
      return !selecting.any() || selecting.count() == traced_.size() || patterns.contains(selecting) ||
             macro_varies(feature) || sets_variables(feature) || std::ranges::any_of(known.faults, blames_it);
    });
    return doubted;
  }

  /// Those of the features whose other value leaves the build of `base` as it is.
  Features without_effect_in(const store::Run& base, const Features& features) {
    constexpr std::size_t most_experiments = 12;
    const std::optional<Configuration> product = flipped(base.configuration, features);
    if (!product) return features.size() == 1 ? Features() : by_halves(base, features);
    const std::vector<const store::Run*> tried = builds_of(*product);
    if ((tried.empty() || tried.front()->wanted) && ++experiments_ > most_experiments) return {};
    if (tried.empty()) {
      wanted_.emplace(*product, base.clean);
      return {};
    }
    // A reused tree has files that a fresh one lacks, so only a difference between two of a kind is the options'.
    bool differs = !tried.front()->build->passed();
    for (const store::Run* one : builds_of(base.configuration)) {
      for (const store::Run* other : tried) {
        if (one->facts.given == other->facts.given) return features;
        differs |= one->clean == other->clean;
      }
    }
    if (!differs) wanted_.emplace(base.clean ? *product : base.configuration, true);
    return !differs || features.size() == 1 ? Features() : by_halves(base, features);
  }

  [[nodiscard]] std::vector<store::Run> experiments() const {
    std::vector<store::Run> runs;
    for (const auto& wish : wanted_) {
      // A build that was tried and showed nothing would show nothing again.
      const auto was_tried = [&](const store::Run& run) {
        return run.configuration == wish.first && run.rebuild && (run.clean || !wish.second);
      };
      if (std::ranges::none_of(history_.runs(), was_tried))
        runs.push_back(
            {.configuration = wish.first, .wanted = std::set<std::string>(), .clean = wish.second, .rebuild = true});
    }
    return runs;
  }

 private:
  /// Those that were traced or that failed.
  [[nodiscard]] std::vector<const store::Run*> builds_of(const Configuration& product) const {
    std::vector<const store::Run*> builds;
    for (const store::Run& run : history_.runs()) {
      if (run.configuration == product && (!run.facts.given.empty() || !run.build->passed())) builds.push_back(&run);
    }
    return builds;
  }

  Features by_halves(const store::Run& base, const Features& features) {
    const auto middle = features.begin() + std::ssize(features) / 2;
    Features found = without_effect_in(base, {features.begin(), middle});
    std::ranges::copy(without_effect_in(base, {middle, features.end()}), std::back_inserter(found));
    return found;
  }

  /// With the other value for just these features, if the model allows that.
  std::optional<Configuration> flipped(const Configuration& base, const Features& features) {
    Interaction required;
    for (const FeatureId feature : concrete_)
      required.push_back(std::ranges::binary_search(features, feature) ? !base.literal(feature)
                                                                       : base.literal(feature));
    return search_.find(required, {}, base);
  }

  [[nodiscard]] bool macro_varies(FeatureId feature) const {
    const std::string name = option_of(setup_.project.model[feature].name);
    std::set<std::string> views;
    for (const store::Run* run : traced_) {
      if (run->facts.option_macros.contains(name)) views.insert(run->facts.option_macros.at(name));
    }
    return views.size() > 1;
  }

  /// Every step is given the variables.
  [[nodiscard]] bool sets_variables(FeatureId feature) const {
    return std::ranges::any_of(setup_.project.mappings, [&](const auto& entry) {
      return entry.first.feature() == feature && !entry.second.environment.empty();
    });
  }

  const HuntSetup& setup_;
  const runner::RunHistory& history_;
  std::vector<const store::Run*> traced_;
  Features concrete_;
  ProductSearch search_;
  std::map<Configuration, bool> wanted_;  ///< each with whether it must be built from clean
  std::size_t experiments_ = 0;
};

/// Whether distinct configurations were built, and all gave the same.
bool are_all_alike(std::span<const store::Run* const> runs) {
  const auto differs = [&](const store::Run* run) { return run->configuration != runs.front()->configuration; };
  return std::ranges::any_of(runs, differs) && std::ranges::all_of(runs, [&](const store::Run* run) {
           return run->facts.given == runs.front()->facts.given;
         });
}

}  // namespace

OptionEffects judge_effects(const HuntSetup& setup, const runner::RunHistory& history,
                            const isolation::Conclusion& known, bool files_read_configuration) {
  OptionEffects effects;
  const bool any_seen = std::ranges::any_of(history.runs(), [](const store::Run& run) { return run.facts.seen; });
  effects.reach.is_opaque = history.has_built_any() && !any_seen;
  std::vector<const store::Run*> traced;
  for (const store::Run& run : history.runs()) {
    if (!run.facts.given.empty()) traced.push_back(&run);
  }
  if (traced.empty() || files_read_configuration || project::commands_read_options(setup.project)) return effects;

  EffectSearch search(setup, history, traced);
  Features features = search.in_doubt(known);
  const auto richness = [](const store::Run* run) { return run->configuration.bits().count(); };
  const bool are_alike = known.faults.empty() && !features.empty() && are_all_alike(traced);
  // Without a trace, the same programs from all configurations are the only sign.
  if (!any_seen && !are_alike) return effects;
  for (const store::Run* base : {std::ranges::max(traced, {}, richness), std::ranges::min(traced, {}, richness)}) {
    if (!features.empty() && !are_alike) features = search.without_effect_in(*base, features);
  }
  effects.reach.without_effect = std::move(features);
  effects.reach.nothing_arrived = are_alike;
  effects.experiments = search.experiments();
  return effects;
}

}  // namespace faultline::hunt
