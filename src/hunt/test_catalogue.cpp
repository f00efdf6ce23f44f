#include "hunt/test_catalogue.hpp"

#include "project/project_files.hpp"
#include "support/parallel.hpp"

namespace faultline {

bool TestCatalogue::read(const Sample& configurations, std::size_t jobs, const std::stop_token& stop) {
  Sample unread = configurations;
  std::erase_if(unread, [this](const Configuration& configuration) { return shelves_.contains(configuration); });
  std::mutex shelving;
  run_in_parallel(unread.size(), jobs, stop, [&](std::size_t item, std::size_t, const std::stop_token& give_up) {
    Shelf shelf{reader_.read(unread[item], give_up)};
    const source::Program& program = shelf.text.program;
    shelf.tests = source::find_tests(program);
    std::erase_if(shelf.tests, [&](const source::SourceTest& test) {
      return !matches_any(project_.source.tests, program.files()[program.start_of(test.function).file]);
    });
    const std::scoped_lock lock(shelving);
    shelves_.emplace(unread[item], std::move(shelf));
  });
  return !stop.stop_requested();
}

std::vector<std::string> TestCatalogue::names(const Configuration& configuration) const {
  std::vector<std::string> found;
  for (const source::SourceTest& test : shelves_.at(configuration).tests) found.push_back(test.name);
  return found;
}

std::shared_ptr<const source::TestSource> TestCatalogue::source(const Configuration& configuration,
                                                                const std::string& test) {
  Shelf& shelf = shelves_.at(configuration);
  const auto [entry, is_new] = shelf.sources.try_emplace(test);
  if (!is_new) return entry->second;
  const std::optional<source::SourceTest> found = source::find_test(shelf.text.program, shelf.tests, test);
  if (!found) return nullptr;
  source::TestSource source = *distinct_.of(shelf.text.program, *found);
  source.as_compiled = shelf.text.preprocessed;
  // Equal text is not the same test where a feature differs that acts by other means, such as a compiler flag.
  source.fingerprint ^= BitsHash()(configuration.bits() & reader_.unnamed_features());
  return entry->second = std::make_shared<const source::TestSource>(std::move(source));
}

}  // namespace faultline
