#include "evaluation/seeding.hpp"

#include <charconv>
#include <map>

#include "source/mutation/mutant_switches.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::evaluation {
namespace {

/// By line and kind.
using FileMutations = std::map<std::size_t, std::map<std::string, std::vector<source::Mutation>>>;

FileMutations mutations_of_file(const std::filesystem::path& path) {
  FileMutations all;
  const std::optional<Language> language = language_of(path.string());
  if (!language) return all;
  for (const source::Mutation& mutation : source::find_mutations(*language, read_bytes(path))) {
    all[mutation.line][mutation.kind].push_back(mutation);
  }
  return all;
}

}  // namespace

std::vector<Mutant> choose_mutants(const std::filesystem::path& project, std::span<const Statement> statements,
                                   const Bits& eligible, std::size_t count, Random& random) {
  std::vector<std::size_t> order = eligible.indexes();
  random.shuffle(order);
  std::map<std::string, FileMutations> files;
  std::vector<Mutant> mutants;
  for (const std::size_t statement : order) {
    if (mutants.size() == count) break;
    const FileLine& place = statements[statement].place;
    const auto [file, is_new] = files.try_emplace(place.file);
    if (is_new) file->second = mutations_of_file(project / place.file);
    const auto kinds = file->second.extract(place.line);
    if (kinds.empty()) continue;
    const std::vector<source::Mutation>& choices =
        std::next(kinds.mapped().begin(), random.below(kinds.mapped().size()))->second;
    mutants.push_back({statement, place, choices[random.below(choices.size())]});
  }
  return mutants;
}

void write_switches(const std::filesystem::path& project, const std::filesystem::path& copy,
                    std::span<const Mutant> mutants, const MutantSet& present) {
  std::map<std::string, std::vector<source::NumberedMutation>> by_file;
  for (std::size_t number = 0; number < mutants.size(); ++number) {
    std::vector<source::NumberedMutation>& own = by_file[mutants[number].place.file];
    if (present.contains(number)) own.push_back({mutants[number].mutation, number});
  }
  for (const auto& [file, mutations] : by_file) {
    const std::string text = source::with_switches(language_of(file).value(), read_bytes(project / file), mutations);
    if (text != read_bytes(copy / file)) write_file(copy / file, text);
  }
}

MutantSet mutants_in_errors(std::string_view output) {
  constexpr std::string_view name = source::switch_prefix;
  MutantSet named;
  bool under_error = false;
  for (const std::string_view original : split_lines(output)) {
    const std::string line = lower_case(original);
    if (line.find("warning:") != std::string::npos) under_error = false;
    if (line.find("error:") != std::string::npos) under_error = true;
    const std::size_t at = line.find(name);
    if (!under_error || at == std::string::npos) continue;
    std::size_t number = 0;
    if (std::from_chars(&line[at + name.size()], line.data() + line.size(), number).ec == std::errc{})
      named.insert(number);
  }
  return named;
}

}  // namespace faultline::evaluation
