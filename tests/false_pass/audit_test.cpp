#include "false_pass/audit.hpp"

#include <gmock/gmock.h>

#include "false_pass/labelling.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "helpers/places.hpp"
#include "model/random.hpp"
#include "small_spectra.hpp"

namespace faultline::testing {

using namespace false_pass;
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Optional;
using ::testing::UnorderedElementsAre;

Audit default_audit(const Spectra& spectra, double threshold = default_audit_threshold) {
  return audit_passes(spectra, shipped_model(AuditMethod::grouped, default_seed), {}, threshold);
}

std::vector<std::string> suspects_in(const Spectra& spectra, const Audit& audit) {
  std::vector<std::string> names;
  for (const AuditedProduct& audited : audit.products) {
    if (audited.false_passing) names.push_back(spectra.products[audited.product].name);
  }
  return names;
}

TEST(Audit, GroupsTwoFaultsAndSuspectsTheProductsThatContainEither) {
  const Spectra spectra = two_faults();
  const Audit audit = default_audit(spectra);
  EXPECT_THAT(suspects_in(spectra, audit), ElementsAre("A-untested", "B-untested"));
  std::vector<std::pair<std::vector<std::string>, std::size_t>> faults;
  faults.reserve(audit.faults.size());
  for (const SuspectedFault& fault : audit.faults) faults.emplace_back(fault.tests, fault.statements.at(0));
  EXPECT_THAT(faults, UnorderedElementsAre(::testing::Pair(ElementsAre("a"), 2), ::testing::Pair(ElementsAre("b"), 5)));
}

TEST(Audit, SaysWhyAndWhatASuspectsTestsMiss) {
  const Audit audit = default_audit(two_faults());
  const AuditedProduct& suspect = audit.products.at(0);
  EXPECT_THAT(suspect.reasons.at(0), HasSubstr("contains a.c:3"));
  EXPECT_THAT(suspect.missed_statements, ElementsAre(2));
  EXPECT_THAT(suspect.missed_tests, ElementsAre("a"));
  EXPECT_THAT(audit.products.at(2).reasons, IsEmpty());
}

TEST(Audit, TheThresholdDecidesAndRemovalDropsOnlySuspects) {
  const Spectra spectra = two_faults();
  EXPECT_EQ(without_suspects(spectra, default_audit(spectra, 0)).products.size(), 4);
  EXPECT_EQ(without_suspects(spectra, default_audit(spectra, 1)), spectra);
  EXPECT_EQ(without_suspects(spectra, default_audit(spectra)).products.at(4).name, "plain");
}

TEST(Audit, NamesWhatStandsInItsWay) {
  Spectra spectra = spectra_with_statements(2);
  EXPECT_THAT(obstacle_to_audit(spectra), Optional(HasSubstr("no product fails")));
  add_product(spectra, "blind", {failing("t", {})});
  EXPECT_THAT(obstacle_to_audit(spectra), Optional(HasSubstr("no product passes")));
  add_product(spectra, "passes", {passing("t", {0})});
  EXPECT_THAT(obstacle_to_audit(spectra), Optional(HasSubstr("no failed test has coverage")));
  add_product(spectra, "fails", {failing("t", {0, 1})});
  EXPECT_THAT(obstacle_to_audit(spectra), Optional(HasSubstr("more than one test")));
  EXPECT_THROW(default_audit(spectra), UnfinishedError);
}

Spectra random_failures(Random& random) {
  Spectra spectra = spectra_with_statements(2 + random.below(30));
  std::vector<TestRun> tests;
  for (std::size_t count = 2 + random.below(25); tests.size() < count;) {
    Bits covers(spectra.statements.size());
    for (std::size_t left = 1 + random.below(4); left > 0; --left) covers.set(random.below(covers.size()));
    tests.push_back({"t", !tests.empty() && random.chance(0.4), StatementSet(covers)});
  }
  add_product(spectra, "p", tests);
  return spectra;
}

TEST(Diagnoses, AlwaysShareOutEveryFailureToAPlaceThatItExecutes) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const Spectra spectra = random_failures(random);
    const Behaviours behaviours(spectra);
    double total = 0;
    for (const Diagnosis& diagnosis : diagnose(spectra, behaviours)) {
      total += diagnosis.chance;
      std::vector<std::size_t> explained;
      for (const FailureGroup& group : diagnosis.groups) {
        for (const std::size_t failure : group.behaviours) {
          explained.push_back(failure);
          ASSERT_NEAR(group.chance_within(behaviours.all[failure].covers->bits(spectra.statements.size())), 1, 1e-9);
        }
      }
      std::ranges::sort(explained);
      ASSERT_EQ(explained, behaviours.failing);
    }
    ASSERT_NEAR(total, 1, 1e-9);
  }
}

TEST(Audit, TheShippedDefaultIsRightOnBankAccountWhichItNeverSaw) {
  SKIP_WITHOUT_SHARED();
  TrainingSet unseen;
  formats::open_spectra(
      shared() / "false-pass/bankaccount-1bug.jsonl.xz",
      [&](LabelledSpectra version) { unseen.add(std::move(version), {}); }, [](const Notice&) { FAIL(); });
  ASSERT_EQ(unseen.versions, 41);
  const Detector detector = shipped_model(AuditMethod::grouped, default_seed).without_slices;
  const auto right = std::ranges::count_if(unseen.examples, [&](const LabelledPass& example) {
    return (detector.score(example.inputs) >= default_audit_threshold) == example.false_passing;
  });
  EXPECT_GE(100 * right, 97 * std::ssize(unseen.examples));
}

}  // namespace
}  // namespace faultline::testing
