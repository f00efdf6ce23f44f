// Reads tables that people saved from spreadsheets, which say neither what separates their cells nor where their header
// is. We split the first rows by each possible separator and take the one that gives the most rows of equal width,
// since a wrong separator occurs irregularly. The header is then found among those rows by the column names that the
// caller expects.
#include "formats/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "formats/spreadsheet_number.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// The separator and the header are chosen from this many rows.
constexpr std::size_t rows_inspected = 30;

/// Apostrophes that a text has of its own are skipped, so that adding one can be undone.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

bool is_filled(const Token& cell) { return !cell.text.empty(); }

/// As people add below a column of numbers: the word, and then empty cells or the sums of their columns. A row with
/// other numbers is about something that is called so.
bool ends_with_totals(const CsvTable& table) {
  const CsvRow last = table.row(table.size() - 1);
  const auto label = std::ranges::find_if(last, is_filled);
  std::string word = lower_case(label->text);
  if (word.ends_with(':')) word.pop_back();
  if (word != "total" && word != "totals" && word != "sum" && word != "grand total") return false;
  if (!std::ranges::all_of(last, is_filled)) return true;
  const auto number = [](const Token& cell) {
    std::string digits = cell.text;
    std::ranges::replace(digits, ',', '.');
    return plain_number(trim(std::string_view(digits).substr(0, digits.find('%')))).value_or(NAN);
  };
  std::vector<double> sums(last.size());
  for (std::size_t at = 0; at + 1 < table.size(); ++at) {
    const CsvRow row = table.row(at);
    for (std::size_t column = 1; column < std::min(row.size(), sums.size()); ++column)
      sums[column] += is_filled(row[column]) ? number(row[column]) : 0;
  }
  // The numbers may have been rounded for show.
  const auto is_sum = [&](const Token& cell, double sum) {
    return std::abs(number(cell) - sum) <= 0.02 * std::abs(sum);
  };
  return table.size() > 2 && last.size() > 1 &&
         std::ranges::equal(std::span(last).subspan(1), std::span(sums).subspan(1), is_sum);
}

class CsvSplitter {
 public:
  CsvSplitter(const SourceText& source, char separator, std::size_t offset)
      : source_(source), text_(source.text), separator_(separator), at_(offset) {}

  [[nodiscard]] std::size_t row_offset() const { return row_offset_; }

  /// The next row that is not empty; no cells at the end of the text.
  CsvRow next() {
    while (at_ < text_.size()) {
      row_offset_ = at_;
      CsvRow row;
      for (bool more = true; more; ++at_) {
        row.push_back(cell());
        more = at_ < text_.size() && text_[at_] == separator_;
      }
      if (std::ranges::any_of(row, is_filled)) return row;
    }
    return {};
  }

 private:
  Token cell() {
    while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t') && text_[at_] != separator_) ++at_;
    Token token{.offset = at_};
    if (at_ < text_.size() && text_[at_] == '"') token.text = unquote();
    const std::size_t rest = at_;
    while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n') ++at_;
    const std::string_view unquoted = trim(text_.substr(rest, at_ - rest));
    token.text += unquoted;
    token.length = rest + unquoted.size() - token.offset;
    if (token.text.starts_with('\'') && looks_like_formula(token.text)) token.text.erase(0, 1);
    return token;
  }

  std::string unquote() {
    const std::size_t open = at_;
    std::string text;
    while (true) {
      const std::size_t close = text_.find('"', at_ + 1);
      if (close == std::string_view::npos) {
        fail_at(source_, {.offset = open, .length = 1}, "this quotation never ends", "close it with \"");
      }
      text += text_.substr(at_ + 1, close - at_ - 1);
      at_ = close + 1;
      if (at_ == text_.size() || text_[at_] != '"') return text;
      text += '"';
    }
  }

  const SourceText& source_;
  std::string_view text_;
  char separator_;
  std::size_t at_;
  std::size_t row_offset_ = 0;
};

/// The top of a file as one separator splits it.
struct CsvTop {
  char separator;
  std::vector<CsvRow> rows;
  std::size_t width = 1;  ///< the most frequent one above 1
  std::size_t rows_of_that_width = 0;
};

CsvTop csv_top(const SourceText& source, char separator, std::size_t offset) {
  CsvTop top{separator};
  CsvSplitter splitter(source, separator, offset);
  std::map<std::size_t, std::size_t> frequency;
  while (top.rows.size() < rows_inspected) {
    CsvRow row = splitter.next();
    if (row.empty()) break;
    if (row.size() > 1) ++frequency[row.size()];
    top.rows.push_back(std::move(row));
  }
  for (const auto& [width, count] : frequency) {
    if (count >= top.rows_of_that_width) std::tie(top.width, top.rows_of_that_width) = std::pair(width, count);
  }
  return top;
}

