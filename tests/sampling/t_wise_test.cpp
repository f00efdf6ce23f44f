#include "sampling/t_wise.hpp"

#include <gmock/gmock.h>

#include "brute_force.hpp"
#include "formats/models/model_file.hpp"
#include "helpers/places.hpp"
#include "helpers/small_models.hpp"
#include "logic/analysis.hpp"
#include "model/validity.hpp"
#include "sampling/sample_check.hpp"
#include "support/error.hpp"

namespace faultline::testing {

using namespace sampling;
namespace {

SamplingGoal goal_of(const FeatureModel& model, std::size_t strength) {
  return {.strength = strength, .features = features_to_cover(model, Scope::all)};
}

/// Tries every choice of `rows` products. Each open interaction is given as the products that have it, one bit each.
bool can_cover(std::vector<std::uint32_t> open, std::size_t rows) {
  if (open.empty() || rows == 0) return open.empty();
  const std::uint32_t rarest =
      std::ranges::min(open, {}, [](std::uint32_t products) { return std::popcount(products); });
  for (std::uint32_t left = rarest; left != 0; left &= left - 1) {
    const std::uint32_t product = left & -left;
    std::vector<std::uint32_t> rest = open;
    std::erase_if(rest, [&](std::uint32_t products) { return (products & product) != 0; });
    if (can_cover(rest, rows - 1)) return true;
    for (std::uint32_t& products : open) products &= ~product;
  }
  return false;
}

/// Random clauses of three literals, near the hardest ratio: here unit propagation often runs into dead ends.
FeatureModel tangled_model(Random& random, std::size_t feature_count) {
  FeatureModel model = free_model(feature_count);
  for (std::size_t clause = 0; clause < 3 * feature_count; ++clause) {
    std::vector<Formula> literals;
    while (literals.size() < 3) literals.push_back(Formula::of(Literal::from_code(random.below(2 * feature_count))));
    model.constraints.push_back({Formula::any(literals)});
  }
  return model;
}

TEST(TWise, CoversWhatEarlierRowsLeaveWithProductsOnly) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = random_model(random, 2 + random.below(9));
    const Sample products = all_products(model);
    const SamplingGoal goal{.strength = 1 + random.below(4),
                            .features = random_features(random, model.size(), 0.8),
                            .already_covering = random_rows(random, products, model.size(), random.below(3))};
    const TWiseSample sample = sample_t_wise(encode(model), goal, {.seed = random.next(), .steps = 1000});

    for (const Configuration& row : sample.rows) ASSERT_FALSE(find_violation(model, row));
    auto covered = interactions_in(sample.rows, goal.features, goal.strength);
    covered.merge(interactions_in(goal.already_covering, goal.features, goal.strength));
    ASSERT_TRUE(std::ranges::includes(covered, interactions_in(products, goal.features, goal.strength)));
    ASSERT_TRUE(sample.complete);
    ASSERT_LE(sample.lower_bound, sample.rows.size());
  }
}

TEST(TWise, CoversModelsThatPropagationCannotSolve) {
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = tangled_model(random, 20 + random.below(20));
    const std::size_t strength = 1 + round % 3;
    const TWiseSample sample = sample_t_wise(encode(model), goal_of(model, strength), {.steps = 5000});
    ASSERT_TRUE(check_sample(model, sample.rows, Scope::all, strength, 0).passed());
  }
}

TEST(TWise, NoSampleIsSmallerThanTheLowerBound) {
  Random random(4);
  int tight = 0;
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = round % 10 == 0 ? free_model(4) : random_model(random, 4 + random.below(3));
    const Sample products = all_products(model);
    SamplingGoal goal = goal_of(model, 1 + random.below(3));
    goal.already_covering = random_rows(random, products, model.size(), random.below(2));
    const TWiseSample sample = sample_t_wise(encode(model), goal, {.steps = 1000});

    auto open = interactions_in(products, goal.features, goal.strength);
    for (const auto& known : interactions_in(goal.already_covering, goal.features, goal.strength)) open.erase(known);
    std::vector<std::uint32_t> holders;
    for (const Interaction& interaction : open) {
      holders.push_back(0);
      for (const Configuration& product : products)
        holders.back() = 2 * holders.back() + (product.contains(interaction) ? 1 : 0);
    }
    ASSERT_TRUE(can_cover(holders, sample.rows.size()));
    ASSERT_TRUE(sample.lower_bound == 0 || !can_cover(holders, sample.lower_bound - 1));
    tight += sample.lower_bound == sample.rows.size() ? 1 : 0;
  }
  EXPECT_GT(tight, 130);
}

TEST(TWise, FindsTheKnownSmallestArraysForFreeFeatures) {
  for (const auto& [features, rows] : {std::pair(3, 4), {4, 5}, {10, 6}, {15, 7}, {30, 8}}) {
    const FeatureModel model = free_model(features);
    const TWiseSample sample = sample_t_wise(encode(model), goal_of(model, 2), {.steps = 2'000'000});
    EXPECT_EQ(sample.rows.size(), rows) << features;
    EXPECT_EQ(sample.lower_bound, rows) << features;
  }
}

