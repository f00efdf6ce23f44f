#include "localization/stack_index.hpp"

#include <algorithm>
#include <cmath>

namespace faultline::localization {

StackIndex::StackIndex(const Spectra& spectra) : statement_count_(spectra.statements.size()) {
  const auto has_stacks = [](const Product& product) {
    return std::ranges::any_of(product.tests, [](const TestRun& test) { return !test.stack.empty(); });
  };
  if (std::ranges::none_of(spectra.products, has_stacks)) return;
  for (std::size_t statement = 0; statement < statement_count_; ++statement) {
    const FileLine& place = spectra.statements[statement].place;
    if (place.line > 0) by_file_[place.file].push_back({place.line, statement});
  }
  for (auto& [file, entries] : by_file_) {
    files_.add(file);
    std::ranges::stable_sort(entries, {}, &Entry::line);
  }
}

std::span<const StackIndex::Entry> StackIndex::statements_in(const std::string& file) const {
  const std::optional<std::string> known = by_file_.contains(file) ? file : files_.find(file);
  return known ? std::span(by_file_.at(*known)) : std::span<const Entry>();
}

Bits StackIndex::on_stack(std::span<const FileLine> stack) const {
  Bits statements(statement_count_);
  for (const FileLine& frame : stack) {
    for (const Entry& entry : std::ranges::equal_range(statements_in(frame.file), frame.line, {}, &Entry::line)) {
      statements.set(entry.statement);
    }
  }
  return statements;
}

bool StackIndex::add_closeness(std::span<const FileLine> stack, std::vector<double>& closeness) const {
  constexpr std::ptrdiff_t reach = 30;  // further away, the weight is below a thousandth
  constexpr double most_frames = 30;
  double depth = 0;
  for (const FileLine& frame : stack) {
    const std::span<const Entry> entries = statements_in(frame.file);
    if (entries.empty() || depth == most_frames) continue;
    ++depth;
    const std::ptrdiff_t own = std::ranges::upper_bound(entries, frame.line, {}, &Entry::line) - entries.begin() - 1;
    for (std::ptrdiff_t at = std::max<std::ptrdiff_t>(own - reach, 0); at < std::min(own + reach, std::ssize(entries));
         ++at) {
      // What follows the frame's line ran, if at all, only in an earlier pass.
      const auto distance = static_cast<double>(at <= own ? own - at : 2 * (at - own));
      closeness[entries[at].statement] += 1 / std::pow(depth * (1 + distance), 2);
    }
  }
  return depth > 0;
}

}  // namespace faultline::localization
