#include "formats/samples/sample_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/spreadsheet_number.hpp"
#include "logic/completion.hpp"
#include "model/validity.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

bool labels_rows(const std::string& heading) {
  static constexpr auto headings = std::to_array<std::string_view>(
      {"", "#", "id", "no", "nr", "row", "index", "name", "product", "variant", "config", "configuration"});
  return std::ranges::count(headings, heading) > 0;
}

/// A column of remarks, unlike that of a mistyped feature, holds other things than 1 and 0.
bool holds_remarks(const CsvTable& csv, std::size_t column) {
  constexpr std::size_t rows_read = 20;
  for (std::size_t index = 0; index < std::min(rows_read, csv.size()); ++index) {
    const std::string text = csv.row(index)[column].text;
    if (!text.empty() && !truth_value(text)) return true;
  }
  return false;
}

/// The column with an extra name. If a feature has that name too, the first such column is the feature's.
std::optional<std::size_t> find_extra_column(const CsvTable& csv, const FeatureModel& model,
                                             std::span<const std::string> extra) {
  const CsvRow& header = csv.header();
  for (std::size_t column = header.size(); column-- > 0;) {
    const std::string& heading = header[column].text;
    if (std::ranges::count(extra, lower_case(trim(heading))) == 0) continue;
    if (!model.find(heading) || std::ranges::count(header, heading, &Token::text) > 1) return column;
  }
  return std::nullopt;
}

using FeatureColumns = std::vector<std::pair<FeatureId, std::size_t>>;

FeatureColumns feature_columns(const SampleTable& table, const FeatureModel& model, const LenientFeatureNames& names) {
  FeatureColumns columns;
  Bits seen(model.size());
  for (std::size_t column = 0; column < table.csv.header().size(); ++column) {
    const Token& heading = table.csv.header()[column];
    if (column == table.extra_column) continue;
    if (!names.find(heading.text) && (labels_rows(lower_case(heading.text)) || holds_remarks(table.csv, column)))
      continue;
    const FeatureId feature = names.require(table.csv.source(), heading);
    if (seen.test(index_of(feature))) {
      table.csv.fail(heading, fmt::format("the feature '{}' has a second column", model[feature].name), "keep one");
    }
    seen.set(index_of(feature));
    columns.emplace_back(feature, column);
  }
  if (columns.empty())
    table.csv.fail(table.csv.header().front(), "this header row names no feature of the model",
                   "give each feature a column");
  return columns;
}

/// The features without a column, all of which the model must be able to fill in.
Bits absent_features(const CsvTable& csv, const FeatureModel& model, const FeatureColumns& columns,
                     Completer& completer) {
  Bits absent(model.size(), true);
  for (const auto& [feature, column] : columns) absent.reset(index_of(feature));
  std::vector<FeatureId> needed;
  absent.for_each([&](std::size_t index) {
    if (model.features()[index].abstract || completer.core().test(index) || completer.dead().test(index)) return;
    needed.push_back(feature_at(index));
  });
  if (!needed.empty()) {
    csv.fail(csv.header().front(), "the configurations are partial: no column for " + abridged_names(model, needed),
             "add a column of 1 and 0 for every feature");
  }
  return absent;
}

/// Some people put an x where a feature is selected and leave the other cells empty.
bool marks_with_crosses(const CsvTable& csv, const FeatureColumns& columns) {
  for (std::size_t index = 0; index < csv.size(); ++index) {
    const CsvRow row = csv.row(index);
    for (const auto& [feature, column] : columns) {
      if (!row[column].text.empty() && lower_case(row[column].text) != "x") return false;
    }
  }
  return true;
}

Configuration configuration_in(const CsvTable& csv, std::size_t index, const FeatureModel& model,
                               const FeatureColumns& columns, bool empty_deselects) {
  const CsvRow row = csv.row(index);
  Configuration configuration(model.size());
  for (const auto& [feature, column] : columns) {
    const Token& cell = row[column];
    const std::optional<bool> value = empty_deselects ? !cell.text.empty() : truth_value(cell.text);
    if (!value) {
      const std::string& name = model[feature].name;
      csv.fail(cell,
               cell.text.empty() ? fmt::format("row {} leaves '{}' undecided", index + 1, name)
                                 : fmt::format("'{}' is no value for the feature '{}'", cell.text, name),
               "write 1 or 0");
    }
    configuration.set({feature, *value});
  }
  return configuration;
}

}  // namespace

void SampleTable::require_product(const FeatureModel& model, std::size_t row) const {
  if (const auto violation = find_violation(model, rows[row])) {
    csv.fail(csv.row(row).front(),
             fmt::format("row {} is not valid: it breaks {}", row + 1, to_text(model, *violation)),
             "correct the row or remove it");
  }
}

SampleTable parse_sample_table(SourceText source, const FeatureModel& model, std::span<const std::string> extra) {
  const LenientFeatureNames names(model);
  // Features may be called 1, as in DIMACS, or Yes: those cells do not show that a row is the header.
  SampleTable table{
      CsvTable(std::move(source), [&](std::string_view cell) { return names.find(cell) && !truth_value(cell); })};
  table.extra_column = find_extra_column(table.csv, model, extra);
  const FeatureColumns columns = feature_columns(table, model, names);
  Completer completer(model);
  const Bits absent = absent_features(table.csv, model, columns, completer);
  const bool crosses = marks_with_crosses(table.csv, columns);
  for (std::size_t index = 0; index < table.csv.size(); ++index) {
    auto [configuration, undecided] =
        completer.complete(configuration_in(table.csv, index, model, columns, crosses), absent);
    if (!undecided.empty()) {
      table.csv.fail(table.csv.row(index).front(),
                     fmt::format("row {} leaves {} undecided", index + 1, abridged_names(model, undecided)),
                     "add a column of 1 and 0 for every feature");
    }
    table.rows.push_back(std::move(configuration));
  }
  return table;
}

std::optional<bool> truth_value(std::string_view text) {
  if (text == "1" || text == "0") return text == "1";
  static constexpr auto yes = std::to_array<std::string_view>(
      {"true", "t", "yes", "y", "on", "x", "+", "selected", "wahr", "vrai", "verdadero", "1,0", "1,00"});
  static constexpr auto no = std::to_array<std::string_view>(
      {"false", "f", "no", "n", "off", "-", "unselected", "deselected", "falsch", "faux", "falso", "0,0", "0,00"});
  const std::string word = lower_case(trim(text));
  if (std::ranges::count(yes, word) > 0 || plain_number(word) == 1.0) return true;
  if (std::ranges::count(no, word) > 0 || plain_number(word) == 0.0) return false;
  return std::nullopt;
}

std::string abridged_names(const FeatureModel& model, std::span<const FeatureId> features) {
  constexpr std::size_t most_shown = 5;
  std::vector<std::string> names;
  for (const FeatureId feature : features) names.push_back('\'' + model[feature].name + '\'');
  return some_of(std::move(names), ", ", most_shown);
}

}  // namespace faultline::formats
