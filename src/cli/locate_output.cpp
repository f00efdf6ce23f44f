#include "cli/locate_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/wording.hpp"

namespace faultline::cli {
namespace {

std::vector<std::string> interaction_in_spectra(const Spectra& spectra, const Interaction& interaction) {
  std::vector<std::string> names;
  for (const Literal literal : interaction) {
    names.push_back((literal.selected() ? "" : "!") + spectra.features[index_of(literal.feature())]);
  }
  return names;
}

std::string ranking_json_text(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void print_ranking_evidence(const Spectra& spectra, const localization::Evidence& evidence) {
  constexpr std::size_t most_literals = 8;
  std::vector<std::string> literals = interaction_in_spectra(spectra, evidence.interaction);
  if (literals.size() > most_literals) {
    literals[most_literals - 1] = fmt::format("{} more", literals.size() - most_literals + 1);
    literals.resize(most_literals);
  }
  const std::size_t failing = std::ranges::count(spectra.products, true, &Product::failed);
  fmt::print("  {} in {} of {}\n", counted(count_failed_tests(spectra), "failed test"), failing,
             counted(spectra.products.size(), "product"));
  if (!literals.empty()) {
    fmt::print("  {} {}\n", spectra.faults.empty() ? "all failing products have" : "the fault needs",
               fmt::join(literals, " && "));
  }
  if (evidence.sources) fmt::print("  the ranking uses the sources{}\n", evidence.stack ? " and the stacks" : "");
  if (evidence.stack && !evidence.sources) fmt::print("  the ranking uses the stacks\n");
}

}  // namespace

void print_ranking_json(const Spectra& spectra, localization::LocateMethod method,
                        const localization::Localization& found, const std::optional<BugRank>& bug) {
  nlohmann::ordered_json head{{"format", 1},
                              {"version", spectra.version},
                              {"method", localization::locate_method_names()[static_cast<std::size_t>(method)]},
                              {"used_sources", found.evidence.sources},
                              {"used_stacks", found.evidence.stack},
                              {"interaction", interaction_in_spectra(spectra, found.evidence.interaction)}};
  if (bug) head.update({{"bug_rank", bug->rank}, {"exam", bug->exam}});
  // The ranking is written as text: as a tree of JSON values it would take as long as finding it.
  std::string line = ranking_json_text(head);
  line.pop_back();
  line += R"(,"ranking":[)";
  for (const localization::RankedStatement& entry : found.ranking) {
    const auto& [id, place] = spectra.statements[entry.statement];
    line += fmt::format(R"({{"statement":{},"score":{},"rank":{})", ranking_json_text(id), entry.score, entry.rank);
    if (place.line > 0) line += fmt::format(R"(,"file":{},"line":{})", ranking_json_text(place.file), place.line);
    line += &entry == &found.ranking.back() ? "}" : "},";
  }
  fmt::print("{}]}}\n", line);
}

void print_ranking(const Spectra& spectra, localization::LocateMethod method, const localization::Localization& found,
                   std::size_t top, const std::optional<BugRank>& bug) {
  const std::size_t shown = std::min(top, found.ranking.size());
  const bool probabilities = method == localization::LocateMethod::combined;
  fmt::print("{}{}the {} most suspicious of {}\n", spectra.version, spectra.version.empty() ? "" : ": ", shown,
             counted(found.ranking.size(), "statement"));
  fmt::print("  {:>6}  {:>10}  statement\n", "rank", probabilities ? "belief" : "score");
  for (const localization::RankedStatement& entry : std::span(found.ranking).first(shown)) {
    const std::string score =
        probabilities ? fmt::format("{:.1f}%", 100 * std::exp(entry.score)) : fmt::format("{:.6g}", entry.score);
    fmt::print("  {:>6}  {:>10}  {}\n", entry.rank, score, spectra.statements[entry.statement].id);
  }
  if (shown > 0 && found.ranking[shown - 1].rank > shown) {
    fmt::print("  and {} more with the same score as the last\n", found.ranking[shown - 1].rank - shown);
  }
  print_ranking_evidence(spectra, found.evidence);
  if (bug) fmt::print("  the known bug has Rank {} and EXAM {:.2f}%\n", bug->rank, bug->exam);
}

void print_bug_ranks(std::span<const BugRank> bugs) {
  std::vector<std::size_t> ranks;
  double rank_sum = 0;
  double exam_sum = 0;
  for (const BugRank& bug : bugs) {
    ranks.push_back(bug.rank);
    rank_sum += static_cast<double>(bug.rank);
    exam_sum += bug.exam;
  }
  const auto count = static_cast<double>(bugs.size());
  fmt::print("{}: mean Rank {:.2f}, mean EXAM {:.2f}%", counted(bugs.size(), "version"), rank_sum / count,
             exam_sum / count);
  for (const std::size_t x : {1, 2, 3, 5, 10}) fmt::print(", Hit@{} {:.0f}%", x, 100 * localization::hit_at(ranks, x));
  fmt::print("\n");
}

}  // namespace faultline::cli
