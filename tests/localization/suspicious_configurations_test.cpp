#include "localization/suspicious_configurations.hpp"

#include <gtest/gtest.h>

#include <set>

#include "localization/made_spectra.hpp"
#include "model/random.hpp"

namespace faultline::testing {

using namespace localization;
namespace {

std::vector<Interaction> suspicious_by_definition(const Spectra& spectra) {
  const auto none_passes = [&](const Interaction& interaction) {
    return std::ranges::none_of(spectra.products, [&](const Product& product) {
      return !product.failed && product.configuration.contains(interaction);
    });
  };
  std::set<Interaction> all;
  for (const Product& product : spectra.products) {
    for (unsigned subset = 1; product.failed && subset < 1U << spectra.features.size(); ++subset) {
      Interaction interaction;
      for (std::size_t at = 0; at < spectra.features.size(); ++at) {
        if ((subset >> at & 1U) != 0) interaction.push_back(product.configuration.literal(feature_at(at)));
      }
      const auto is_needed = [&](Literal literal) {
        Interaction smaller = interaction;
        std::erase(smaller, literal);
        return !none_passes(smaller);
      };
      if (none_passes(interaction) && std::ranges::all_of(interaction, is_needed)) all.insert(interaction);
    }
  }
  return {all.begin(), all.end()};
}

TEST(SuspiciousConfigurations, AreThoseOfTheDefinitionOnRandomSamples) {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    Spectra spectra{.features = std::vector<std::string>(6)};
    for (std::size_t left = 1 + random.below(14); left > 0; --left) {
      Product product{.configuration = Configuration(6), .failed = random.chance(0.3)};
      for (std::size_t at = 0; at < 6; ++at) product.configuration.set({feature_at(at), random.chance(0.5)});
      spectra.products.push_back(product);
    }
    ASSERT_EQ(suspicious_configurations(spectra), suspicious_by_definition(spectra)) << round;
  }
}

TEST(SharedInteraction, SurvivesAProductThatHasItAndPasses) {
  const MadeTest fails{"t", false, {"x"}};
  const MadeTest passes{"t", true, {"x"}};
  const Spectra spectra = made_spectra({{"AD", {fails}}, {"ACD", {fails}}, {"AD", {passes}}, {"BD", {passes}}});
  EXPECT_EQ(shared_by_failing_products(spectra), (Interaction{made_literal("A"), made_literal("!B")}));
}

}  // namespace
}  // namespace faultline::testing
