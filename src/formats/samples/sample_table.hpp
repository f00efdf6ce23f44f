#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/csv_table.hpp"
#include "model/feature_model.hpp"

namespace faultline::formats {

/// A CSV with a column per feature and a row per configuration.
struct SampleTable {
  CsvTable csv;
  Sample rows;
  std::optional<std::size_t> extra_column;

  /// Throws InputError at the row, with the rule that it breaks, unless it is a product.
  void require_product(const FeatureModel& model, std::size_t row) const;
};

/// Columns may come in any order, and those of abstract, core and dead features may be missing. Columns of remarks and
/// those that number or name the rows are passed over. `extra` are the names, in lower case, of one more column that
/// the table may have.
SampleTable parse_sample_table(SourceText source, const FeatureModel& model, std::span<const std::string> extra);

/// 1 or 0, true or false, yes or no, on or off, + or -, and the like, in any letter case.
std::optional<bool> truth_value(std::string_view text);

/// "A, B, C and 4 more".
std::string abridged_names(const FeatureModel& model, std::span<const FeatureId> features);

}  // namespace faultline::formats
