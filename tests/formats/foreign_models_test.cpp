// What the tools of PICT, UVL and FeatureIDE accept beyond the plain forms.

#include <gmock/gmock.h>

#include "formats/models/model_file.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"
#include "helpers/small_models.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class ForeignModels : public ::testing::Test, public Scratch {
 protected:
  std::size_t count(const std::string& name, const std::string& text) {
    const auto warn = [&](const Notice& notice) { warnings += render(notice); };
    return all_products(formats::read_model(write(name, text), warn)).size();
  }
  /// Of a reader that has nobody to warn, as in a hunt.
  std::string strict_error(const std::string& name) const {
    return refusal([&] { formats::read_model(path() / name); });
  }

  std::string warnings;
};

TEST_F(ForeignModels, PictTakesACommaForTheColonAndAnOrderAfterTheName) {
  EXPECT_EQ(count("m.pict", "Size, 1, 2, 3\nKind @ 3: a, b\nIF [Size] = 1 THEN [Kind] = \"a\";\n"), 5);
  EXPECT_EQ(warnings, "");
}

TEST_F(ForeignModels, PictTestsTheSignOfAValue) {
  EXPECT_EQ(count("m.pict", "A: 1, 2, ~9\nB: x, y\nIF IsNegative(A) THEN [B] = \"x\";\n"), 5);
}

TEST_F(ForeignModels, APictRuleOnAnUnknownParameterIsNeverDroppedInSilence) {
  EXPECT_EQ(count("m.pict", "A: 1, 2\nB: 1, 2\n[C] = 1;\n[A] <> [B];\n"), 2);
  EXPECT_THAT(warnings, HasSubstr("m.pict:3"));
  EXPECT_THAT(strict_error("m.pict"), HasSubstr("m.pict:3"));
}

TEST_F(ForeignModels, AUvlFeatureWithATypeIsOnOrOffAndARuleOnItsValueIsNamed) {
  EXPECT_EQ(count("m.uvl", "features\n  R\n    optional\n      Integer N\n      A\nconstraints\n  N > 3\n  A => N\n"),
            3);
  EXPECT_THAT(warnings, HasSubstr("m.uvl:7"));
  EXPECT_THAT(strict_error("m.uvl"), HasSubstr("m.uvl:"));
}

TEST_F(ForeignModels, DimacsWithFewerClausesThanItAnnouncesGetsAWarning) {
  EXPECT_EQ(count("m.dimacs", "p cnf 2 2\n1 2 0\n"), 3);
  EXPECT_THAT(warnings, HasSubstr("rules may be missing"));
  EXPECT_THAT(strict_error("m.dimacs"), HasSubstr("announces 2 clauses"));
}

TEST_F(ForeignModels, AFeatureIdeRuleOutsideItsSectionIsRefused) {
  write("m.xml",
        "<featureModel><struct><and name='R'><feature name='A'/></and></struct>\n"
        "<constraint><rule><var>A</var></rule></constraint></featureModel>");
  EXPECT_THAT(strict_error("m.xml"), HasSubstr("<constraint> holds a rule"));
}

}  // namespace
}  // namespace faultline::testing
