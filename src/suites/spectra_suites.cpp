#include "suites/spectra_suites.hpp"

#include <algorithm>

#include "suites/product_program.hpp"

namespace faultline::suites {

reduction::Suites suites_of_spectra(const Spectra& spectra, source::SourceParser& parser, const Warn& warn) {
  const source::Program common = read_program(spectra.sources, parser, warn);
  reduction::Suites suites;
  source::TestSources sources;
  for (const Product& product : spectra.products) {
    std::vector<std::string> names;
    names.reserve(product.tests.size());
    for (const TestRun& test : product.tests) names.push_back(test.name);
    std::ranges::sort(names);
    suites.products.push_back({product.name, product.configuration});
    reduction::add_entries(suites, suites.products.size() - 1, names,
                           product.sources.code.empty() ? common : read_program(product.sources, parser, warn),
                           sources);
  }
  return suites;
}

}  // namespace faultline::suites
