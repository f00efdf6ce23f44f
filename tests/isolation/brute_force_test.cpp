#include <gtest/gtest.h>

#include <algorithm>

#include "helpers/small_models.hpp"
#include "isolation/candidate_draws.hpp"
#include "isolation/simulated_program.hpp"

namespace faultline {

using namespace isolation;
namespace {

using testing::SimulatedProgram;

/// The products, among `products`, that contain the interaction.
Bits extent(const Interaction& interaction, const Sample& products) {
  Bits holds(products.size());
  for (std::size_t at = 0; at < products.size(); ++at) holds.set(at, products[at].contains(interaction));
  return holds;
}

std::vector<Interaction> all_parts_of(const Configuration& configuration) {
  std::vector<Interaction> parts{{}};
  for (const Literal literal : configuration.literals()) {
    for (std::size_t at = parts.size(); at-- > 0;) parts.emplace_back(Interaction(parts[at])).push_back(literal);
  }
  return parts;
}

/// The smallest interactions that hold in the same `products` as `truth`.
std::set<Interaction> smallest_like(const Interaction& truth, const Sample& products) {
  const Bits target = extent(truth, products);
  std::map<std::size_t, std::set<Interaction>> by_size;
  for (const Interaction& part : all_parts_of(products[target.indexes().front()])) {
    if (extent(part, products) == target) by_size[part.size()].insert(part);
  }
  return by_size.begin()->second;
}

std::set<Interaction> all_spellings(const Fault& fault) {
  std::set<Interaction> all(fault.equivalents.begin(), fault.equivalents.end());
  all.insert(fault.interaction);
  return all;
}

Interaction random_part(const Configuration& configuration, std::size_t size, Random& random) {
  Interaction part = configuration.literals();
  random.shuffle(part);
  part.resize(std::min(size, part.size()));
  std::ranges::sort(part);
  return part;
}

struct RandomCase {
  SimulatedProgram program;
  Sample products;
  Configuration failing;
};

RandomCase random_case(Random& random) {
  RandomCase drawn;
  while (drawn.products.size() < 4) {
    drawn.program.model = testing::random_model(random, 4 + random.below(6));
    drawn.products = testing::all_products(drawn.program.model);
  }
  drawn.failing = drawn.products[random.below(drawn.products.size())];
  drawn.program.options.seed = random.next();
  return drawn;
}

TEST(Isolation, FindsExactlyTheSmallestEquivalentsOfAnyOneFault) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    auto [program, products, failing] = random_case(random);
    const Interaction truth = random_part(failing, 1 + random.below(5), random);
    program.faults = {{truth}};
    program.limits.jobs = 1 + round % 3;
    if (round % 2 == 0) program.options.size = truth.size();
    const Conclusion conclusion = program.isolate({failing});
    ASSERT_EQ(conclusion.faults.size(), 1U);
    ASSERT_TRUE(conclusion.faults[0].confirmed);
    ASSERT_EQ(all_spellings(conclusion.faults[0]), smallest_like(truth, products));
  }
}

/// The pairs of literals in those of the products that contain the interaction.
std::set<std::pair<Literal, Literal>> pairs_beside(const Interaction& interaction, const Sample& products) {
  std::set<std::pair<Literal, Literal>> pairs;
  for (const Configuration& product : products) {
    const Interaction literals = product.contains(interaction) ? product.literals() : Interaction();
    for (const Literal first : literals) {
      for (const Literal second : literals) pairs.emplace(first, second);
    }
  }
  return pairs;
}

TEST(Isolation, IsConfirmedExactlyWhenNoOtherConjunctionAgreesAndEachPairBesideItHasFailed) {
  Random random(2);
  std::size_t confirmed = 0;
  for (int round = 0; round < 400; ++round) {
    auto [program, products, failing] = random_case(random);
    const std::size_t size = 1 + random.below(3);
    program.faults = {{random_part(failing, size, random)}};
    program.limits.most_tests = random.below(round % 4 == 1 ? 14 : 6);
    if (round % 2 == 0) program.options.size = size;
    program.observations = {program.run(failing)};  // twice, since a lone failure could be a fluke
    const Fault fault = program.isolate({failing}).faults.at(0);

    std::set<Bits> rivals;
    for (const Interaction& part : all_parts_of(failing)) {
      const auto agrees = [&](const Observation& seen) {
        return seen.configuration.contains(part) != seen.symptoms.empty();
      };
      if (part.size() <= program.options.size.value_or(99) && std::ranges::all_of(program.observations, agrees))
        rivals.insert(extent(part, products));
    }
    ASSERT_TRUE(rivals.contains(extent(fault.interaction, products))) << "round " << round;
    Sample tested;
    for (const Observation& seen : program.observations) tested.push_back(seen.configuration);
    const bool withstood =
        program.options.size || pairs_beside(fault.interaction, tested) == pairs_beside(fault.interaction, products);
    ASSERT_EQ(fault.confirmed, rivals.size() == 1 && withstood) << "round " << round;
    ASSERT_EQ(fault.rivals.empty(), rivals.size() == 1) << "round " << round;
    confirmed += fault.confirmed ? 1 : 0;
  }
  EXPECT_GT(confirmed, 50U);
  EXPECT_LT(confirmed, 350U);
}

