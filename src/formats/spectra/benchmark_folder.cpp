#include "formats/spectra/benchmark_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "formats/spectra/clover.hpp"
#include "formats/spectra/configuration_report.hpp"
#include "formats/xml_file.hpp"
#include "spectra/statement_table.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view benchmark_table = "config.report.csv";

fs::path subfolder_or_empty(const fs::path& folder, std::string_view name) {
  std::error_code error;
  return fs::is_directory(folder / name, error) ? folder / name : fs::path();
}

/// "Feature.package.Class" stands in features/Feature/package/Class.java.
Statement feature_statement(const FeatureLine& line) {
  std::string path = line.feature_class;
  std::ranges::replace(path, '.', '/');
  return {fmt::format("{}.{}", line.feature_class, line.feature_line),
          {fmt::format("features/{}.java", path), line.feature_line}};
}

/// Only the aggregated reports say which feature a line came from. Either of the two lists every line.
std::vector<FeatureLine> read_feature_lines(const fs::path& variant, const Warn& warn) {
  for (const char* name : {"spectrum_passed_coverage.xml", "spectrum_failed_coverage.xml"}) {
    const fs::path path = variant / "coverage" / name;
    try {
      std::error_code error;
      if (!fs::exists(path, error)) continue;
      std::vector<FeatureLine> lines = parse_clover_feature_lines(XmlFile(read_text(path)));
      if (!lines.empty()) return lines;
    } catch (const InputError& error) {
      warn(error.notice());
    }
  }
  return {};
}

/// Without the composed lines.
SourcePaths variant_sources(const fs::path& variant) {
  if (subfolder_or_empty(variant, "src").empty()) return {};
  SourcePaths sources{.root = fs::absolute(variant).lexically_normal().string(), .code = {"src"}};
  if (!subfolder_or_empty(variant, "test").empty()) sources.tests = {"test"};
  return sources;
}

ComposedLine composed_line(const FeatureLine& line, std::size_t statement) {
  return {{"src/" + line.composed.file, line.composed.line}, statement};
}

/// The statements of a product by file below src/, and line.
using VariantLines = std::map<std::string, std::unordered_map<std::size_t, std::uint32_t>, std::less<>>;

/// A test's report has the absolute paths of the machine that ran it.
VariantLines::const_iterator find_reported_file(const VariantLines& lines, std::string path) {
  std::ranges::replace(path, '\\', '/');
  for (std::size_t at = path.find("src/"); at != std::string::npos; at = path.find("src/", at + 1)) {
    const auto found = lines.find(std::string_view(path).substr(at + 4));
    if (found != lines.end()) return found;
  }
  return lines.find(path);
}

StatementSet read_test_coverage(const fs::path& path, const VariantLines& lines) {
  std::vector<std::uint32_t> covered;
  bool any_known = false;
  for (const ReportedFile& file : parse_clover(XmlFile(read_text(path))).files) {
    const auto known = find_reported_file(lines, file.file);
    if (known == lines.end()) continue;
    any_known = true;
    for (const ReportedLine& line : file.lines) {
      const auto statement = line.executed ? known->second.find(line.line) : known->second.end();
      if (statement != known->second.end()) covered.push_back(statement->second);
    }
  }
  if (!any_known) {
    throw InputError({.file = path.string()}, "the report names none of this product's files",
                     "check that it comes from this product");
  }
  return StatementSet(covered);
}

void read_variant_tests(Product& product, const fs::path& variant, const VariantLines& lines, const Warn& warn) {
  constexpr std::string_view ending = ".coverage.xml";
  for (const bool passed : {true, false}) {
    for (const fs::path& path : list_folder(variant / "coverage" / (passed ? "passed" : "failed"))) {
      const std::string name = path.filename().string();
      if (!name.ends_with(ending)) continue;
      try {
        product.tests.push_back({name.substr(0, name.size() - ending.size()), passed, read_test_coverage(path, lines)});
      } catch (const InputError& error) {
        warn(error.notice());
        product.failed = product.failed || !passed;
      }
    }
  }
}

