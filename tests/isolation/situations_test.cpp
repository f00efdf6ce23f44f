#include <fmt/core.h>
#include <gmock/gmock.h>

#include "helpers/small_models.hpp"
#include "isolation/simulated_program.hpp"
#include "isolation/verdicts.hpp"
#include "model/notation.hpp"

namespace faultline {

using namespace isolation;
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Symptoms = std::optional<std::vector<Symptom>>;

const Symptoms boom = std::vector{Symptom{"boom"}};
const Symptoms unjudged = std::vector{Symptom{.judged = false}};

class Situation : public ::testing::Test, public testing::SimulatedProgram {
 protected:
  Situation() { model = testing::free_model(12); }

  void plant(const std::string& interaction, const std::string& signature = "boom") {
    faults.push_back({testing::literals(model, interaction), signature});
  }
  [[nodiscard]] Configuration with(const std::string& features) const { return testing::selecting(model, features); }

  /// The interactions, with a question mark if unconfirmed.
  [[nodiscard]] std::vector<std::string> texts(const Conclusion& conclusion) const {
    std::vector<std::string> all;
    all.reserve(conclusion.faults.size());
    for (const Fault& fault : conclusion.faults)
      all.push_back(to_text(model, fault.interaction) + (fault.confirmed ? "" : "?"));
    return all;
  }

  void expect_with_every_seed(const std::string& start, const std::vector<std::string>& expected) {
    for (options.seed = 1; options.seed <= 10; ++options.seed) {
      observations.clear();
      EXPECT_THAT(texts(isolate({with(start)})), ::testing::UnorderedElementsAreArray(expected))
          << "seed " << options.seed;
      EXPECT_LT(observations.size(), 200U);
    }
  }

