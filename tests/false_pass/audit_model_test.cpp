#include "false_pass/audit_model.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "false_pass/model_text.hpp"
#include "model/random.hpp"

namespace faultline::testing {

using namespace false_pass;
namespace {

/// False-passing where `iv` is high; the other inputs are noise.
std::vector<LabelledPass> separable_passes(std::uint64_t seed, std::size_t count) {
  Random random(seed);
  std::vector<LabelledPass> examples(count);
  for (LabelledPass& example : examples) {
    example.false_passing = random.chance(0.4);
    example.has_slices = random.chance(0.5);
    for (double& input : example.inputs) input = static_cast<double>(random.below(9)) / 8;
    example.inputs[index_of(AuditInput::iv)] =
        example.inputs[index_of(AuditInput::iv)] / 4 + (example.false_passing ? 0.75 : 0);
  }
  return examples;
}

class EachAuditMethod : public ::testing::TestWithParam<std::string> {
 protected:
  static AuditModel trained(std::size_t count) {
    return train_model(audit_method_named(GetParam()), separable_passes(1, count), default_seed);
  }
};

INSTANTIATE_TEST_SUITE_P(Methods, EachAuditMethod, ::testing::ValuesIn(audit_method_names()));

TEST_P(EachAuditMethod, LearnsARuleAndKeepsItThroughItsFile) {
  const AuditModel model = trained(300);
  const AuditModel reread = read_audit_model({"model.json", audit_model_text(model)});
  ASSERT_TRUE(reread.with_slices);
  int wrong = 0;
  for (const LabelledPass& example : separable_passes(2, 100)) {
    const double score = model.detector(example.has_slices).score(example.inputs);
    EXPECT_NEAR(reread.detector(example.has_slices).score(example.inputs), score, GetParam() == "knn" ? 0.34 : 1e-12);
    wrong += (score >= 0.5) != example.false_passing ? 1 : 0;
  }
  EXPECT_LE(wrong, 2);
}

TEST_P(EachAuditMethod, RepeatsWithItsSeed) { EXPECT_EQ(audit_model_text(trained(60)), audit_model_text(trained(60))); }

TEST_P(EachAuditMethod, ShipsReadyToUse) {
  const AuditModel model = shipped_model(audit_method_named(GetParam()), default_seed);
  for (const bool has_slices : {false, true}) {
    EXPECT_LT(model.detector(has_slices).score({0, 0, 0, 0, 0, 0, -1, 0}), 0.5);
    EXPECT_GT(model.detector(has_slices).score({1, 1, 1, 1, 1, 1, 1, 1}), 0.5);
  }
}

TEST_P(EachAuditMethod, ADamagedFileIsRefusedOrStillGivesScores) {
  const std::string text = audit_model_text(trained(12));
  Random random(5);
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    std::string damaged = text;
    damaged[random.below(text.size())] = "09-e[\" "[random.below(7)];
    try {
      const double score = read_audit_model({"model.json", damaged}).without_slices.score({});
      EXPECT_TRUE(score >= 0 && score <= 1);
    } catch (const InputError& error) {
      EXPECT_EQ(error.notice().place.file, "model.json");
      ++refused;
    }
  }
  EXPECT_GT(refused, 10);
}

TEST(AuditModel, ATreeThatLoopsIsRefused) {
  EXPECT_THROW(read_audit_model({"model.json", R"({"kind": "faultline audit model", "format": 1,
      "method": "decision-tree", "without_slices": {"inputs": ["iv"], "trees": [[[0, 0.5, 1, 0], [0, 1, 0, 0]]]}})"}),
               InputError);
}

TEST(AuditModel, TrainingNeedsBothClasses) {
  EXPECT_THROW(train_model(AuditMethod::svm, std::vector<LabelledPass>(5), default_seed), InputError);
}

}  // namespace
}  // namespace faultline::testing