/// With `one_message`, the faults found must add up to the failing products. Otherwise each must say where its own
/// message shows, among the products that its maskers leave.
void expect_faults_explain_every_product(const SimulatedProgram& program, const Sample& products,
                                         const Conclusion& conclusion) {
  for (const Configuration& product : products) {
    std::set<std::string> predicted;
    for (const Fault& fault : conclusion.faults) {
      const auto hides = [&](std::size_t masker) { return product.contains(conclusion.faults[masker].interaction); };
      if (product.contains(fault.interaction) && std::ranges::none_of(fault.masked_by, hides))
        predicted.insert(fault.symptom.signature);
    }
    std::set<std::string> shown;
    for (const Symptom& symptom : program.run(product).symptoms) shown.insert(symptom.signature);
    ASSERT_EQ(predicted, shown) << program.story(conclusion);
  }
}

TEST(Isolation, ExplainsEveryProductWhenTwoFaultsMeet) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    auto [program, products, failing] = random_case(random);
    const Configuration& other = products[random.below(products.size())];
    program.faults = {{random_part(failing, 1 + random.below(3), random), "first"},
                      {random_part(other, 1 + random.below(3), random), round % 2 == 0 ? "first" : "second"}};
    if (other.contains(program.faults[0].interaction)) continue;
    const bool other_first = round % 4 >= 2 && !failing.contains(program.faults[1].interaction);
    program.limits.jobs = 1 + round % 3;
    const Conclusion conclusion = program.isolate(other_first ? Sample{other, failing} : Sample{failing, other});
    EXPECT_TRUE(std::ranges::all_of(conclusion.faults, &Fault::confirmed));
    EXPECT_LE(conclusion.faults.size(), 2U);
    expect_faults_explain_every_product(program, products, conclusion);
  }
}

TEST(Isolation, AgreesWithEveryVerdictWhereverProductsCannotBeJudged) {
  Random random(5);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    auto [program, products, failing] = random_case(random);
    program.faults = {{random_part(failing, 1 + random.below(3), random)}};
    Sample given{failing};
    std::set<Configuration> unjudged;
    for (const Configuration& product : products) {
      if (product != failing && random.chance(0.25)) unjudged.insert(product);
      if (product != failing && given.size() < 8 && random.chance(0.5)) given.push_back(product);
    }
    program.meddle = [&](const Configuration& product) {
      return unjudged.contains(product) ? std::optional(std::vector{Symptom{.judged = false}}) : std::nullopt;
    };
    for (const Fault& fault : program.isolate(given).faults) {
      for (const Observation& seen : program.observations) {
        if (unjudged.contains(seen.configuration) || !seen.symptoms.empty() || !fault.symptom.judged) continue;
        ASSERT_FALSE(seen.configuration.contains(fault.interaction));
      }
    }
  }
}

TEST(CandidateDraws, FollowThePriorOverAllCandidates) {
  const FeatureModel model = testing::free_model(7);
  const ReducedModel reduced(encode(model));
  const Prior prior(model, reduced, {.preferences = {{feature_at(1), 3}}});
  const Configuration failing = testing::selecting(model, "F0 F1 F2");
  const Sample passing{testing::selecting(model, "F0 F3"), testing::selecting(model, "F1 F2 F3 F4")};
  const Candidates candidates(failing, Bits(7, true), std::vector{&passing.front(), &passing.back()});

  std::map<Interaction, double> expected;
  double total = 0;
  for (const Interaction& part : all_parts_of(failing)) {
    if (part.size() > 2 || passing[0].contains(part) || passing[1].contains(part)) continue;
    double chance = prior.of_size(part.size(), 2);
    for (const Literal literal : part) chance *= prior.weight(literal);
    total += expected[part] = chance;
  }
  constexpr std::size_t count = 20'000;
  std::map<Interaction, double> drawn;
  Random random(4);
  for (Interaction& draw : draw_candidates(candidates, prior, 2, count, random)) {
    std::ranges::sort(draw);
    drawn[draw] += 1.0 / count;
  }
  ASSERT_EQ(drawn.size(), expected.size());
  for (const auto& [interaction, chance] : expected) EXPECT_NEAR(drawn[interaction], chance / total, 0.01);
}

}  // namespace
}  // namespace faultline
