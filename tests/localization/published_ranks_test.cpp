#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "formats/spectra/open_spectra.hpp"
#include "helpers/places.hpp"
#include "localization/ranking.hpp"
#include "localization/sbfl.hpp"
#include "localization/varcop.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {

using namespace localization;
namespace {

struct Agreement {
  std::size_t rows = 0;
  std::size_t no_isolation = 0;
  std::size_t sbfl = 0;
  std::size_t feature = 0;
  std::size_t candidates = 0;
};

/// The published rank, where it differs from ours, must still lie among the bug's ties.
bool same_rank(const std::vector<double>& scores, const LabelledSpectra& version, const std::string& published) {
  const Ranking ranking = rank_statements(scores, candidates(version.spectra));
  const std::size_t rank = best_rank(ranking, buggy_statements(version)).value();
  EXPECT_EQ(ranking.at(std::stoul(published) - 1).rank, rank) << version.spectra.version;
  return rank == std::stoul(published);
}

void compare_row(const std::vector<std::string>& row, const LabelledSpectra& version, Agreement& agreement) {
  const Spectra& spectra = version.spectra;
  const SbflFormula formula = sbfl_formula(row[0]);
  ++agreement.rows;
  agreement.no_isolation += same_rank(varcop_scores(spectra, formula, candidates(spectra)), version, row[4]) ? 1 : 0;
  agreement.sbfl += same_rank(sbfl_scores(spectra, formula), version, row[6]) ? 1 : 0;
  agreement.feature += same_rank(feature_scores(spectra, formula), version, row[7]) ? 1 : 0;
  agreement.candidates += candidates(spectra).count() == std::stoul(row[9]) ? 1 : 0;
}

TEST(PublishedRanks, AreReproducedOnBankAccountExceptWhereFileOrderBrokeTies) {
  SKIP_WITHOUT_SHARED();
  std::map<std::string, LabelledSpectra> versions;
  formats::open_spectra(
      testing::shared() / "false-pass/bankaccount-1bug.jsonl.xz",
      [&](const LabelledSpectra& version) { versions[version.spectra.version] = version; },
      [](const Notice& problem) { ADD_FAILURE() << render(problem); });
  const SourceText table = read_text(testing::shared() / "false-pass/published-ranks-bankaccount.csv");

  Agreement five;
  Agreement others;
  for (const std::string_view line : split_lines(table.text)) {
    std::istringstream cells{std::string(line)};
    std::vector<std::string> row;
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
    if (row[0] == "formula") continue;
    const bool common = std::string_view("Tarantula Ochiai Op2 Barinel Dstar").find(row[0]) != std::string_view::npos;
    compare_row(row, versions.at(row[1]), common ? five : others);
  }

  EXPECT_EQ(five.rows, 365);
  EXPECT_EQ(five.no_isolation, 365);
  EXPECT_EQ(five.sbfl, 362);
  EXPECT_EQ(five.rows + others.rows, 2190);
  EXPECT_EQ(five.no_isolation + others.no_isolation, 2182);
  EXPECT_EQ(five.sbfl + others.sbfl, 2110);
  EXPECT_EQ(five.feature + others.feature, 2190);
  EXPECT_EQ(five.candidates + others.candidates, 2190);
}

}  // namespace
}  // namespace faultline
