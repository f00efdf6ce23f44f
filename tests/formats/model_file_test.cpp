#include "formats/models/model_file.hpp"

#include <gmock/gmock.h>

#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"
#include "helpers/small_models.hpp"
#include "model/notation.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ModelFile : public ::testing::Test {
 protected:
  FeatureModel read(const std::string& name, const std::string& text) { return read_model(scratch.write(name, text)); }
  std::string error(const std::string& name, const std::string& text) {
    return refusal([&] { read(name, text); });
  }
  static std::vector<std::string> names(const FeatureModel& model) {
    return selected_names(model, Configuration(Bits(model.size(), true)));
  }
  static std::string repeated(const std::string& text, std::size_t times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
  }

  Scratch scratch;
  const std::string tree = "features\n  R\n    optional\n      A\n      B\n";
};

TEST_F(ModelFile, UvlKeepsOrderLinesAndAbstractFeatures) {
  const FeatureModel model =
      read("m.UVL",
           "\xEF\xBB\xBF// note\r\nfeatures\r\n\tR {abstract,\r\n cost 1}\r\n\t\t[1..*] /* x */\r\n"
           "\t\t\t\"A b\" {constraint \"A b\" => C}\r\n\t\t\tBoolean C\r\nconstraints\r\n\t(R &\r\nC)");
  EXPECT_THAT(names(model), ElementsAre("R", "A b", "C"));
  EXPECT_TRUE(model.features()[0].abstract);
  EXPECT_EQ(model.features()[2].line, 7);
  EXPECT_EQ(model.groups.at(0).line, 5);
  EXPECT_EQ(model.constraints.at(0).line, 6);
  EXPECT_EQ(model.constraints.at(1).line, 9);
  EXPECT_EQ(all_products(model).size(), 2);
}

TEST_F(ModelFile, UvlOperatorsBindAsInItsGrammar) {
  const FeatureModel model = free_model(3);
  const auto shown = [&](const std::string& text) { return to_text(model, parse_constraint({"c", text}, model)); };
  EXPECT_EQ(shown("!F0 | F1 & F2 => F0 <=> F1"), "((!F0 | (F1 & F2)) => F0) <=> F1");
  EXPECT_EQ(shown("F0 => F1 => F2"), "(F0 => F1) => F2");
  EXPECT_EQ(shown("F0 && !F1 && F2"), "F0 & !F1 & F2");
}

TEST_F(ModelFile, UvlErrorsPointAtTheCause) {
  EXPECT_THAT(error("m.uvl", tree + "constraints\n  A => Bb\n"),
              AllOf(HasSubstr("m.uvl:7:8: error: unknown feature 'Bb'"), HasSubstr("^~ did you mean 'B'?")));
  EXPECT_THAT(error("m.uvl", tree + "constraints\n  A =>\n  B\n"), HasSubstr(":7:7: error: expected a feature after"));
  EXPECT_THAT(error("m.uvl", tree + "constraints\n  (A | B\n  B\n"), HasSubstr(":7:3: error: this parenthesis"));
  EXPECT_THAT(error("m.uvl", tree + "constraints\n  A and B\n"), HasSubstr(":7:5: error: expected an operator"));
  EXPECT_THAT(error("m.uvl", tree + "     C\n"), HasSubstr(":6:6: error: this line is indented like none"));
  EXPECT_THAT(error("m.uvl", tree + "    optinal\n      C\n"), HasSubstr("did you mean 'optional'?"));
  EXPECT_THAT(error("m.uvl", tree + "    or\n"), HasSubstr(":6:5: error: this group has no features"));
  EXPECT_THAT(error("m.uvl", tree + "      A\n"), HasSubstr("already declared on line 4"));
  EXPECT_THAT(error("m.uvl", tree + "  S\n"), HasSubstr("second root"));
}

TEST_F(ModelFile, UvlImportsKeepAnAliasOnlyWhereNamesClash) {
  scratch.write("parts/wheel.uvl", "features\n  Wheel\n    optional\n      Disc\nconstraints\n  Wheel => Disc\n");
  scratch.write("bell.uvl", "features\n  Bell\n");
  const FeatureModel model =
      read("bike.uvl",
           "imports\n  parts.wheel as front\n  parts.wheel as back\n  bell\n"
           "features\n  Bike\n    optional\n      front.Wheel\n      back.Wheel\n      bell.Bell\n"
           "constraints\n  front.Disc => bell.Bell\n");
  EXPECT_THAT(names(model), ElementsAre("Bike", "front.Wheel", "front.Disc", "back.Wheel", "back.Disc", "Bell"));
  EXPECT_EQ(all_products(model).size(), 6);
}