TEST(TWise, EachRowAddsTheMostToThoseBeforeIt) {
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    const FeatureModel model = random_model(random, 8);
    const SamplingGoal goal = goal_of(model, 2 + round % 2);
    const Sample rows = sample_t_wise(encode(model), goal, {.steps = 1000}).rows;
    // Equivalent and fixed features count once or not at all, so the gains are compared among the others.
    std::vector<FeatureId> distinct;
    for (const auto& members : analyze(encode(model)).equivalence_classes) distinct.push_back(members[0].feature());
    Sample before;
    const auto covered_with = [&](const Configuration& row) {
      Sample more = before;
      more.push_back(row);
      return interactions_in(more, distinct, goal.strength).size();
    };
    for (const Configuration& row : rows) {
      for (const Configuration& other : rows) ASSERT_GE(covered_with(row), covered_with(other)) << round;
      before.push_back(row);
    }
  }
}

TEST(TWise, GivesTheSameSampleWithAnyNumberOfThreads) {
  Random random(6);
  const FeatureModel model = tangled_model(random, 50);
  const auto sample_with = [&](std::size_t threads, std::uint64_t seed) {
    return sample_t_wise(encode(model), goal_of(model, 2), {.seed = seed, .steps = 100'000, .threads = threads}).rows;
  };
  const Sample alone = sample_with(1, 7);
  EXPECT_LT(alone.size(), sample_t_wise(encode(model), goal_of(model, 2), {.seed = 7, .steps = 0}).rows.size());
  EXPECT_EQ(sample_with(4, 7), alone);
  EXPECT_NE(sample_with(4, 8), alone);
}

TEST(TWise, AStopKeepsWhatIsThere) {
  const FeatureModel model = free_model(40);
  for (const bool while_shrinking : {false, true}) {
    const std::stop_source source;
    const auto progress = [&](const SamplingProgress& now) {
      if (while_shrinking ? now.complete : now.rows == 3) source.request_stop();
    };
    const TWiseSample sample = sample_t_wise(
        encode(model), goal_of(model, 3), {.steps = unlimited_steps, .stop = source.get_token(), .progress = progress});
    EXPECT_EQ(sample.complete, while_shrinking);
    EXPECT_EQ(check_sample(model, sample.rows, Scope::all, 3, 0).passed(), while_shrinking);
    EXPECT_EQ(sample.rows.size() == 3, !while_shrinking);
  }
}

TEST(TWise, ShrinksOnlyAsLongAsRowsAreWorthIt) {
  const FeatureModel model = free_model(40);
  const auto size_for = [&](double seconds) {
    return sample_t_wise(encode(model), goal_of(model, 3),
                         {.steps = unlimited_steps, .steps_per_row = steps_worth(seconds)})
        .rows.size();
  };
  EXPECT_LT(size_for(0.2), size_for(0));
}

TEST(TWise, RefusesWhatCannotFitWithAnEstimate) {
  using ::testing::HasSubstr;
  using ::testing::ThrowsMessage;
  const FeatureModel model = free_model(500);
  EXPECT_THAT([&] { sample_t_wise(encode(model), goal_of(model, 4)); },
              ThrowsMessage<UnfinishedError>(HasSubstr("20.4 GiB")));
  EXPECT_THAT([&] { sample_t_wise(encode(model), goal_of(model, 500)); },
              ThrowsMessage<UnfinishedError>(HasSubstr("all features together")));
  const FeatureModel small = free_model(20);
  EXPECT_THAT([&] { sample_t_wise(encode(small), goal_of(small, 12)); },
              ThrowsMessage<UnfinishedError>(HasSubstr("--method all")));
}

TEST(TWise, BeatsThePublishedSizesOnPublicModels) {
  SKIP_WITHOUT_SHARED();
  struct Case {
    std::string file;
    std::uint64_t valid_pairs;
    std::size_t most_rows;
  };
  for (const Case& known : {Case{"axtls.dimacs", 12'113, 14},
                            {"berkeleydb.dimacs", 10'115, 20},
                            {"soletta.xml", 19'279, 23},
                            {"eshop.xml", 188'731, 17},
                            {"busybox.dimacs", 1'387'048, 21},
                            {"financialservices01.dimacs", 917'150, 4'450},
                            {"automotive01.dimacs", 11'082'088, 1'100}}) {
    SCOPED_TRACE(known.file);
    const FeatureModel model = formats::read_model(shared() / "models" / known.file);
    const TWiseSample sample = sample_t_wise(encode(model), goal_of(model, 2), {.steps = 100'000});
    const SampleCheck check = check_sample(model, sample.rows, Scope::all, 2, 0);
    EXPECT_TRUE(check.passed());
    EXPECT_EQ(check.coverage.coverable, known.valid_pairs);
    EXPECT_LE(sample.rows.size(), known.most_rows);
  }
}

}  // namespace
}  // namespace faultline::testing
