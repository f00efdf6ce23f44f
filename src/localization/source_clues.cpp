// Reads from the sources what coverage cannot show. A statement that ran in a failed test is more suspicious if the
// failure depends on it, and more so the fewer dependences lie between. Slicing is slow and failing products are much
// alike, so the distances are averaged over a sample of the products and tests.
#include "localization/source_clues.hpp"

#include <algorithm>

#include "source/words.hpp"

namespace faultline::localization {
namespace {

constexpr std::size_t most_sliced_products = 16;
constexpr std::size_t most_sliced_tests = 32;

template <typename Item, typename Wanted>
std::vector<const Item*> evenly_spread(const std::vector<Item>& items, Wanted wanted, std::size_t most) {
  std::vector<const Item*> all;
  for (const Item& item : items) {
    if (wanted(item)) all.push_back(&item);
  }
  std::vector<const Item*> chosen(std::min(most, all.size()));
  for (std::size_t at = 0; at < chosen.size(); ++at) chosen[at] = all[at * all.size() / chosen.size()];
  return chosen;
}

double nearness(std::uint32_t distance) { return distance == source::Slicer::outside ? 0 : 1 / (1.0 + distance); }

class RunningMean {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }
  [[nodiscard]] double value_or(double otherwise) const { return count_ == 0 ? otherwise : sum_ / count_; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

class ClueCollector {
 public:
  explicit ClueCollector(std::size_t statement_count) : clues_(statement_count), means_(statement_count) {}

  void add_product(const Product& product, const StatementSlicer& slicer, const Bits& decided) {
    const std::vector<source::LineId> seeds = slicer.lines_of(decided & executed_by_failed_tests(product));
    const std::vector<std::uint32_t> distances = slicer.distances(seeds, source::SliceDirection::forward);
    product.contains.for_each([&](std::size_t statement) {
      means_[statement].near_decided.add(nearness(distances[statement]));
      if (slicer.text_of(statement).empty()) return;
      clues_[statement].operators = count_operators(slicer.text_of(statement));
      clues_[statement].header = slicer.headers().test(statement);
    });
    for (const TestRun* test : evenly_spread(product.tests, std::not_fn(&TestRun::passed), most_sliced_tests)) {
      add_failure(*test, slicer);
    }
  }

  std::vector<SourceClues> finish() && {
    for (std::size_t statement = 0; statement < clues_.size(); ++statement) {
      SourceClues& clues = clues_[statement];
      clues.in_slice = means_[statement].in_slice.value_or(clues.in_slice);
      clues.near_failure = means_[statement].near_failure.value_or(clues.near_failure);
      clues.near_decided = means_[statement].near_decided.value_or(clues.near_decided);
    }
    return std::move(clues_);
  }

 private:
  struct Means {
    RunningMean in_slice;
    RunningMean near_failure;
    RunningMean near_decided;
  };

  void add_failure(const TestRun& test, const StatementSlicer& slicer) {
    const std::vector<source::LineId> seeds = slicer.failure_lines(test);
    if (seeds.empty()) return;
    const std::vector<std::uint32_t> distances = slicer.distances(seeds, source::SliceDirection::backward);
    test.covers.for_each([&](std::size_t statement) {
      if (!slicer.known().test(statement)) return;
      const double near = nearness(distances[statement]);
      means_[statement].in_slice.add(near > 0 ? 1 : 0);
      means_[statement].near_failure.add(near);
      if (!test.stack.empty()) clues_[statement].near_crash += near * near;
    });
  }

  std::vector<SourceClues> clues_;
  std::vector<Means> means_;
};

}  // namespace

std::vector<SourceClues> source_clues(const Spectra& spectra, const Bits& decided, const SlicerOf& slicer_of) {
  std::optional<ClueCollector> collector;
  const auto can_be_sliced = [&](const Product& product) {
    return slicer_of && product.failed && !sources_of(spectra, product).code.empty();
  };
  for (const Product* product : evenly_spread(spectra.products, can_be_sliced, most_sliced_products)) {
    const std::optional<StatementSlicer> slicer = slicer_of(spectra, *product);
    if (!slicer) continue;
    if (!collector) collector.emplace(spectra.statements.size());
    collector->add_product(*product, *slicer, decided);
  }
  return collector ? std::move(*collector).finish() : std::vector<SourceClues>();
}

std::size_t count_operators(std::string_view line) {
  constexpr std::string_view symbols = "+-*/%<>=!&|^~";
  std::size_t count = 0;
  while (!line.empty() && !line.starts_with("//")) {
    std::size_t length = 1;
    if (line.starts_with("/*")) {
      length = std::min(line.find("*/", 2), line.size()) + 2;
    } else if (line.front() == '"' || line.front() == '\'') {
      length = source::end_of_literal(line, 0);
    } else if (symbols.find(line.front()) != std::string_view::npos) {
      length = line.find_first_not_of(symbols);
      ++count;
    }
    line.remove_prefix(std::min(length, line.size()));
  }
  return count;
}

}  // namespace faultline::localization
