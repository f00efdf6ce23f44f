#include "suites/benchmark_suites.hpp"

#include "formats/spectra/benchmark_folder.hpp"
#include "suites/product_program.hpp"

namespace faultline::suites {

reduction::Suites read_benchmark_suites(const std::filesystem::path& folder, source::SourceParser& parser,
                                        const Warn& warn) {
  if (!formats::is_benchmark_folder(folder)) {
    throw InputError({.file = folder.string()}, "not a folder of products",
                     "give a folder that holds faultline.toml, or config.report.csv and variants/NAME/{src,test}");
  }
  reduction::Suites suites;
  source::TestSources test_sources;
  for (const formats::BenchmarkProduct& product : formats::read_benchmark_products(folder).products) {
    suites.products.push_back({product.name, product.configuration});
    if (product.tests.empty()) continue;
    const source::Program program = read_program({product.tests.parent_path(), {"src"}, {"test"}}, parser, warn);
    for (const source::SourceTest& test : source::find_tests(program)) {
      if (!program.files()[program.start_of(test.function).file].starts_with(product.tests.string())) continue;
      suites.entries.push_back({suites.products.size() - 1, test.name, test_sources.of(program, test)});
    }
  }
  return suites;
}

}  // namespace faultline::suites
