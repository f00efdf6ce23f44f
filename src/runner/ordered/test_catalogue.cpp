#include "runner/ordered/test_catalogue.hpp"

#include "project/project_files.hpp"
#include "support/parallel.hpp"

namespace faultline::runner {

bool TestCatalogue::read(const Sample& configurations, std::size_t jobs, const std::stop_token& stop) {
  Sample unread = configurations;
  std::erase_if(unread, [this](const Configuration& configuration) { return products_.contains(configuration); });
  std::mutex adding;
  run_in_parallel(unread.size(), jobs, stop, [&](std::size_t item, std::size_t, const std::stop_token& give_up) {
    ProductTests product{reader_.read(unread[item], give_up)};
    const source::Program& program = product.text.program;
    product.tests = source::find_tests(program);
    std::erase_if(product.tests, [&](const source::SourceTest& test) {
      return !project::matches_any(project_.source.tests, program.files()[program.start_of(test.function).file]);
    });
    const std::scoped_lock lock(adding);
    products_.emplace(unread[item], std::move(product));
  });
  return !stop.stop_requested();
}

std::vector<std::string> TestCatalogue::names(const Configuration& configuration) const {
  std::vector<std::string> found;
  for (const source::SourceTest& test : products_.at(configuration).tests) found.push_back(test.name);
  return found;
}

std::shared_ptr<const source::TestSource> TestCatalogue::source(const Configuration& configuration,
                                                                const std::string& test) {
  ProductTests& product = products_.at(configuration);
  const auto [entry, is_new] = product.sources.try_emplace(test);
  if (!is_new) return entry->second;
  const std::optional<source::SourceTest> found = source::find_test(product.text.program, product.tests, test);
  if (!found) return nullptr;
  source::TestSource source = *distinct_.of(product.text.program, *found);
  source.as_compiled = product.text.preprocessed;
  // Equal text is not the same test where a feature differs that acts by other means, such as a compiler flag.
  source.fingerprint ^= BitsHash()(configuration.bits() & reader_.unnamed_features());
  return entry->second = std::make_shared<const source::TestSource>(std::move(source));
}

}  // namespace faultline::runner
