#include "localization/statement_slicer.hpp"

#include <algorithm>
#include <map>

#include "source/slicing/seeds.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

/// Coverage tools count the line that names a function as a statement.
bool is_header(const source::Program& program, source::SourceLine place, std::span<const std::string_view> lines) {
  const std::optional<source::FunctionId> id = program.function_at(place);
  if (!id || program.function(*id).kind == source::Function::Kind::initializer) return false;
  for (std::size_t line = program.start_of(*id).line; line < place.line; ++line) {
    if (lines[line - 1].find('{') != std::string_view::npos) return false;
  }
  return lines[place.line - 1].find(';') == std::string_view::npos;
}

}  // namespace

StatementSlicer::StatementSlicer(source::Program program, std::span<const SourceText> texts, const Spectra& spectra,
                                 const Product& product)
    : program_(std::move(program)),
      slicer_(program_),
      tests_(source::find_tests(program_)),
      known_(spectra.statements.size()),
      headers_(known_),
      texts_(known_.size()) {
  std::map<std::optional<std::uint32_t>, std::vector<std::string_view>> lines_of_file;
  for (const SourceText& text : texts) lines_of_file[program_.find_file(text.name)] = split_lines(text.text);
  std::map<std::string, std::optional<std::uint32_t>> files;
  for (const auto& [place, statement] : product_lines(spectra, product)) {
    const auto [entry, is_new] = files.try_emplace(place.file);
    if (is_new && !place.file.empty()) entry->second = program_.find_file(place.file);
    if (!entry->second || place.line == 0 || place.line > UINT32_MAX) continue;
    const source::SourceLine line{*entry->second, static_cast<std::uint32_t>(place.line)};
    const std::vector<std::string_view>& lines = lines_of_file[line.file];
    if (line.line <= lines.size()) {
      texts_[statement] = trim(lines[line.line - 1]);
      headers_.set(statement, is_header(program_, line, lines));
    }
    if (const std::optional<source::LineId> id = program_.find_line(line)) {
      placed_.push_back({statement, *id});
      known_.set(statement);
    }
  }
}

std::vector<source::LineId> StatementSlicer::lines_of(const Bits& statements) const {
  std::vector<source::LineId> lines;
  for (const PlacedStatement& placed : placed_) {
    if (statements.test(placed.statement)) lines.push_back(placed.line);
  }
  return lines;
}

std::vector<source::LineId> StatementSlicer::failure_lines(const TestRun& test) const {
  for (const FileLine& frame : test.stack) {
    if (const std::optional<source::LineId> line = program_.find_line(frame.file, frame.line)) return {*line};
  }
  return source::assertions_of(program_, tests_, test.name);
}

Bits StatementSlicer::slice(std::span<const source::LineId> seeds, source::SliceDirection direction) const {
  return statements_on(slicer_.slice(seeds, direction));
}

Bits StatementSlicer::slice(const Bits& seeds, source::SliceDirection direction) const {
  return slice(lines_of(seeds), direction);
}

std::vector<StatementSet> StatementSlicer::slice_each(const Bits& seeds, source::SliceDirection direction) const {
  std::multimap<source::LineId, std::size_t> seeds_on;
  for (const PlacedStatement& placed : placed_) {
    if (seeds.test(placed.statement)) seeds_on.emplace(placed.line, placed.statement);
  }
  std::vector<StatementSet> slices(known_.size());
  slicer_.for_each_slice(lines_of(seeds), direction, [&](source::LineId seed, const Bits& lines) {
    Bits statements = statements_on(lines);
    for (auto [entry, end] = seeds_on.equal_range(seed); entry != end; ++entry) {
      slices[entry->second].add_to(statements);  // composition may have put it on several lines
      slices[entry->second] = StatementSet(statements);
    }
  });
  return slices;
}

std::vector<std::uint32_t> StatementSlicer::distances(std::span<const source::LineId> seeds,
                                                      source::SliceDirection direction) const {
  const std::vector<std::uint32_t> by_line = slicer_.distances(seeds, direction);
  std::vector<std::uint32_t> steps(known_.size(), source::Slicer::outside);
  for (const auto& [statement, line] : placed_) steps[statement] = std::min(steps[statement], by_line[line]);
  return steps;
}

Bits StatementSlicer::statements_on(const Bits& lines) const {
  Bits statements(known_.size());
  for (const PlacedStatement& placed : placed_) {
    if (lines.test(placed.line)) statements.set(placed.statement);
  }
  return statements;
}

std::vector<ComposedLine> product_lines(const Spectra& spectra, const Product& product) {
  std::vector<ComposedLine> lines = sources_of(spectra, product).composed;
  Bits unplaced = product.contains;
  for (const ComposedLine& line : lines) unplaced.reset(line.statement);
  unplaced.for_each([&](std::size_t statement) { lines.push_back({spectra.statements[statement].place, statement}); });
  return lines;
}

}  // namespace faultline::localization
