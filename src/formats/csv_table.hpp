#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scanner.hpp"

namespace faultline::formats {

/// Cells without their quotes and padding.
using CsvRow = std::vector<Token>;

/// Says whether a cell is a column name that the caller expects.
using IsColumnName = std::function<bool(std::string_view)>;

/// A table as spreadsheets and people save it: separated by commas, semicolons or tabs, with quotes, padded cells,
/// empty rows and a title above the header. Rows are split when asked for, so a large table costs little more than its
/// text.
class CsvTable {
 public:
  /// The header is the row near the top with the most expected names or, failing that, the first that is as wide as the
  /// table. Throws InputError if there is none.
  explicit CsvTable(SourceText source, const IsColumnName& is_column_name = {});

  [[nodiscard]] const SourceText& source() const { return source_; }
  [[nodiscard]] const CsvRow& header() const { return header_; }
  /// The number of rows below the header that are not empty, less a last one of totals.
  [[nodiscard]] std::size_t size() const { return row_offsets_.size(); }
  /// Always as wide as the header. Throws InputError for a row with more cells.
  [[nodiscard]] CsvRow row(std::size_t index) const;

  /// Ignores letter case. Throws InputError if two columns have the name.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;
  [[nodiscard]] std::size_t require_column(std::string_view name) const;

  /// Reads 1.5, 1,5, 1e3, 15% and 1,234,567. Throws InputError for other text, and for 1,234, which has two readings.
  [[nodiscard]] double number(const Token& cell) const;

  /// For errors: takes time in proportion to the offset.
  [[nodiscard]] Place place(const Token& cell) const { return source_.place_at(cell.offset, cell.length); }
  [[noreturn]] void fail(const Token& cell, std::string message, std::string fix = {}) const;

 private:
  SourceText source_;
  char separator_ = ',';
  CsvRow header_;
  std::vector<std::size_t> row_offsets_;
};

CsvTable read_csv(const std::filesystem::path& path, const IsColumnName& is_column_name = {});
/// With the expected column names, in lower case.
CsvTable read_csv(const std::filesystem::path& path, std::initializer_list<std::string_view> column_names);

/// One row with its line end. Text that a spreadsheet would run as a formula gets an apostrophe in front, which
/// CsvTable drops again.
std::string csv_line(std::span<const std::string> cells);

}  // namespace faultline::formats
