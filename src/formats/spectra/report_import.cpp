#include "formats/spectra/report_import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/report_folder.hpp"
#include "formats/spectra/test_matching.hpp"
#include "spectra/file_index.hpp"
#include "spectra/statement_table.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

std::vector<std::filesystem::path> product_folders(std::span<const std::filesystem::path> folders) {
  const auto has_selection = [](const std::filesystem::path& folder) {
    std::error_code error;
    return std::filesystem::exists(folder / selection_file, error);
  };
  std::vector<std::filesystem::path> products;
  for (const std::filesystem::path& folder : folders) {
    const std::size_t before = products.size();
    std::ranges::copy_if(list_folder(folder), std::back_inserter(products), has_selection);
    if (products.size() == before) products.push_back(folder);
  }
  return products;
}

/// lcov reports the system's headers too, and their paths may end like one of the project's.
bool is_system_header(const std::string& reported) {
  return reported.starts_with("/usr/include/") || reported.starts_with("/usr/local/include/") ||
         reported.starts_with("/usr/lib/");
}

class ReportImporter {
 public:
  ReportImporter(const ImportOptions& options, const Warn& warn) : options_(options), warn_(warn) {
    for (const std::filesystem::path& path : list_files_below(options.sources)) {
      project_.add(path.lexically_relative(options.sources).string());
    }
  }

  void add_product(const std::filesystem::path& folder) {
    const std::filesystem::path own = (std::filesystem::absolute(folder) / "").lexically_normal().parent_path();
    Product product{.name = own.filename().string()};
    if (!product_names_.insert(product.name).second) product.name = folder.string();
    std::vector<CoveredTest> covered;
    const std::vector<ReportedVerdict> verdicts = read_report_folder(
        folder, [&](const FoundCoverage& found) { covered.push_back(covered_test(found, product.contains)); }, warn_);
    match_tests(product, covered, verdicts, warn_);
    if (product.tests.empty()) {
      warn_({"the product is left out: none of its tests has both coverage and a verdict",
             "it needs lcov (.info), JaCoCo or Clover reports, and JUnit XML",
             {.file = folder.string()}});
      return;
    }
    for (TestRun& test : product.tests) cover_java_stack(test, product.contains);
    product.configuration = read_selection(folder / selection_file);
    spectra_.products.push_back(std::move(product));
  }

  Spectra finish() && {
    if (spectra_.products.empty())
      throw InputError("there is no product to import", "docs/methods/import.md shows the layout");
    for (Product& product : spectra_.products) {
      Bits selected = product.configuration.bits();
      selected.resize(spectra_.features.size());
      product.configuration = Configuration(std::move(selected));
    }
    std::move(table_).move_into(spectra_);
    if (!options_.sources.empty()) {
      spectra_.sources.tests = options_.tests;
      attach_sources(spectra_, options_.sources, warn_);
    }
    return std::move(spectra_);
  }

 private:
  struct KnownLine {
    std::uint32_t statement = 0;
    std::string checksum;
  };
  using KnownLines = std::unordered_map<std::size_t, KnownLine>;

  /// Nothing for a file whose lines are not statements.
  [[nodiscard]] std::optional<std::string> code_file(const std::string& reported) const {
    if (!options_.sources.empty() && is_system_header(reported)) return std::nullopt;
    std::optional<std::string> file = options_.sources.empty() ? plain_path(reported) : project_.find(reported);
    const auto holds_file = [&](const std::string& tests) {
      return (*file + "/").starts_with(plain_path(tests + "/"));
    };
    return file && std::ranges::none_of(options_.tests, holds_file) ? file : std::nullopt;
  }

  /// Runs before any of the report is recorded, so that a refused report changes nothing.
  void check_origin(const FoundCoverage& found) {
    bool any_code = false;
    for (const ReportedFile& reported : found.report.files) {
      const std::optional<std::string> file = code_file(reported.file);
      if (!file) continue;
      any_code = true;
      const KnownLines& known = files_[*file];
      for (const ReportedLine& line : reported.lines) {
        const auto earlier = line.checksum.empty() ? known.end() : known.find(line.line);
        if (earlier == known.end() || earlier->second.checksum.empty()) continue;
        if (earlier->second.checksum == line.checksum) continue;
        throw InputError({.file = found.path.string()},
                         fmt::format("the checksum of {}:{} differs from an earlier report's", *file, line.line),
                         "capture all reports from one revision of the sources");
      }
    }
    if (!any_code) {
      throw InputError({.file = found.path.string()}, "the report names none of the project's code",
                       "check that it comes from this project, and check --sources");
    }
  }

  CoveredTest covered_test(const FoundCoverage& found, Bits& contains) {
    check_origin(found);
    std::vector<std::uint32_t> covered;
    for (const ReportedFile& reported : found.report.files) {
      const std::optional<std::string> file = code_file(reported.file);
      if (!file) continue;
      KnownLines& lines = files_[*file];
      contains.resize(std::max(contains.size(), table_.size() + reported.lines.size()));
      for (const ReportedLine& line : reported.lines) {
        const auto [entry, is_new] = lines.try_emplace(line.line);
        KnownLine& known = entry->second;
        if (is_new) known.statement = table_.number(statement_at({*file, line.line}));
        if (known.checksum.empty()) known.checksum = line.checksum;
        contains.set(known.statement);
        if (line.executed) covered.push_back(known.statement);
      }
    }
    return {found.report.test, StatementSet(covered), found.passed};
  }

  /// JaCoCo reports a line that an exception left as not executed.
  void cover_java_stack(TestRun& test, const Bits& contains) const {
    if (test.stack.empty()) return;
    Bits covers = test.covers.bits(contains.size());
    for (const FileLine& frame : test.stack) {
      const auto file = files_.find(frame.file.ends_with(".java") ? code_file(frame.file).value_or("") : "");
      if (file == files_.end()) continue;
      const auto line = file->second.find(frame.line);
      if (line == file->second.end()) continue;
      const std::uint32_t statement = line->second.statement;
      if (statement < contains.size() && contains.test(statement)) covers.set(statement);
    }
    test.covers = StatementSet(covers);
  }

  Configuration read_selection(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) return {};
    Bits selected;
    const SourceText list = read_text(path);
    for (const std::string_view line : split_lines(list.text)) {
      const std::string name(trim(line));
      if (name.empty() || name.starts_with('#')) continue;
      const auto [entry, is_new] = features_.try_emplace(name, features_.size());
      if (is_new) spectra_.features.push_back(name);
      selected.resize(features_.size());
      selected.set(entry->second);
    }
    return Configuration(std::move(selected));
  }

  const ImportOptions& options_;
  const Warn& warn_;
  FileIndex project_;
  std::map<std::string, KnownLines> files_;
  std::map<std::string, std::size_t> features_;
  std::set<std::string> product_names_;
  StatementTable table_;
  Spectra spectra_;
};

}  // namespace

Spectra import_reports(std::span<const std::filesystem::path> folders, const ImportOptions& options, const Warn& warn) {
  std::error_code error;
  if (!options.sources.empty() && !std::filesystem::is_directory(options.sources, error)) {
    throw InputError(fmt::format("'{}' is not a folder", options.sources.string()),
                     "give --sources the project's folder");
  }
  ReportImporter importer(options, warn);
  for (const std::filesystem::path& folder : product_folders(folders)) importer.add_product(folder);
  return std::move(importer).finish();
}

}  // namespace faultline::formats
