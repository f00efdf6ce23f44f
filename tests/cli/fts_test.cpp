#include <gmock/gmock.h>

#include "helpers/places.hpp"
#include "helpers/scratch.hpp"
#include "support/wording.hpp"

namespace faultline::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class FtsCommand : public ::testing::Test {
 protected:
  FtsCommand() { std::filesystem::copy(repository() / "examples/coffee", scratch.path()); }

  Outcome fts(const std::string& command, const std::string& arguments, const std::string& system = "behavior.txt") {
    return scratch.shell("faultline fts " + command + " " + system + " --model features.uvl " + arguments);
  }
  /// The message for a file that is passed after `option`, or as the system.
  std::string refused(const std::string& option, const std::string& content) {
    scratch.write("bad", content);
    const Outcome outcome =
        option.empty() ? fts("coverage", "-k 2", "bad") : fts("coverage", "-k 2 " + option + " bad");
    EXPECT_EQ(outcome.status, 2) << content;
    return outcome.err;
  }
  static std::string xml_with(const std::string& attributes) {
    return "<fts><start>s</start><states><state id='s'>\n<transition " + attributes + "/></state></states></fts>";
  }

  Scratch scratch;
};

TEST_F(FtsCommand, PrintsCoverageAndFailsUnderAThreshold) {
  scratch.write("one.txt", "espresso\n");
  scratch.write("p.csv", "ESPRESSO,CAPPUCCINO,COINS,CARD,OWN_CUP,RINSE,amount\n1,1,1,0,0,0,1\n1,0,1,0,0,0,1\n");
  const std::string arguments = "--production p.csv --tests one.txt -k 1 ";
  EXPECT_THAT(fts("coverage", arguments + "--json").out,
              HasSubstr(R"("absolute":3.0,"total":4.5,"relative":0.6666666666666666,"exact":true)"));
  EXPECT_EQ(fts("coverage", arguments + "--fail-under 66").status, 0);
  EXPECT_EQ(fts("coverage", arguments + "--fail-under 67").status, 1);
  EXPECT_THAT(fts("coverage", "-k 2000 --json").out, ::testing::ContainsRegex(R"("total":"[0-9.]+e\+[0-9]{3}")"));
}

TEST_F(FtsCommand, GivesOneResultForEveryWayOfWritingTheInputs) {
  const auto result = [&](const std::string& tests, const std::string& production, const std::string& system) {
    scratch.write("t", tests);
    scratch.write("p.csv", production);
    return fts("coverage", "--tests t --production p.csv -k 4 --json", system).out;
  };
  const std::string tests = "espresso confirm card\n";
  const std::string table = "ESPRESSO,CAPPUCCINO,COINS,CARD,OWN_CUP,RINSE,amount\n1,1,0,1,0,0,1200.5\n1,0,1,0,1,0,30\n";
  const std::string expected = result(tests, table, "behavior.txt");
  ASSERT_THAT(expected, HasSubstr("absolute"));
  for (const char* same : {"(espresso, confirm, card)", "# note\r\n\r\nt1: \"espresso\";Confirm\tcard;;\r\n",
                           "<testset><testcase id='t1'><transition action='espresso'/><transition action='epsilon'/>"
                           "<transition action='confirm'/><transition action='card'/></testcase></testset>"}) {
    EXPECT_EQ(result(same, table, "behavior.txt"), expected) << same;
  }
  EXPECT_EQ(result(tests,
                   "\xEF\xBB\xBFProduction, "
                   "2024;;;;;;;\r\n;;;;;;;\r\nProduct;Amount;Espresso;Cappuccino;Coins;Card;OWN_CUP;RINSE\r\n"
                   "Big;1.200,5;TRUE;TRUE;FALSE;TRUE;FALSE;FALSE\r\nSmall;30;1;0;1;0;1;0\r\nTotal;1.230,5;;;;;;\r\n",
                   "behavior.txt"),
            expected);
  ASSERT_EQ(scratch.shell("faultline fts convert behavior.txt -o a.fts && faultline fts convert a.fts -o b.txt").status,
            0);
  EXPECT_EQ(result(tests, table, "a.fts"), expected);
  EXPECT_EQ(result(tests, table, "b.txt"), expected);
}

TEST_F(FtsCommand, ConvertsOddNamesAndKeepsThePrecedenceOfVibes) {
  scratch.write(
      "a.fts",
      xml_with("action='say \"hi\" (now)' fexpression='A || B &amp;&amp; !C' probability='2' impact='3' target='s'"));
  ASSERT_EQ(scratch.shell("faultline fts convert a.fts -o a.txt && faultline fts convert a.txt -o b.xml").status, 0);
  EXPECT_EQ(scratch.read("a.txt"), "start s\n\ns -> s: 'say \"hi\" (now)'  if (A || B) && !C  risk 6\n");
  EXPECT_THAT(scratch.read("b.xml"), HasSubstr(R"(fexpression="(A || B) &amp;&amp; !C" risk="6")"));
}