TEST_F(ModelFile, UvlImportsThatAreMissingOrCyclicAreRefused) {
  EXPECT_THAT(error("a.uvl", "imports\n  b\nfeatures\n  b.B\n"), HasSubstr("a.uvl:2:3: error: cannot import"));
  EXPECT_THAT(error("a.uvl", "imports\n  a\nfeatures\n  A\n    optional\n      a.A\n"), HasSubstr("imports itself"));
}

TEST_F(ModelFile, DeepNestingIsRefusedButLongChainsAndDeepTreesAreRead) {
  constexpr std::size_t many = 20000;
  const std::string start = tree + "constraints\n  ";
  for (const char* piece : {"(", "!", "A => "}) {
    EXPECT_THAT(error("m.uvl", start + repeated(piece, many) + "A"), HasSubstr("limit of 1000 levels")) << piece;
  }
  EXPECT_THAT(error("m.uvl", tree + "      C " + repeated("{a ", many)), HasSubstr("limit of 1000 levels"));
  EXPECT_EQ(read("m.uvl", start + repeated("A | ", many) + "B").constraints.at(0).formula.operands.size(), many + 1);

  std::string nest;
  for (std::size_t level = 0; level < many; ++level) nest += "<and name='F" + std::to_string(level) + "'>";
  const std::string head = "<featureModel><struct>" + nest + repeated("</and>", many) + "</struct><constraints><rule>";
  const std::string tail = "</rule></constraints></featureModel>";
  EXPECT_EQ(read("m.xml", head + repeated("<disj><var>F1</var>", many) + repeated("</disj>", many) + tail).size(),
            many);
  EXPECT_THAT(error("m.xml", head + repeated("<not>", many) + "<var>F1</var>" + repeated("</not>", many) + tail),
              HasSubstr("limit of 1000 levels"));
}

TEST_F(ModelFile, FeatureIdeRulesCarryLinesAndErrorsCarets) {
  const auto with_rule = [](const std::string& rule) {
    return "<featureModel><struct><and name='R'>\n<feature name='A'/><feature name='B'/><feature "
           "name='C'/></and></struct>\n"
           "<constraints><rule>" +
           rule + "</rule></constraints></featureModel>";
  };
  const FeatureModel model = read("m.xml", with_rule("<atmost1><var>A</var><var> B </var><var>C</var></atmost1>"));
  EXPECT_EQ(all_products(model).size(), 4);
  EXPECT_EQ(model.constraints.at(0).line, 3);
  EXPECT_THAT(error("m.xml", with_rule("<var>D</var>")), HasSubstr("m.xml:3:25: error: unknown feature 'D'"));
  EXPECT_THAT(error("m.xml", with_rule("<imp><var>A</var></imp>")), HasSubstr("<imp> has 1 operand"));
  EXPECT_THAT(error("m.xml", with_rule("<var>A")), HasSubstr("not well-formed"));
  EXPECT_THAT(error("m.xml", "<project/>"), HasSubstr("<project> is not a feature model"));
}

TEST_F(ModelFile, DimacsNamesItsVariablesAndChecksItsHeader) {
  const FeatureModel model = read("m.dimacs", "c 2 Two words\nc 1 One\np cnf 3 2\n1 -2\n 0 3 0\n");
  EXPECT_THAT(names(model), ElementsAre("One", "Two words", "3"));
  EXPECT_TRUE(model.features()[2].abstract);
  EXPECT_EQ(all_products(model).size(), 3);
  EXPECT_THAT(error("m.cnf", "p cnf 2 1\n1 -3 0\n"), HasSubstr("m.cnf:2:3: error: variable 3"));
  EXPECT_THAT(error("m.cnf", "p cnf 2 2\n1 0\n"), HasSubstr("announces 2 clauses, but the file has 1"));
  EXPECT_THAT(error("m.cnf", "p cnf 2 1\n1 2"), HasSubstr("the 0 that ends a clause"));
  EXPECT_THAT(error("m.cnf", "p cnf 4000000000 0\n"), HasSubstr("limit"));
}

TEST_F(ModelFile, SxfmFallsBackOnIdsWhereNamesRepeat) {
  const std::string head =
      "<feature_model>\n<feature_tree>\n:r Shop\n\t:o Mail (m1)\n\t:g [1,*]\n\t\t: Mail(m2)\n\t\t: Q &amp; A (qa)\n"
      "</feature_tree>\n<constraints>\n";
  const FeatureModel model = read("m.sxfm", head + "c1:~m1 or qa\n</constraints></feature_model>");
  EXPECT_THAT(names(model), ElementsAre("Shop", "m1", "m2", "Q & A"));
  EXPECT_EQ(model.constraints.at(0).line, 10);
  EXPECT_EQ(all_products(model).size(), 5);
  EXPECT_THAT(error("m.xml", head + "c1: ~m3\n</constraints></feature_model>"), HasSubstr(":10:6: error: unknown"));
}

}  // namespace
}  // namespace faultline::testing
