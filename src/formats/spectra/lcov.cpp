// The format is that of geninfo(1). Only TN, SF, DA and end_of_record matter here.
#include "formats/spectra/lcov.hpp"

#include <charconv>
#include <map>
#include <optional>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// "LINE,COUNT[,CHECKSUM]". Some tools write large counts with an exponent, and gcov's can be negative.
std::optional<ReportedLine> lcov_line(std::string_view data) {
  std::size_t line = 0;
  const auto [comma, bad_line] = std::from_chars(data.begin(), data.end(), line);
  if (bad_line != std::errc() || comma == data.end() || *comma != ',') return std::nullopt;
  double count = 0;
  const auto [end, bad_count] = std::from_chars(comma + 1, data.end(), count);
  if (bad_count != std::errc() || (end != data.end() && *end != ',')) return std::nullopt;
  return ReportedLine{line, count > 0, end == data.end() ? "" : std::string(end + 1, data.end())};
}

class LcovParser {
 public:
  explicit LcovParser(const SourceText& source) : source_(source) {}

  std::vector<CoverageReport> reports() && {
    for (const std::string_view text : split_lines(source_.text)) {
      line_ = trim(text);
      if (!line_.empty()) read_line();
    }
    if (file_) fail("the tracefile is cut short: its last record has no end_of_record");
    if (reports_.empty()) throw InputError({.file = source_.name}, "the tracefile has no record", "capture it again");
    return std::move(reports_);
  }

 private:
  void read_line() {
    if (line_.starts_with("DA:")) {
      const std::optional<ReportedLine> line = lcov_line(line_.substr(3));
      if (!line) fail("expected DA:LINE,COUNT");
      open_file().lines.push_back(*line);
    } else if (line_.starts_with("TN:")) {
      test_ = trim(line_.substr(3));
    } else if (line_.starts_with("SF:")) {
      if (file_) fail("the record before this one has no end_of_record");
      file_ = ReportedFile{std::string(trim(line_.substr(3)))};
    } else if (line_ == "end_of_record") {
      const auto [entry, is_new] = report_of_test_.try_emplace(test_, reports_.size());
      if (is_new) reports_.push_back({test_});
      reports_[entry->second].files.push_back(std::move(open_file()));
      file_.reset();
    } else if (line_.find(':') == std::string_view::npos && !line_.starts_with('#')) {
      fail("this is not a line of an lcov tracefile");
    }
  }

  ReportedFile& open_file() {
    if (!file_) fail("no SF line opens this record");
    return *file_;
  }

  [[noreturn]] void fail(std::string message) const {
    const std::size_t offset = line_.empty() ? source_.text.size() - 1 : line_.data() - source_.text.data();
    throw InputError(source_.place_at(offset, line_.size()), std::move(message), "capture or copy the file again");
  }

  const SourceText& source_;
  std::string_view line_;
  std::string test_;
  std::optional<ReportedFile> file_;
  std::vector<CoverageReport> reports_;
  std::map<std::string, std::size_t> report_of_test_;
};

}  // namespace

std::vector<CoverageReport> parse_lcov(const SourceText& source) { return LcovParser(source).reports(); }

}  // namespace faultline::formats
