#include "false_pass/attributes.hpp"

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "false_pass/labelling.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "helpers/places.hpp"
#include "localization/slicer_factory.hpp"
#include "small_spectra.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::testing {

using namespace false_pass;
namespace {

void fail_on_warning(const Notice& warning) { ADD_FAILURE() << render(warning); }

/// By version and product: label, converted, eligible, ddu, noncov, iv, cr, bscp.
std::map<std::pair<std::string, std::string>, std::vector<std::string>> recomputed_rows() {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> rows;
  const SourceText table = read_text(shared() / "false-pass/recomputed-attributes.csv");
  for (const std::string_view line : split_lines(table.text)) {
    std::istringstream row{std::string(line)};
    std::vector<std::string> cells;
    for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
    rows[{cells.at(1), cells.at(2)}] = {cells.begin() + 3, cells.end()};
  }
  return rows;
}

TEST(Attributes, MatchTheRecomputedTableWithItsLabels) {
  SKIP_WITHOUT_SHARED();
  const auto rows = recomputed_rows();
  std::size_t compared = 0;
  const auto compare = [&](LabelledSpectra version) {
    version = with_failures_hidden(std::move(version));
    const Spectra& spectra = version.spectra;
    if (obstacle_to_audit(spectra)) return;
    const bool fit = is_fit_for_training(version);
    for (const MeasuredProduct& measured : measure_attributes(spectra, Behaviours(spectra))) {
      const Product& product = spectra.products[measured.product];
      SCOPED_TRACE(spectra.version + " " + product.name);
      const std::vector<std::string>& row = rows.at({spectra.version, product.name});
      const Attributes& own = measured.attributes;
      ASSERT_EQ(product.contains.intersects(buggy_statements(version)), row[0] == "FP");
      ASSERT_EQ(fit, row[2] == "1");
      std::size_t column = 3;
      for (const double value : {own.ddu, own.noncov, own.iv, own.cr, own.bscp}) {
        ASSERT_NEAR(value, std::stod(row[column++]), 1e-4);
      }
      ++compared;
    }
  };
  for (const std::string name : {"bankaccount-1bug", "elevator-2020", "gpl-2020"}) {
    formats::open_spectra(shared() / "false-pass" / (name + ".jsonl.xz"), compare, fail_on_warning);
  }
  EXPECT_EQ(compared, 3642);
}

TEST(Attributes, AreThoseWorkedOutByHand) {
  Spectra spectra = spectra_with_statements(7);
  add_product(spectra, "fails", {failing("f", {0, 1, 2, 3, 4}), passing("near", {0, 1, 2, 3, 4, 5})});
  add_product(spectra, "misses", {passing("a", {0, 1}), passing("b", {0, 1}), passing("c", {0, 6})}, {2, 3, 4});
  add_product(spectra, "one test", {passing("near", {0, 1, 2, 3, 4})});
  const std::vector<MeasuredProduct> measured = measure_attributes(spectra, Behaviours(spectra));
  ASSERT_EQ(measured.size(), 2);
  const Attributes& misses = measured[0].attributes;
  EXPECT_DOUBLE_EQ(misses.bscp, 1 / std::sqrt(2));
  EXPECT_DOUBLE_EQ(misses.noncov, 3.0 / 5);
  EXPECT_DOUBLE_EQ(misses.ddu, 1 - (2.0 / 3) * (2.0 / 3) * (4.0 / 6));
  EXPECT_EQ(misses.iv, 1);
  EXPECT_EQ(misses.cr, 0);
  const Attributes& one_test = measured[1].attributes;
  EXPECT_EQ(one_test.ddu, 1);
  EXPECT_EQ(one_test.iv, 0);
  EXPECT_EQ(one_test.cr, 1);
}

TEST(Attributes, InvolvementComparesSlicesWithThoseWhereTheStatementFails) {
  Spectra spectra = spectra_with_statements(5);
  add_product(spectra, "fails", {failing("f", {1})}, {2, 3});
  add_product(spectra, "same", {}, {1, 2, 3});
  add_product(spectra, "lacks a line", {}, {1, 3});
  const std::string whole = "int f() {\n  int a = 1;\n  a += 2;\n  return a;\n}\n";
  const std::string shorter = "int f() {\n  int a = 1;\n\n  return a;\n}\n";
  for (Product& product : spectra.products) product.sources.code = {product.contains.test(2) ? whole : shorter};
  const localization::SlicerOf slicer_of = localization::slicers_from(
      [](const SourcePaths& paths, const Warn&) {
        return std::vector<SourceText>{{"a.c", paths.code.at(0)}};
      },
      fail_on_warning);

  const Behaviours behaviours(spectra);
  std::vector<MeasuredProduct> measured = measure_attributes(spectra, behaviours);
  ASSERT_TRUE(measure_involvement(spectra, behaviours.suspicious, slicer_of, measured));
  EXPECT_DOUBLE_EQ(measured[0].attributes.invol, 1);
  EXPECT_DOUBLE_EQ(measured[1].attributes.invol, 2.0 / 3);

  spectra.products[2].sources = {};
  EXPECT_FALSE(measure_involvement(spectra, behaviours.suspicious, slicer_of, measured));
}

}  // namespace
}  // namespace faultline::testing