TEST_F(FtsCommand, TakesRisksByActionFromATable) {
  scratch.write("r.csv", "Action;Probability;Impact\nespresso;0,5;20\ncappuccino;0;1\nrinse;0;1\n");
  scratch.write("p.csv", "feature,probability\nESPRESSO,1\n");
  EXPECT_THAT(fts("coverage", "--risks r.csv --production p.csv -k 1 --json").out, HasSubstr(R"("total":10.0)"));
}

TEST_F(FtsCommand, NamesFileLineAndCauseOfBadInput) {
  EXPECT_THAT(refused("", xml_with("target='s' fexpression='CARD &amp;&amp; COIN'")),
              AllOf(HasSubstr("bad:2:53: error: unknown feature 'COIN'"), HasSubstr("did you mean 'COINS'?")));
  EXPECT_THAT(refused("", xml_with("target='s' risk='-1'")), HasSubstr("bad:2:30: error: the risk is negative"));
  EXPECT_THAT(refused("", xml_with("target='t'")), HasSubstr("bad:2:21: error: unknown state 't'"));
  EXPECT_THAT(refused("", xml_with("target='s' fexpresion='CARD'")), HasSubstr("did you mean 'fexpression'?"));
  EXPECT_THAT(refused("", "<fts><states/></fts>"), HasSubstr("bad:1:2: error: the system has no start state"));
  EXPECT_THAT(refused("", "a -> b: go\n"), HasSubstr("no start state"));
  EXPECT_THAT(refused("", "start a\na -> b: go risk -2\n"), HasSubstr("bad:2:17: error: the risk is negative"));
  EXPECT_THAT(refused("--tests", "espresso\nespresso cancle\n"), HasSubstr("bad:2:10: error: unknown action 'cancle'"));
  EXPECT_THAT(refused("--tests", "espresso brew\n"), HasSubstr("bad:1:10: error: the test t1 is invalid at step 2"));
  EXPECT_THAT(refused("--risks", "action,risk\nbrwe,1\n"), HasSubstr("bad:2:1: error: unknown action"));
  const std::string header = "ESPRESSO,CAPPUCCINO,COINS,CARD,OWN_CUP,RINSE,amount\n";
  EXPECT_THAT(refused("--production", header + "1,0,1,0,0,1,5\n"),
              AllOf(HasSubstr("bad:2:1"), HasSubstr("RINSE => CAPPUCCINO")));
  EXPECT_THAT(refused("--production", header + "1,0,1,0,0,0,-5\n"),
              HasSubstr("bad:2:13: error: the amount is negative"));
}

TEST_F(FtsCommand, WritesSuitesThatReadBackWithTheSameCoverage) {
  const auto risk_line = [](const std::string& text) {
    return std::string(split_lines(text.substr(text.find("Risk covered"))).at(0));
  };
  for (const std::string file : {"out.txt", "out.xml"}) {
    const Outcome generated = fts("generate", "-k 6 --steps 50 --products p.csv -o " + file);
    EXPECT_EQ(risk_line(fts("coverage", "-k 6 --tests " + file).out), risk_line(generated.out));
    EXPECT_EQ(risk_line(fts("prioritize", "--tests " + file).out), risk_line(generated.out));
  }
  EXPECT_THAT(scratch.read("p.csv"), HasSubstr("CoffeeMachine,Drinks,"));
  EXPECT_EQ(fts("generate", "-k 6").status, 2);
  EXPECT_EQ(fts("generate", "-k 6 --coverage 90 --steps 10").status, 3);
}

TEST_F(FtsCommand, DrawsRiskAndCoverageAndKeepsNamesAsText) {
  scratch.write("s.txt", "start a\na -> '<b>\"\\N&amp;': go risk 9\na -> a: stay\n");
  scratch.write("t.txt", "go\n");
  ASSERT_EQ(fts("draw", "--tests t.txt -o s.svg", "s.txt").status, 0);
  EXPECT_THAT(scratch.read("s.svg"),
              AllOf(HasSubstr("risk 9"), HasSubstr("stroke-dasharray"), HasSubstr("&lt;b&gt;&quot;\\N&amp;amp;")));
}

TEST_F(FtsCommand, GeneratedTestsExposeTheExamplesFaultOnlyWhereBothFeaturesMeet) {
  ASSERT_EQ(fts("generate", "--production production.csv -k 6 --steps 80 -o new.txt").status, 0);
  const auto failures = [&](const std::string& defines) {
    return scratch
        .shell("cc -DESPRESSO -DCAPPUCCINO -DCOINS " + defines +
               " -o coffee coffee.c && cut -d: -f2 new.txt |"
               " while read -r test; do ./coffee \"$test\"; [ $? != 1 ] || echo failed; done")
        .out;
  };
  EXPECT_THAT(failures("-DRINSE -DOWN_CUP"), HasSubstr("failed"));
  EXPECT_EQ(failures("-DRINSE"), "");
  EXPECT_EQ(failures("-DOWN_CUP"), "");
}

TEST_F(FtsCommand, KeepsAFeatureCalledTrueApartFromTheConstant) {
  scratch.write("a.txt", "start s\ns -> s: go if \"True\"\n");
  ASSERT_EQ(scratch.shell("faultline fts convert a.txt -o b.txt").status, 0);
  EXPECT_THAT(scratch.read("b.txt"), HasSubstr("if \"True\""));
}

}  // namespace
}  // namespace faultline::testing
