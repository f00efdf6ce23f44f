#include "hunt/since/change_sample.hpp"

#include <algorithm>

#include "logic/product_search.hpp"
#include "project/project_files.hpp"
#include "runner/observation.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::hunt {

Strings reasons_to_widen(const Impact& impact, const scanning::ScanResult* scan) {
  Strings reasons = impact.doubts;
  if (impact.sources.empty()) return reasons;
  if (scan == nullptr || !scan->changes) {
    reasons.emplace_back("the guards of this build were not read");
    return reasons;
  }
  for (const std::string& file : scan->changes->unfollowed)
    reasons.push_back(file + " is not compiled as it stands, or also serves to make other sources");
  const bool has_header =
      std::ranges::any_of(impact.sources, [](const auto& file) { return !project::is_c_or_cpp_unit(file.first); });
  if (has_header && !scan->unread.empty())
    reasons.push_back(scan->unread.front().place.file + " was not read, and may include a changed header");
  return reasons;
}

scanning::SampleWishes wishes_for_changes(const HuntSetup& setup, const runner::RunHistory& history,
                                          const isolation::Conclusion& known) {
  constexpr std::size_t most_products_with_variants = 4;
  const bool has_tests = setup.project.test.any() && !setup.options.builds_only;
  scanning::SampleWishes wishes{.leaning = setup.defaults.value_or(Configuration(Bits(setup.cnf.feature_count, true))),
                                .needs = setup.project.test.needs};
  for (const isolation::Fault& fault : known.faults)
    (fault.symptom.test.empty() ? wishes.avoided : wishes.faults).push_back(fault.interaction);
  for (const store::Run& run : history.runs()) {
    const auto explains_it = [&](const Interaction& interaction) { return run.configuration.contains(interaction); };
    if (run.build->passed() && (!has_tests || !run.wanted)) wishes.done.push_back(run.configuration);
    if (!run.build->passed() && std::ranges::none_of(wishes.avoided, explains_it))
      wishes.avoided.push_back(run.configuration.literals());
  }
  // Replays have compiled each variant, so only tests can tell more about them.
  if (has_tests)
    wishes.most_for_variants =
        most_products_with_variants - std::min(most_products_with_variants, wishes.done.size() + 1);
  return wishes;
}

Sample sample_options(const HuntSetup& setup, std::span<const FeatureId> features,
                      const scanning::SampleWishes& wishes) {
  if (features.empty()) return {};
  Cnf cnf = setup.cnf;
  for (const Interaction& interaction : wishes.avoided) cnf.forbid(interaction);
  const sampling::SamplingGoal goal{std::min(setup.options.strength, features.size()),
                                    {features.begin(), features.end()}};
  Interaction all_off;
  for (const FeatureId feature : sampling::features_to_cover(setup.project.model, sampling::Scope::concrete))
    all_off.emplace_back(feature, false);
  // Rows take the defaults for the other options. Those of a single option are also tried at both ends.
  std::vector<Interaction> backgrounds{wishes.leaning.literals()};
  if (features.size() == 1) backgrounds.insert(backgrounds.end(), {all_off, negated(all_off)});
  ProductSearch search(cnf);
  Sample products;
  for (const Configuration& row :
       sampling::sample_t_wise(cnf, goal, {.seed = setup.options.seed, .steps = 20'000}).rows) {
    Interaction values;
    for (const FeatureId feature : features) values.push_back(row.literal(feature));
    for (Interaction background : backgrounds) {
      background.insert(background.begin(), wishes.needs.begin(), wishes.needs.end());
      const Configuration product = search.find(values, background, row).value_or(row);
      if (std::ranges::count(wishes.done, product) + std::ranges::count(products, product) == 0)
        products.push_back(product);
    }
  }
  return products;
}

}  // namespace faultline::hunt
