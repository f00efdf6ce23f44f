#include "scanning/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "isolation/causes.hpp"

namespace faultline::scanning {
namespace {

/// ", under A && B"; empty if there is no short way to say it.
std::string under(const Inquiry& inquiry, Condition where, std::string_view lead) {
  constexpr std::size_t most_terms = 8;
  if (!inquiry.solver.is_possible(where)) return ", in no valid configuration";
  if (!inquiry.solver.is_possible(~where)) return ", in every configuration";
  std::vector<Interaction> terms;
  inquiry.solver.extend_terms(where, {}, terms, 2 * most_terms);
  return terms.size() > most_terms ? "" : fmt::format(", {} {}", lead, isolation::joined_text(inquiry.model, terms));
}

}  // namespace

std::vector<Remark> explain_claim(const Claim& claim, const Inquiry& inquiry, const Workbench& workbench) {
  constexpr std::array verbs{"compiled", "used", "declared", "defined", "also defined"};
  constexpr std::size_t most_clues = 4;
  const Hypothesis& hypothesis = *claim.hypotheses.front();
  // Of several uses, the one to show is the first that all products with the interaction have.
  std::vector<Clue> clues = hypothesis.clues;
  const auto uses = std::ranges::find_if(clues, [](const Clue& clue) { return clue.kind != Clue::Kind::used; });
  const auto is_missed = [&](const Clue& clue) {
    return inquiry.solver.is_possible(Condition::of(claim.term) - clue.where);
  };
  if (uses != clues.begin()) {
    const auto shown = std::find_if_not(clues.begin(), uses, is_missed);
    if (shown != uses) std::swap(clues.front(), *shown);
    clues.erase(clues.begin() + 1, uses);
  }
  std::vector<Remark> remarks;
  for (const Clue& clue : clues) {
    const FileLine place{workbench.name_of(inquiry.sources.spellings.text(clue.site.file)), clue.site.line};
    if (place.file.empty() || remarks.size() == most_clues) continue;
    const bool is_missing = !remarks.empty() && clue.kind != Clue::Kind::also_defined;
    const std::string subject = !remarks.empty()          ? ""
                                : hypothesis.name.empty() ? "the error is "
                                                          : '\'' + hypothesis.name + "' is ";
    remarks.push_back(
        {place, fmt::format("{}{} at {}:{}{}", subject, verbs.at(static_cast<std::size_t>(clue.kind)), place.file,
                            place.line, under(inquiry, clue.where, is_missing ? "only under" : "under"))});
  }
  if (clues.size() == 1 && remarks.size() == 1 && clues[0].kind == Clue::Kind::used)
    remarks[0].text += hypothesis.stage == Hypothesis::Stage::link ? ", and defined nowhere" : ", and declared nowhere";
  return remarks;
}

}  // namespace faultline::scanning
