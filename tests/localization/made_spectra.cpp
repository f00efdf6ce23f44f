#include "localization/made_spectra.hpp"

#include "localization/slicer_factory.hpp"
#include "spectra/statement_table.hpp"

namespace faultline::testing {

using namespace localization;

Spectra made_spectra(const std::vector<MadeProduct>& products) {
  Spectra spectra{.features = {"A", "B", "C", "D"}};
  StatementTable table;
  const auto numbered = [&](const std::vector<std::string>& ids) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(ids.size());
    for (const std::string& id : ids) numbers.push_back(table.number({id, place_in_identifier(id)}));
    return StatementSet(numbers);
  };
  for (const MadeProduct& made : products) {
    Product product{.name = made.selected, .configuration = Configuration(spectra.features.size())};
    for (const char feature : made.selected) product.configuration.set({feature_at(feature - 'A'), true});
    for (const MadeTest& test : made.tests) {
      product.tests.push_back({test.name, test.passed, numbered(test.covers), test.signature, test.stack});
    }
    const StatementSet others = numbered(made.also_contains);
    product.contains = others.bits(table.size());
    spectra.products.push_back(std::move(product));
  }
  std::move(table).move_into(spectra);
  return spectra;
}

SlicerOf with_sources(Spectra& spectra, const std::map<std::string, std::string>& files, const Warn& warn) {
  for (const auto& [name, text] : files) spectra.sources.code.push_back(name);
  const auto read = [files](const SourcePaths& sources, const Warn& /*warn*/) {
    std::vector<SourceText> texts;
    for (const std::string& name : sources.code) {
      if (files.contains(name)) texts.push_back({name, files.at(name)});
    }
    return texts;
  };
  return slicers_from(read, warn);
}

std::size_t rank_of(const Spectra& spectra, const std::string& id, const LocateOptions& options) {
  return best_rank(locate(spectra, options).ranking, buggy_statements({spectra, {{id}}})).value_or(0);
}

Literal made_literal(std::string_view text) { return {feature_at(text.back() - 'A'), text.front() != '!'}; }

}  // namespace faultline::testing