void read_variant(Product& product, const fs::path& variant, std::span<const FeatureLine> feature_lines,
                  StatementTable& table, const Warn& warn) {
  VariantLines lines;
  product.sources = variant_sources(variant);
  for (const FeatureLine& line : feature_lines) {
    const std::uint32_t statement = table.number(feature_statement(line));
    lines[line.composed.file][line.composed.line] = statement;
    product.contains.resize(table.size());
    product.contains.set(statement);
    if (!product.sources.code.empty()) product.sources.composed.push_back(composed_line(line, statement));
  }
  read_variant_tests(product, variant, lines, warn);
}

/// A line is "Feature.Class.OPERATOR:line:...". Older logs have the class in their own name instead.
std::vector<SeededBug> read_mutant_logs(const fs::path& folder) {
  constexpr std::string_view ending = ".mutant.log";
  std::vector<SeededBug> bugs;
  for (const fs::path& path : list_folder(folder)) {
    const std::string name = path.filename().string();
    if (!name.ends_with(ending)) continue;
    const SourceText log = read_text(path);
    for (const std::string_view line : split_lines(log.text)) {
      const std::size_t first = line.find(':');
      if (first == std::string_view::npos) continue;
      const std::string_view number = line.substr(first + 1, line.find(':', first + 1) - first - 1);
      std::string_view mutant = trim(line.substr(0, first));
      if (mutant.find('.') == std::string_view::npos) mutant = {name.data(), name.size() - ending.size()};
      const std::size_t dot = mutant.rfind('.');
      bugs.push_back({fmt::format("{}.{}", mutant.substr(0, dot), number), std::string(mutant.substr(dot + 1))});
    }
  }
  return bugs;
}

}  // namespace

bool is_benchmark_folder(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / benchmark_table, error);
}

BenchmarkProducts read_benchmark_products(const fs::path& folder) {
  ConfigurationReport report = parse_configuration_report(read_text(folder / benchmark_table), ReadVerdicts::no);
  BenchmarkProducts all{std::move(report.features)};
  for (const ConfigurationReport::Row& row : report.rows) {
    const fs::path variant = folder / "variants" / row.name;
    all.products.push_back(
        {row.name, row.configuration, subfolder_or_empty(variant, "src"), subfolder_or_empty(variant, "test")});
  }
  return all;
}

LabelledSpectra read_benchmark_spectra(const fs::path& folder, const Warn& warn) {
  const ConfigurationReport report = parse_configuration_report(read_text(folder / benchmark_table), ReadVerdicts::yes);
  const fs::path own = (fs::absolute(folder) / "").lexically_normal().parent_path();
  Spectra spectra{
      .system = own.parent_path().filename().string(), .version = own.filename().string(), .features = report.features};
  StatementTable table;
  for (const ConfigurationReport::Row& row : report.rows) {
    if (report.has_verdicts && !row.failed.has_value()) continue;
    const fs::path variant = folder / "variants" / row.name;
    const std::vector<FeatureLine> lines = read_feature_lines(variant, warn);
    if (lines.empty()) {
      warn({fmt::format("product '{}' is left out: no aggregated report lists its statements", row.name),
            "it needs coverage/spectrum_passed_coverage.xml or spectrum_failed_coverage.xml",
            {.file = variant.string()}});
      continue;
    }
    Product product{.name = row.name, .configuration = row.configuration, .failed = row.failed.value_or(false)};
    read_variant(product, variant, lines, table, warn);
    spectra.products.push_back(std::move(product));
  }
  if (spectra.products.empty()) {
    throw InputError({.file = folder.string()}, "no tested product has coverage",
                     "each needs its reports in variants/NAME/coverage");
  }
  std::move(table).move_into(spectra);
  return {std::move(spectra), read_mutant_logs(folder)};
}

void attach_benchmark_sources(Spectra& spectra, const fs::path& folder, const Warn& warn) {
  std::unordered_map<std::string, std::size_t> numbers;
  for (const Statement& statement : spectra.statements) numbers.emplace(statement.id, numbers.size());
  for (Product& product : spectra.products) {
    const fs::path variant = folder / "variants" / product.name;
    product.sources = variant_sources(variant);
    if (product.sources.code.empty()) continue;
    for (const FeatureLine& line : read_feature_lines(variant, warn)) {
      Statement statement = feature_statement(line);
      const auto found = numbers.find(statement.id);
      if (found == numbers.end()) continue;
      product.sources.composed.push_back(composed_line(line, found->second));
      spectra.statements[found->second].place = std::move(statement.place);
    }
  }
}

}  // namespace faultline::formats
