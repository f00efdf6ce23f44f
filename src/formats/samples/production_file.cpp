#include "formats/samples/production_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/feature_names.hpp"
#include "formats/samples/sample_table.hpp"
#include "formats/scanner.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"

namespace faultline::formats {
namespace {

Production read_amounts(const SourceText& source, const FeatureModel& model) {
  static const std::vector<std::string> headings{"amount", "amounts", "count", "quantity", "units"};
  const SampleTable table = parse_sample_table(source, model, headings);
  if (!table.extra_column) {
    table.csv.fail(table.csv.header().back(), "the table has no column 'amount'",
                   "add one with the number of units of each product");
  }
  Production production;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    table.require_product(model, row);
    const Token cell = table.csv.row(row)[*table.extra_column];
    const double amount = table.csv.number(cell);
    if (amount < 0) table.csv.fail(cell, "the amount is negative", "use 0 or more");
    if (amount > 0) production.amounts.push_back({table.rows[row], amount});
  }
  if (production.amounts.empty())
    throw InputError({.file = source.name}, "no product has an amount above 0", "add one that has");
  return production;
}

Production read_probabilities(const CsvTable& table, const FeatureModel& model) {
  const std::size_t feature_column = table.require_column("feature");
  const std::size_t probability_column = table.require_column("probability");
  const LenientFeatureNames names(model);
  const LineIndex lines(table.source().text);
  Production production;
  Bits seen(model.size());
  for (std::size_t index = 0; index < table.size(); ++index) {
    const CsvRow row = table.row(index);
    const FeatureId feature = names.require(table.source(), row[feature_column]);
    if (seen.test(index_of(feature))) table.fail(row[feature_column], "this feature has a second row", "keep one");
    seen.set(index_of(feature));
    const Token& cell = row[probability_column];
    const double probability = table.number(cell);
    if (probability < 0 || probability > 1) table.fail(cell, "a probability is between 0 and 1", "write 0.25 or 25%");
    production.probabilities.push_back({feature, probability, {table.source().name, lines.line_at(cell.offset)}});
  }
  return production;
}

}  // namespace

Production read_production(const std::filesystem::path& path, const FeatureModel& model) {
  const CsvTable table = read_csv(path, {"feature", "probability"});
  const bool by_feature = !model.find("probability") && table.find_column("probability");
  return by_feature ? read_probabilities(table, model) : read_amounts(table.source(), model);
}

}  // namespace faultline::formats
