#include "spectra/spectra.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace faultline {

Statement statement_at(FileLine place) {
  std::string id = fmt::format("{}:{}", place.file, place.line);
  return {std::move(id), std::move(place)};
}

FileLine place_in_identifier(std::string_view id) {
  const std::size_t colon = id.rfind(':');
  if (colon == std::string_view::npos) return {};
  std::size_t line = 0;
  const auto [end, error] = std::from_chars(id.begin() + colon + 1, id.end(), line);
  if (error != std::errc() || end != id.end()) return {};
  return {std::string(id.substr(0, colon)), line};
}

Bits executed(const Product& product) {
  Bits statements(product.contains.size());
  for (const TestRun& test : product.tests) test.covers.add_to(statements);
  return statements;
}

Bits executed_by_failed_tests(const Product& product) {
  Bits statements(product.contains.size());
  for (const TestRun& test : product.tests) {
    if (!test.passed) test.covers.add_to(statements);
  }
  return statements;
}

Bits candidates(const Spectra& spectra) {
  Bits statements(spectra.statements.size());
  for (const Product& product : spectra.products) {
    if (product.failed) statements |= product.contains;
  }
  return statements;
}

std::size_t count_failed_tests(const Product& product) {
  return std::ranges::count(product.tests, false, &TestRun::passed);
}

std::size_t count_failed_tests(const Spectra& spectra) {
  std::size_t total = 0;
  for (const Product& product : spectra.products) total += count_failed_tests(product);
  return total;
}

Bits buggy_statements(const LabelledSpectra& labelled) {
  const std::vector<Statement>& statements = labelled.spectra.statements;
  Bits buggy(statements.size());
  for (const SeededBug& bug : labelled.bugs) {
    const auto found = std::ranges::find(statements, bug.statement, &Statement::id);
    if (found != statements.end()) buggy.set(found - statements.begin());
  }
  return buggy;
}

Bits common_statements(const Spectra& spectra) {
  Bits common(spectra.statements.size(), true);
  for (const Product& product : spectra.products) common &= product.contains;
  return common;
}

const SourcePaths& sources_of(const Spectra& spectra, const Product& product) {
  return product.sources.code.empty() ? spectra.sources : product.sources;
}

}  // namespace faultline
