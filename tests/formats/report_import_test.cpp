#include "formats/spectra/report_import.hpp"

#include <gmock/gmock.h>

#include "helpers/scratch.hpp"

namespace faultline {

using namespace formats;
namespace {

class ReportImport : public ::testing::Test {
 protected:
  /// A line for each test of the first product: its name, "!" if it failed, and what it covers.
  std::vector<std::string> imported(const ImportOptions& options = {}) {
    spectra = import_reports(std::vector{scratch.path() / "runs"}, options,
                             [this](const Notice& problem) { warnings += render(problem, "warning"); });
    std::vector<std::string> lines;
    for (const TestRun& test : spectra.products.front().tests) {
      std::string& line = lines.emplace_back(test.name + (test.passed ? "" : "!"));
      test.covers.for_each([&](std::size_t at) { line += " " + spectra.statements[at].id; });
    }
    return lines;
  }

  testing::Scratch scratch;
  Spectra spectra;
  std::string warnings;
};

TEST_F(ReportImport, MergesRepeatedLcovRecordsAndMatchesThemWithVerdicts) {
  scratch.write("runs/one/features.txt", "SSL\r\n\r\nZLIB\r\n");
  scratch.write(
      "runs/one/all.info",
      "TN:Net_Sends\nSF:a.c\nFN:1,f\nDA:1,1\nDA:2,0\nDA:3,0\nBRDA:1,0,0,-\nend_of_record\n"
      "TN:Net_Idles\nSF:a.c\nDA:1,1e+06\nend_of_record\nTN:Net_Sends\nSF:./a.c\nDA:1,0\nDA:2,5\nend_of_record\n");
  scratch.write("runs/one/junit.xml", R"(<testsuites><testsuite><testcase classname="Net" name="Idles"/>
    <testcase classname="Net" name="Sends"><failure>/ci/net_test.cc:12: Failure</failure></testcase>
    <testcase classname="Net" name="Later"><skipped/></testcase></testsuite></testsuites>)");
  scratch.write("runs/two/features.txt", "IPV6\n");
  scratch.write("runs/two/passed/t.info", "SF:b.c\nDA:1,1\nend_of_record\n");
  EXPECT_THAT(imported(), ::testing::ElementsAre("Net.Idles a.c:1", "Net.Sends! a.c:1 a.c:2"));
  EXPECT_EQ(warnings, "");
  EXPECT_THAT(spectra.features, ::testing::ElementsAre("SSL", "ZLIB", "IPV6"));
  EXPECT_EQ(spectra.products[0].configuration, Configuration(StatementSet{0, 1}.bits(3)));
  EXPECT_EQ(spectra.products[0].contains, (StatementSet{0, 1, 2}.bits(4)));
  EXPECT_EQ(spectra.products[0].tests[1].stack, (std::vector<FileLine>{{"/ci/net_test.cc", 12}}));
}

TEST_F(ReportImport, FindsJacocoAndCloverFilesInTheProjectAndLeavesTestsOut) {
  scratch.write("app/src/main/bank/A.java", "");
  scratch.write("app/src/test/bank/ATest.java", "");
  scratch.write("runs/ATest#pays/jacoco.xml", R"(<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
    <report><group><package name="bank"><sourcefile name="A.java"><line nr="3" mi="1" ci="2"/><line nr="4" mi="1" ci="0"/>
    </sourcefile><sourcefile name="ATest.java"><line nr="7" ci="1"/></sourcefile></package></group></report>)");
  scratch.write("runs/opens.xml", R"(<coverage><project><file name="C:\ci\src\main\bank\A.java">
    <line num="4" count="1" type="stmt"/></file></project></coverage>)");
  scratch.write("runs/TEST-bank.ATest.xml", R"x(<testsuite><testcase classname="bank.ATest" name="opens()"/>
    <testcase classname="bank.ATest" name="pays"><error><![CDATA[java.lang.Error: at 12:30
      at app//bank.A$Inner.pay(A.java:3)]]></error></testcase></testsuite>)x");
  EXPECT_THAT(
      imported({scratch.path() / "app", {"src/test/"}}),
      ::testing::ElementsAre("bank.ATest.opens() src/main/bank/A.java:4", "bank.ATest.pays! src/main/bank/A.java:3"));
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(spectra.products[0].tests[1].stack, (std::vector<FileLine>{{"bank/A.java", 3}}));
  EXPECT_THAT(spectra.sources.code, ::testing::ElementsAre("src/main/bank/A.java"));
}

TEST_F(ReportImport, SaysWhatIsWrongWithEachBadFileAndKeepsTheRest) {
  scratch.write("runs/failed/a.info", "SF:a.c\nDA:1,1,sum\nend_of_record\n");
  scratch.write("runs/passed/b.info", "SF:a.c\nDA:9,1\nDA:1,1,other\nend_of_record\n");
  scratch.write("runs/passed/c.info", "SF:a.c\nDA:1,1\nDA:2,1");
  scratch.write("runs/passed/d.info", "SF:a.c\nDA:1,many\nend_of_record\n");
  scratch.write("runs/passed/e.xml", "<coverage><packages/></coverage>");
  scratch.write("runs/passed/f.xml", "<report><package name=");
  scratch.write("runs/g.info", "SF:a.c\nDA:1,1\nend_of_record\n");
  scratch.write("runs/junit.xml", R"(<testsuite><testcase name="h" classname="h" status="fail"/></testsuite>)");
  EXPECT_THAT(imported(), ::testing::ElementsAre("a! a.c:1"));
  EXPECT_EQ(spectra.statements.size(), 1);
  for (const char* message :
       {"b.info: warning: the checksum of a.c:1 differs", "c.info:3:1: warning: the tracefile is cut short",
        "d.info:2:1: warning: expected DA", "not a JaCoCo, Clover or JUnit report", "not well-formed",
        "without a verdict, such as 'g'", "without coverage, such as 'h'"}) {
    EXPECT_THAT(warnings, ::testing::HasSubstr(message));
  }
}

TEST_F(ReportImport, TakesLcovsBaselineForNoTestAndASystemHeaderForNoProjectFile) {
  scratch.write("app/a.c", "");
  scratch.write("app/error.h", "");
  const std::string baseline = "TN:\nSF:/ci/a.c\nDA:1,0\nDA:2,0\nend_of_record\n";
  scratch.write("runs/base.info", baseline);
  scratch.write("runs/failed/all.info", baseline + "TN:t\nSF:/ci/a.c\nDA:1,1\nend_of_record\n" +
                                            "SF:/usr/include/x86_64-linux-gnu/bits/error.h\nDA:9,1\nend_of_record\n");
  EXPECT_THAT(imported({scratch.path() / "app"}), ::testing::ElementsAre("t! a.c:1"));
  EXPECT_EQ(spectra.statements.size(), 2);
  EXPECT_EQ(warnings, "");
}

TEST_F(ReportImport, JoinsTheRunsOfAMethodAndCoversTheLineThatThrew) {
  const std::string report = R"(<report><package name="bank"><sourcefile name="A.java">
    <line nr="3" mi="0" ci="2"/><line nr="6" mi="4" ci="0"/></sourcefile></package></report>)";
  scratch.write("runs/ATest#adds/target/site/jacoco/jacoco.xml", report);
  scratch.write("runs/ATest#saves/build/reports/jacoco/test/jacocoTestReport.xml", report);
  scratch.write("runs/junit.xml", R"x(<testsuite><testcase classname="bank.ATest" name="saves(Path)"/>
<testcase classname="bank.ATest" name="adds(int)[1]"/>
<testcase classname="bank.ATest" name="adds(int)[2]"><error>java.lang.RuntimeException
  at bank.ATest.adds(ATest.java:5)
Caused by: java.lang.ArithmeticException
  at bank.A.f(A.java:6)</error></testcase></testsuite>)x");
  EXPECT_THAT(imported(),
              ::testing::ElementsAre("bank.ATest.adds! bank/A.java:3 bank/A.java:6", "bank.ATest.saves bank/A.java:3"));
  EXPECT_EQ(spectra.products[0].tests[0].stack, (std::vector<FileLine>{{"bank/A.java", 6}, {"bank/ATest.java", 5}}));
  EXPECT_EQ(warnings, "");
}

TEST_F(ReportImport, RefusesAFolderWithNothingToImport) {
  scratch.write("runs/notes.txt", "");
  EXPECT_THROW(imported(), InputError);
}

}  // namespace
}  // namespace faultline
