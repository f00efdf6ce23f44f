#include "hunt/sample/obvious.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "logic/product_search.hpp"
#include "sampling/all_products.hpp"
#include "sampling/scope.hpp"

namespace faultline::hunt {
namespace {

constexpr std::size_t small_space = 16;

}  // namespace

std::optional<Configuration> nearest_product(const Cnf& cnf, const std::optional<Interaction>& literals) {
  if (!literals) return std::nullopt;
  return ProductSearch(cnf).find({}, *literals, Configuration(cnf.feature_count));
}

bool is_tested_whole(const HuntSetup& setup) {
  return sampling::distinct_products(
             setup.cnf, sampling::features_to_cover(setup.project.model, sampling::Scope::concrete), small_space)
      .has_value();
}

Sample obvious_products(const HuntSetup& setup) {
  const std::vector<FeatureId> features = sampling::features_to_cover(setup.project.model, sampling::Scope::concrete);
  Sample products;
  // Products that differ only in abstract features are built alike.
  const auto add = [&](const std::optional<Configuration>& product) {
    const auto is_alike = [&](const Configuration& other) {
      return std::ranges::all_of(
          features, [&](FeatureId feature) { return other.selects(feature) == product->selects(feature); });
    };
    if (product && std::ranges::none_of(products, is_alike)) products.push_back(*product);
  };
  Interaction all_off;
  for (const FeatureId feature : features) all_off.emplace_back(feature, false);
  ProductSearch search(setup.cnf);
  const Configuration nothing(setup.cnf.feature_count);

  add(setup.defaults);
  const Interaction& needs = setup.project.test.needs;
  add(search.find(needs, all_off, nothing));
  add(search.find(needs, negated(all_off), nothing));
  if (const build_systems::BuildSystem* system = build_systems::system_of(setup.project);
      system != nullptr && system->features_stand_alone) {
    for (const Literal off : all_off) add(search.find(std::array{!off}, all_off, nothing));
  }
  for (const Configuration& product : sampling::distinct_products(setup.cnf, features, small_space).value_or(Sample()))
    add(product);
  return products;
}

}  // namespace faultline::hunt