  void use_breakfast() {
    model = FeatureModel();
    model.root = model.add({"Breakfast"});
    const FeatureId drinks = model.add({"Drinks"});
    const std::vector choices{model.add({"Water"}), model.add({"Milk"}), model.add({"Juice"}), model.add({"Tea"})};
    const FeatureId cornflakes = model.add({"Cornflakes"});
    model.groups = {{*model.root, {drinks}, 1, 1}, {drinks, choices, 1, 4}, {*model.root, {cornflakes}, 0, 1}};
    model.constraints = {
        {Formula::implies(Formula::of(Literal(cornflakes, true)), Formula::of(Literal(choices[1], true)))}};
    plant("Milk !Cornflakes");
    options.size = 2;
  }
  [[nodiscard]] Configuration breakfast(const std::string& features) const {
    return with("Breakfast Drinks " + features);
  }
};

TEST_F(Situation, TheThesisNarrowsBreakfastAsInItsWorkedExample) {
  use_breakfast();
  strategy = StrategyKind::split;
  limits.most_tests = 0;
  const auto left_after = [&](const Sample& more) { return 1 + isolate(more).faults.at(0).rivals.size(); };
  EXPECT_EQ(left_after({breakfast("Milk Juice Tea"), breakfast("Water")}), 10U);
  EXPECT_EQ(left_after({breakfast("Juice Tea")}), 4U);
  EXPECT_EQ(left_after({breakfast("Water Milk Tea")}), 2U);
  EXPECT_THAT(texts(isolate({breakfast("Milk")})), ElementsAre("Milk && !Cornflakes"));
}

TEST_F(Situation, TheSplitStrategyGetsOnWhereNoProductLacksAllOtherCandidates) {
  model.constraints = {
      {Formula::implies(Formula::of(Literal(feature_at(0), true)), Formula::of(Literal(feature_at(11), true)))},
      {Formula::implies(Formula::of(Literal(feature_at(9), false)), Formula::of(Literal(feature_at(10), true)))},
      {Formula::implies(Formula::of(Literal(feature_at(7), false)), Formula::of(Literal(feature_at(8), true)))}};
  strategy = StrategyKind::split;
  options.size = 2;
  plant("F2 F4");
  expect_with_every_seed("F0 F2 F4 F7 F8 F9 F10 F11", {"F2 && F4"});
}

TEST_F(Situation, EveryStrategyIsolatesBreakfastAndNeedsNoTestWhereTheSampleSettlesIt) {
  use_breakfast();
  for (const StrategyKind kind : {StrategyKind::even_odds, StrategyKind::random, StrategyKind::split}) {
    strategy = kind;
    observations.clear();
    EXPECT_THAT(texts(isolate({breakfast("Milk Juice Tea"), breakfast("Water")})), ElementsAre("Milk && !Cornflakes"));
    observations.clear();
    EXPECT_THAT(
        texts(isolate({breakfast("Milk Juice Tea"), breakfast("Juice Tea"), breakfast("Milk Juice Tea Cornflakes")})),
        ElementsAre("Milk && !Cornflakes"));
    EXPECT_EQ(observations.size(), 3U);
  }
}

TEST_F(Situation, FindsBothFaultsWhenOneMasksTheOther) {
  plant("F0 F1", "first");
  plant("F2 !F3", "second");
  expect_with_every_seed("F0 F1 F2", {"F0 && F1", "F2 && !F3"});
}

TEST_F(Situation, FindsAMaskedFaultThatSharesALiteralWithItsMasker) {
  plant("F0 F1", "first");
  plant("F0 F2", "second");
  expect_with_every_seed("F0 F1 F2", {"F0 && F1", "F0 && F2"});
}

TEST_F(Situation, DoesNotBlameWhatMerelyAvoidsAnotherFault) {
  plant("F0", "first");
  plant("F1", "second");
  expect_with_every_seed("F1", {"F0", "F1"});
}

TEST_F(Situation, TellsAOrBApartByLogic) {
  plant("F0");
  plant("F5");
  expect_with_every_seed("F0", {"F0", "F5"});
}

TEST_F(Situation, DoesNotTakeTwoOverlappingFaultsForTheirCommonPart) {
  plant("F0 F1 F2");
  plant("F0 F1 !F3");
  expect_with_every_seed("F0 F1 F2", {"F0 && F1 && F2", "F0 && F1 && !F3"});
}

TEST_F(Situation, BlamesNoThirdInteractionThatLiesAcrossTwoWithOneMessage) {
  model = testing::free_model(4);
  plant("F0");
  plant("F1");
  // The first two failures share only F3, and no pass has it.
  const Sample given{with("F0 F2 F3"), with("F1 F3"), with("F2"), with(""),
                     with("F0"),       with("F0 F2"), with("F1"), with("F1 F2")};
  EXPECT_THAT(texts(isolate(given)), ::testing::UnorderedElementsAre("F0", "F1"));
  limits.most_tests = 0;
  observations.clear();
  EXPECT_THAT(texts(isolate(given)), ::testing::UnorderedElementsAre("F0?", "F1?"));
}

TEST_F(Situation, ReportsAFailureInEveryConfigurationAsSuch) {
  plant("");
  expect_with_every_seed("F3", {"every configuration"});
}

TEST_F(Situation, IgnoresValuesAndConfigurationsQuotedInTheMessage) {
  meddle = [&](const Configuration& tested) -> Symptoms {
    if (!tested.contains(testing::literals(model, "F1 !F2"))) return std::nullopt;
    return {{{fmt::format("got {} in config_{}", tested.bits().count(), tested.bits().words()[0])}}};
  };
  expect_with_every_seed("F1", {"F1 && !F2"});
}

TEST(Signatures, ManyErrorsThatEachShowOnceStayApartIfTheirSitesDiffer) {
  const FeatureModel model = testing::free_model(12);
  const ReducedModel reduced(encode(model));
  const auto symptoms_among = [&](const std::string& pattern, const std::string& site) {
    std::vector<Observation> observations;
    observations.reserve(model.size());
    for (std::size_t at = 0; at < model.size(); ++at) {
      observations.push_back(
          {testing::selecting(model, fmt::format("F{}", at)),
           {{.signature = fmt::format(fmt::runtime(pattern), at), .site = fmt::format(fmt::runtime(site), at)}}});
    }
    return count_votes(observations, reduced, OptionWords(model), false).symptoms.size();
  };
  EXPECT_EQ(symptoms_among("src/a.c:1{}: error: no", "src/a.c:1{}"), 12U);
  EXPECT_EQ(symptoms_among("undefined reference to 'f{}'", "f{}"), 12U);
  EXPECT_EQ(symptoms_among("src/a.c:1: wrong in config_{}", "src/a.c:1"), 1U);
  EXPECT_EQ(symptoms_among("12:00:1{} wrong", ""), 1U);
}

TEST_F(Situation, AFailedBuildDoesNotVoteOnTestsAndIsNotAskedForAgain) {
  const ReducedModel reduced(encode(model));
  const auto build_and_test = [&](const Configuration& product) -> Observation {
    if (product.contains(testing::literals(model, "F4 F5")))
      return {product, {{"no build"}}, {.whole_build = false, .tests = std::set<std::string>()}};
    if (product.contains(testing::literals(model, "F0 F1"))) return {product, {{"boom", "parse"}}};
    return {product};
  };
  observations = {build_and_test(with("F0 F1 F4 F5")), build_and_test(with("F0 F1"))};
  const Conclusion conclusion = ask_until_done(
      *make_strategy(strategy, model, reduced, options), observations, {.most_tests = 200},
      [&](std::span<const Request> requests) { return std::vector{build_and_test(requests[0].configuration)}; });
  EXPECT_THAT(texts(conclusion), ElementsAre("F4 && F5", "F0 && F1"));
  EXPECT_LT(observations.size(), 80U);
}

TEST_F(Situation, WorksAroundProductsThatCannotBeJudged) {
  plant("F0 F1");
  meddle = [&](const Configuration& tested) {
    return tested.contains(testing::literals(model, "F4 !F5")) ? unjudged : std::nullopt;
  };
  expect_with_every_seed("F0 F1", {"F0 && F1"});
}

TEST_F(Situation, StaysUnconfirmedWhenRivalsDifferOnlyWhereNothingCanBeJudged) {
  plant("F0 F1");
  meddle = [&](const Configuration& tested) { return tested.selects(feature_at(4)) ? unjudged : std::nullopt; };
  expect_with_every_seed("F0 F1", {"F0 && F1?"});
}

TEST_F(Situation, ReportsARandomFailureAsFlakyAndBlamesNothing) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Random coin(seed);
    const double chance = 0.1 + 0.2 * static_cast<double>(seed % 3);
    observations = {{with("F1"), {{"boom"}}}};
    meddle = [&](const Configuration&) { return coin.chance(chance) ? boom : std::nullopt; };
    const Conclusion conclusion = isolate({});
    EXPECT_THAT(texts(conclusion), IsEmpty()) << "seed " << seed;
    EXPECT_FALSE(conclusion.flaky.empty());
    EXPECT_LT(observations.size(), 200U) << "seed " << seed;
  }
}