/// The separator that gives the most rows of one width. Decimal commas lose, because the header has none.
CsvTop best_csv_top(const SourceText& source) {
  constexpr std::string_view declaration = "sep=";  // Excel's
  const std::string_view first_line = std::string_view(source.text).substr(0, source.text.find('\n'));
  if (first_line.size() == declaration.size() + 1 && first_line.starts_with(declaration)) {
    return csv_top(source, first_line.back(), first_line.size());
  }
  CsvTop best = csv_top(source, ',', 0);
  for (const char separator : {';', '\t'}) {
    if (source.text.find(separator) == std::string::npos) continue;
    CsvTop top = csv_top(source, separator, 0);
    // A tab after each comma is padding, while a comma that ties with semicolons is in a title or a number.
    const auto score = [](const CsvTop& of) {
      return std::tuple(of.rows_of_that_width, of.width, of.separator == ';');
    };
    if (top.width > 1 && score(top) > score(best)) best = std::move(top);
  }
  return best;
}

std::size_t header_position(const CsvTop& top, const IsColumnName& is_column_name) {
  std::vector<std::size_t> filled;
  std::vector<std::size_t> expected;
  for (const CsvRow& row : top.rows) {
    filled.push_back(std::ranges::count_if(row, is_filled));
    expected.push_back(is_column_name ? std::ranges::count_if(row, is_column_name, &Token::text) : 0);
  }
  if (const auto best = std::ranges::max_element(expected); *best > 0) return best - expected.begin();
  const std::size_t most = std::ranges::max(filled);
  for (std::size_t at = 0; at < top.rows.size(); ++at) {
    if (top.rows[at].size() >= top.width && 2 * filled[at] > most) return at;
  }
  return 0;
}

}  // namespace

CsvTable::CsvTable(SourceText source, const IsColumnName& is_column_name) : source_(std::move(source)) {
  CsvTop top = best_csv_top(source_);
  if (top.rows.empty())
    throw InputError({.file = source_.name}, "the table is empty", "it needs at least a header row");
  separator_ = top.separator;
  header_ = std::move(top.rows[header_position(top, is_column_name)]);
  while (!is_filled(header_.back())) header_.pop_back();

  CsvSplitter splitter(source_, separator_, header_.front().offset);
  splitter.next();
  while (!splitter.next().empty()) row_offsets_.push_back(splitter.row_offset());
  if (size() > 0 && ends_with_totals(*this)) row_offsets_.pop_back();
}

CsvRow CsvTable::row(std::size_t index) const {
  CsvRow row = CsvSplitter(source_, separator_, row_offsets_[index]).next();
  for (std::size_t column = header_.size(); column < row.size(); ++column) {
    if (!is_filled(row[column])) continue;
    fail(row[column], fmt::format("this row has more cells than the header's {}", header_.size()),
         fmt::format("name the column, or put quotes around a cell that holds '{}'", separator_));
  }
  row.resize(header_.size(), {.offset = row.back().offset + row.back().length});
  return row;
}

std::optional<std::size_t> CsvTable::find_column(std::string_view name) const {
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < header_.size(); ++column) {
    if (lower_case(trim(header_[column].text)) != lower_case(name)) continue;
    if (found) fail(header_[column], fmt::format("the table has a second column '{}'", name), "keep one");
    found = column;
  }
  return found;
}

std::size_t CsvTable::require_column(std::string_view name) const {
  if (const auto column = find_column(name)) return *column;
  fail(header_.front(), fmt::format("the table has no column '{}'", name), "add it to this header row");
}

double CsvTable::number(const Token& cell) const { return spreadsheet_number(source_, cell, separator_ == ';'); }

void CsvTable::fail(const Token& cell, std::string message, std::string fix) const {
  fail_at(source_, cell, std::move(message), std::move(fix));
}

CsvTable read_csv(const std::filesystem::path& path, const IsColumnName& is_column_name) {
  return CsvTable(read_text(path), is_column_name);
}

CsvTable read_csv(const std::filesystem::path& path, std::initializer_list<std::string_view> column_names) {
  return read_csv(path, [&](std::string_view cell) { return std::ranges::count(column_names, lower_case(cell)) > 0; });
}

std::string csv_line(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const std::string text = looks_like_formula(cell) && !plain_number(cell) ? '\'' + cell : cell;
    if (text.find_first_of(",;\t\r\n\"") == std::string::npos && trim(text) == text) {
      line += text;
      continue;
    }
    line += '"';
    for (const char character : text) line.append(character == '"' ? 2 : 1, character);
    line += '"';
  }
  return line + '\n';
}

}  // namespace faultline::formats
