#include "formats/spectra/configuration_report.hpp"

#include <fmt/core.h>

#include <set>

#include "formats/csv_table.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

constexpr std::string_view report_verdict_column = "__test_output__";

bool report_selection(const CsvTable& table, const Token& cell) {
  const std::string word = lower_case(trim(cell.text));
  if (word == "t" || word == "true" || word == "1") return true;
  if (word == "f" || word == "false" || word == "0") return false;
  table.fail(cell, fmt::format("'{}' does not say whether the feature is selected", cell.text), "write T or F");
}

std::optional<bool> report_failure(const CsvTable& table, const Token& cell) {
  const std::string word = lower_case(trim(cell.text));
  if (word == "__failed__" || word == "__passed__") return word == "__failed__";
  if (word.empty() || word == "__noaswr__") return std::nullopt;
  table.fail(cell, fmt::format("unknown verdict '{}'", cell.text), "write __PASSED__, __FAILED__ or __NOASWR__");
}

}  // namespace

ConfigurationReport parse_configuration_report(SourceText source, ReadVerdicts verdicts) {
  const CsvTable table(std::move(source), [](std::string_view name) {
    return lower_case(name) == "product\\feature" || lower_case(name) == report_verdict_column;
  });
  const std::size_t name_column = table.find_column("Product\\Feature").value_or(0);
  const std::optional<std::size_t> verdict_column = table.find_column(report_verdict_column);
  ConfigurationReport report{.has_verdicts = verdict_column && verdicts == ReadVerdicts::yes};
  std::vector<std::size_t> feature_columns;
  std::set<std::string> features;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const Token& name = table.header()[column];
    if (column == name_column || column == verdict_column || name.text.empty()) continue;
    if (!features.insert(name.text).second) table.fail(name, "the header names this feature twice", "keep one");
    report.features.push_back(name.text);
    feature_columns.push_back(column);
  }
  if (table.size() == 0) table.fail(table.header().front(), "the table lists no product", "add a row for each");

  std::set<std::string> products;
  for (std::size_t index = 0; index < table.size(); ++index) {
    const CsvRow cells = table.row(index);
    ConfigurationReport::Row row{cells[name_column].text, Configuration(features.size())};
    if (row.name.empty() || row.name == ".." || row.name.find('/') != std::string::npos ||
        !products.insert(row.name).second) {
      table.fail(cells[name_column], fmt::format("'{}' cannot be this product's name", row.name),
                 "give each product the name of its own folder");
    }
    for (std::size_t at = 0; at < feature_columns.size(); ++at) {
      row.configuration.set({feature_at(at), report_selection(table, cells[feature_columns[at]])});
    }
    if (report.has_verdicts) row.failed = report_failure(table, cells[*verdict_column]);
    report.rows.push_back(std::move(row));
  }
  return report;
}

}  // namespace faultline::formats