TEST_F(Situation, SeesThroughOccasionalWrongVerdictsWithRepeats) {
  Random noise(7);
  const Interaction truth = testing::literals(model, "F0 !F1");
  meddle = [&](const Configuration& tested) {
    return observations.empty() || tested.contains(truth) != noise.chance(0.05) ? boom : std::nullopt;
  };
  options.repeats = 2;
  expect_with_every_seed("F0", {"F0 && !F1"});
}

TEST_F(Situation, OverrulesAGivenVerdictThatRunsContradict) {
  plant("F0 F1");
  observations = {{.configuration = with("F0 F1 F7"), .hearsay = true}};
  EXPECT_THAT(texts(isolate({with("F0 F1")})), ElementsAre("F0 && F1"));
}

TEST_F(Situation, GoesOnWhenTheFaultIsLargerThanTheSizeGiven) {
  plant("F0 F1 F2");
  options.size = 2;
  const Conclusion conclusion = isolate({with("F0 F1 F2"), with("F0 F1"), with("F0 F2"), with("F1 F2")});
  EXPECT_TRUE(conclusion.size_exceeded);
  EXPECT_THAT(texts(conclusion), ElementsAre("F0 && F1 && F2"));
}

TEST_F(Situation, BlamesTheConcreteFeatureOfAnAtomicSet) {
  const FeatureId group = model.add({.name = "Group", .abstract = true});
  model.groups = {{group, {model.add({"Member"})}, 1, 1}};
  plant("Group");
  const Conclusion conclusion = isolate({with("Group Member")});
  EXPECT_THAT(texts(conclusion), ElementsAre("Member"));
  EXPECT_THAT(conclusion.faults[0].equivalents, ElementsAre(testing::literals(model, "Group")));
}

TEST_F(Situation, APreferenceSavesTestsWhenRightAndKeepsTheAnswerWhenWrong) {
  model = testing::free_model(200);
  plant("F7 F150");
  options.size = 2;
  const auto tests_preferring = [&](std::size_t first, std::size_t second) {
    observations.clear();
    options.preferences = {{feature_at(first), 500}, {feature_at(second), 500}};
    EXPECT_THAT(texts(isolate({with("F7 F150")})), ElementsAre("F7 && F150"));
    return observations.size();
  };
  EXPECT_LT(tests_preferring(7, 150) + 5, tests_preferring(8, 151));
}

TEST_F(Situation, ParallelTestsAreInformativeTogether) {
  model = testing::free_model(200);
  plant("F7 !F150");
  options.size = 2;
  limits.jobs = 4;
  EXPECT_THAT(texts(isolate({with("F7")})), ElementsAre("F7 && !F150"));
  EXPECT_LE(observations.size(), 22U);  // there are 2^14.3 pairs
}

}  // namespace
}  // namespace faultline
