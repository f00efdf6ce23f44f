#include "formats/spectra/benchmark_folder.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "formats/spectra/open_spectra.hpp"
#include "helpers/places.hpp"
#include "helpers/scratch.hpp"
#include "support/shell_word.hpp"

namespace faultline {

using namespace formats;
namespace {

/// Independent of how statements are numbered.
std::map<std::string, std::set<std::string>> coverage_by_name(const LabelledSpectra& version) {
  const Spectra& spectra = version.spectra;
  std::map<std::string, std::set<std::string>> all{{"bugs", {version.bugs.at(0).statement, version.bugs[0].mutation}}};
  for (const Product& product : spectra.products) {
    std::set<std::string>& own = all[product.name + (product.failed ? " failed" : "")];
    product.contains.for_each([&](std::size_t at) { own.insert(spectra.statements[at].id); });
    product.configuration.bits().for_each([&](std::size_t at) { own.insert(spectra.features[at]); });
    for (const TestRun& test : product.tests) {
      std::set<std::string>& covered = all[product.name + test.name + (test.passed ? "" : " failed")];
      test.covers.for_each([&](std::size_t at) { covered.insert(spectra.statements[at].id); });
    }
  }
  return all;
}

TEST(BenchmarkFolder, GivesTheSameSpectraAsTheSharedExport) {
  SKIP_WITHOUT_SHARED();
  const testing::Scratch scratch;
  const std::filesystem::path data = testing::shared() / "false-pass";
  ASSERT_EQ(scratch.shell("tar xf " + shell_word((data / "bankaccount-native-sample.tar.xz").string())).status, 0);
  const Warn fail = [](const Notice& problem) { ADD_FAILURE() << render(problem); };
  std::map<std::string, LabelledSpectra> exported;
  open_spectra(
      data / "bankaccount-1bug.jsonl.xz", [&](const LabelledSpectra& one) { exported[one.spectra.version] = one; },
      fail);
  std::size_t compared = 0;
  const auto compare = [&](const LabelledSpectra& version) {
    EXPECT_TRUE(coverage_by_name(version) == coverage_by_name(exported.at(version.spectra.version)));
    ++compared;
  };
  open_spectra(scratch.path(), compare, fail);
  EXPECT_EQ(compared, 2);
}

void write_small_benchmark(const testing::Scratch& scratch) {
  const auto clover = [](const std::string& path, const std::string& lines) {
    return R"(<coverage><project><package><file path=")" + path + "\">" + lines +
           "</file></package></project></coverage>";
  };
  scratch.write("config.report.csv",
                "Product\\Feature,Base,Lock,__TEST_OUTPUT__\np1,  T  ,  F  ,__FAILED__\np2,T,T,__NOASWR__\n");
  scratch.write("Base.bank.A.ROR_1.mutant.log", "ROR_1:4:void_m():a < b => a > b\n");
  scratch.write("variants/p1/src/bank/A.java", "");
  scratch.write("variants/p1/coverage/spectrum_failed_coverage.xml",
                clover("bank/A.java", R"(<line num="9" count="0" featureClass="Base.bank.A" featureLineNum="4"/>)"));
  const std::string report =
      clover("/src/x/p1/src/bank/A.java", R"(<line num="9" count="2"/><line num="9" type="cond"/>)");
  scratch.write("variants/p1/coverage/failed/T.good.coverage.xml", report);
  scratch.write("variants/p1/coverage/failed/T.cut.coverage.xml", report.substr(0, 70));
  scratch.write("variants/p1/coverage/passed/T.foreign.coverage.xml", clover("/src/B.java", ""));
}

TEST(BenchmarkFolder, LosesOnlyTheTestsWhoseReportsAreBad) {
  const testing::Scratch scratch;
  write_small_benchmark(scratch);
  std::vector<std::string> warnings;
  const auto [spectra, bugs] =
      read_benchmark_spectra(scratch.path(), [&](const Notice& problem) { warnings.push_back(problem.place.file); });
  EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("T.foreign"), ::testing::HasSubstr("T.cut")));
  ASSERT_EQ(spectra.products.size(), 1);
  EXPECT_EQ(spectra.products[0].tests, (std::vector<TestRun>{{"T.good", false, {0}}}));
  EXPECT_EQ(spectra.products[0].sources.composed, (std::vector<ComposedLine>{{{"src/bank/A.java", 9}, 0}}));
  EXPECT_EQ(spectra.statements, (std::vector<Statement>{{"Base.bank.A.4", {"features/Base/bank/A.java", 4}}}));
  EXPECT_EQ(bugs, (std::vector<SeededBug>{{"Base.bank.A.4", "ROR_1"}}));
}

TEST(BenchmarkFolder, ListsProductsWhateverTheirVerdicts) {
  const testing::Scratch scratch;
  write_small_benchmark(scratch);
  scratch.write("config.report.csv",
                "Product\\Feature;Base;Lock;__TEST_OUTPUT__\r\np1;T;F;nonsense\r\np2;T;\" t \";\r\n");
  const auto [features, products] = read_benchmark_products(scratch.path());
  EXPECT_THAT(features, ::testing::ElementsAre("Base", "Lock"));
  ASSERT_EQ(products.size(), 2);
  EXPECT_EQ(products[0].code, scratch.path() / "variants/p1/src");
  EXPECT_TRUE(products[0].tests.empty());
  EXPECT_TRUE(products[1].configuration.selects(feature_at(1)));
}

}  // namespace
}  // namespace faultline
