// Usage: locate_ranks SPECTRA [VERSIONS [FORMULA]]
// Rank, EXAM and Hit@X of every method on spectra that list their bugs. VERSIONS holds one benchmark folder for each
// version, for the sources; it may be SPECTRA itself.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "localization/locate.hpp"
#include "localization/slicer_factory.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

void print_problem(const Notice& problem) { fmt::print(stderr, "{}\n", render(problem, "warning")); }

struct MethodRow {
  std::string name;
  localization::LocateOptions options;
  std::vector<std::size_t> ranks;
  double rank_sum = 0;
  double even_sum = 0;  ///< with the bug in the middle of its ties, so that merely breaking ties gains nothing
  double exam_sum = 0;

  void add(const LabelledSpectra& version) {
    const localization::Ranking ranking = localization::locate(version.spectra, options).ranking;
    const std::size_t count = version.spectra.statements.size();
    const std::size_t rank = localization::best_rank(ranking, buggy_statements(version)).value_or(count);
    const auto tied =
        std::max<std::ptrdiff_t>(std::ranges::count(ranking, rank, &localization::RankedStatement::rank), 1);
    ranks.push_back(rank);
    rank_sum += static_cast<double>(rank);
    even_sum += static_cast<double>(rank) - static_cast<double>(tied - 1) / 2;
    exam_sum += localization::exam(rank, count);
  }

  void print() const {
    const auto count = static_cast<double>(ranks.size());
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.2f} | {:.0f} | {:.0f} |\n", name, ranks.size(), rank_sum / count,
               even_sum / count, exam_sum / count, 100 * localization::hit_at(ranks, 1),
               100 * localization::hit_at(ranks, 5));
  }
};

/// FeatureHouse renames the call `original`.
std::string as_composed(std::string text, std::string_view line) {
  constexpr std::string_view original = "original";
  const std::size_t call = text.find(original);
  const std::size_t renamed = line.find("__wrappee__");
  if (call == std::string::npos || renamed == std::string_view::npos) return text;
  const std::size_t start = line.find_last_of(" \t(!", renamed) + 1;
  return text.replace(call, original.size(), line.substr(start, line.find('(', renamed) - start));
}

/// A control. Many mutations add an operator, and the default method counts operators: these are the sources with the
/// logged mutation "old => new" undone.
localization::ReadSources without_mutation(const LabelledSpectra& version, const std::filesystem::path& folder) {
  const std::string log = read_text(folder / (version.spectra.version + ".mutant.log")).text;
  const std::size_t arrow = log.find("=>");
  const std::size_t start = log.rfind(':', arrow) + 1;
  const std::string old_text(trim(std::string_view(log).substr(start, arrow - start)));
  const std::string new_text(trim(split_lines(std::string_view(log).substr(arrow + 2)).front()));
  return [old_text, new_text, buggy = buggy_statements(version)](const SourcePaths& sources, const Warn& warn) {
    std::vector<SourceText> texts = formats::read_source_files(sources, warn);
    for (const auto& [place, statement] : sources.composed) {
      const auto file = std::ranges::find(texts, place.file, &SourceText::name);
      if (!buggy.test(statement) || file == texts.end()) continue;
      const std::string_view line = split_lines(file->text).at(place.line - 1);
      const std::string mutated = as_composed(new_text, line);
      const std::size_t column = line.find(mutated);
      if (column == std::string_view::npos) throw InputError(fmt::format("no '{}' in '{}'", mutated, line));
      file->text.replace(line.data() - file->text.data() + column, mutated.size(), as_composed(old_text, line));
    }
    return texts;
  };
}

void compare_methods(const std::vector<std::string>& arguments) {
  const bool with_sources = arguments.size() > 1;
  const localization::SbflFormula formula = localization::sbfl_formula(arguments.size() > 2 ? arguments[2] : "Op2");
  const localization::SlicerOf slicer_of = localization::slicers_from(formats::read_source_files, print_problem);
  std::vector<MethodRow> rows{{"default, spectra alone"}};
  for (const std::string& name : localization::locate_method_names()) {
    const localization::LocateMethod method = localization::locate_method_named(name);
    if (localization::uses_sources(method) && !with_sources) continue;
    rows.push_back({name, {.method = method, .slicer_of = slicer_of}});
    if (method != localization::LocateMethod::combined) rows.back().options.formula = formula;
  }
  MethodRow control{"default, mutation undone in the sources"};
  const auto visit = [&](LabelledSpectra version) {
    if (count_failed_tests(version.spectra) == 0 || version.bugs.empty()) return;
    if (with_sources) formats::attach_sources(version.spectra, arguments[1], print_problem);
    for (MethodRow& row : rows) row.add(version);
    if (!with_sources || version.bugs.size() > 1) return;
    const std::filesystem::path folder = std::filesystem::path(arguments[1]) / version.spectra.version;
    control.options.slicer_of = localization::slicers_from(without_mutation(version, folder), print_problem);
    control.add(version);
  };
  formats::open_spectra(arguments[0], visit, print_problem);

  fmt::print(
      "| Method | Versions | Rank | Rank, ties split | EXAM % | Hit@1 % | Hit@5 % |\n|---|---|---|---|---|---|---|\n");
  for (const MethodRow& row : rows) row.print();
  if (!control.ranks.empty()) control.print();
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) {
  try {
    if (count < 2) throw faultline::InputError("usage: locate_ranks SPECTRA [VERSIONS [FORMULA]]");
    faultline::compare_methods({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}
