// A cure has one of three causes: it undoes the fault, it keeps the test from reaching the fault, or it makes up for
// the fault elsewhere. So it speaks for its own line and for those that it leaves out. The weights are round numbers.
#include "experiments/weighing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

/// In how many of the common probes a run differs from that of the passing product.
struct Unlikeness {
  double in_reach = 0;
  double in_count = 0;
};

Unlikeness unlikeness_of(const CureSearch& search, const Cures& found, const Cure& cure) {
  Unlikeness sum;
  for (std::size_t probe = 0; probe < found.passing.size(); ++probe) {
    if (!search.suspects.is_common({search.probes[probe].file->name, search.probes[probe].site.line})) continue;
    sum.in_reach += (cure.hits[probe] > 0) != (found.passing[probe] > 0) ? 1 : 0;
    sum.in_count += cure.hits[probe] != found.passing[probe] ? 1 : 0;
  }
  return sum;
}

double weight_of(const CureSearch& search, const Cures& found, const Cure& cure, const Unlikeness& least) {
  if (!cure.is_whole) return 1;
  const Edit& edit = search.mutants[cure.mutant].edit;
  const Unlikeness own = unlikeness_of(search, found, cure);
  double weight = weight_of_a_repair - 1.5 * std::log1p(static_cast<double>(count_left_out(search, found, cure))) -
                  0.5 * (std::log1p(own.in_reach - least.in_reach) + std::log1p(own.in_count - least.in_count)) +
                  0.5 * std::log(std::min(edit.plausibility, 1.0)) - (edit.is_blunt ? 2 : 0);
  if (cure.in_passing == Cure::InPassing::differs) weight -= 1.5;
  if (cure.in_passing == Cure::InPassing::fails) weight -= 4;
  return std::max(weight, 1.5);
}

std::string shortened(std::string_view code) {
  static const Pattern blanks(R"((?:\s|\\\r?\n)+)");
  constexpr std::size_t longest = 60;
  const std::string text = blanks.replace(std::string(trim(code)), " ");
  return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

/// The more of a line's likely repairs have failed, the less it is to blame.
void discount_the_tried(const CureSearch& search, const Cures& found, Suspects& suspects) {
  std::map<FileLine, double> all;
  std::map<FileLine, double> tried;
  for (const Mutant& mutant : search.mutants) all[mutant.place()] += mutant.edit.plausibility;
  for (const std::size_t at : found.tried) tried[search.mutants[at].place()] += search.mutants[at].edit.plausibility;
  for (const Cure& cure : found.cures) tried.erase(search.mutants[cure.mutant].place());
  for (const auto& [place, share] : tried) suspects.lines[place].score += std::log1p(-0.6 * share / all[place]);
}

/// Each line with a cure has one vote, for the lines that its cures all leave out.
void credit_the_left_out(const CureSearch& search, const Cures& found, Suspects& suspects) {
  std::map<FileLine, std::vector<const Cure*>> by_line;
  for (const Cure& cure : found.cures) by_line[search.mutants[cure.mutant].place()].push_back(&cure);
  std::map<FileLine, std::size_t> votes;
  for (std::size_t probe = 0; probe < found.failing.size(); ++probe) {
    const auto& [file, site] = search.probes[probe];
    const bool is_symptom =
        suspects.is_common({file->name, site.line}) && !found.passing.empty() && found.passing[probe] == 0;
    const std::size_t count = std::ranges::count_if(by_line, [&](const auto& voter) {
      return std::ranges::all_of(voter.second, [&](const Cure* cure) { return cure->hits[probe] == 0; });
    });
    for (std::size_t line = site.line; line <= site.last_line && found.failing[probe] > 0 && !is_symptom && count > 0;
         ++line)
      votes[{file->name, line}] = std::max(votes[{file->name, line}], count);
  }
  for (const auto& [place, count] : votes) {
    Suspicion& line = suspects.lines[place];
    line.score += 3 * static_cast<double>(count) / static_cast<double>(by_line.size() + 1);
    if (line.note.empty())
      line.note = fmt::format("the test passes when a change elsewhere keeps it from this line ({} seen)", count);
  }
}

}  // namespace

std::string note_on(const CureSearch& search, const Cures& found, const Cure& cure) {
  const Edit& edit = search.mutants[cure.mutant].edit;
  std::string change = fmt::format("with '{}' for '{}'", shortened(edit.new_text), shortened(edit.old_text));
  if (edit.old_text.empty()) change = fmt::format("with '{}' added", shortened(edit.new_text));
  if (edit.new_text.empty()) change = fmt::format("without '{}'", shortened(edit.old_text));
  if (edit.new_text == ";") change = "without this statement";
  if (!cure.is_whole) return fmt::format("{}, the test {} passes but another fails", change, found.test);
  if (cure.in_passing == Cure::InPassing::fails)
    return change + ", the tests pass here but not in a configuration that was sound";
  const std::size_t left_out = count_left_out(search, found, cure);
  return change + (left_out == 0 ? ", all tests pass"
                                 : fmt::format(", the tests pass by leaving out {}", counted(left_out, "statement")));
}

const Cure* weigh_cures(const CureSearch& search, const Cures& found, Suspects& suspects) {
  discount_the_tried(search, found, suspects);
  credit_the_left_out(search, found, suspects);
  Unlikeness least{HUGE_VAL, HUGE_VAL};
  for (const Cure& cure : found.cures) {
    const Unlikeness own = unlikeness_of(search, found, cure);
    if (cure.is_whole) least = {std::min(least.in_reach, own.in_reach), std::min(least.in_count, own.in_count)};
  }
  std::map<FileLine, std::pair<double, const Cure*>> best;
  for (const Cure& cure : found.cures) {
    auto& [weight, chosen] = best[search.mutants[cure.mutant].place()];
    if (const double own = weight_of(search, found, cure, least); own > weight)
      std::tie(weight, chosen) = std::pair(own, &cure);
  }
  std::pair<double, const Cure*> top{-HUGE_VAL, nullptr};
  for (const auto& [place, entry] : best) {
    Suspicion& line = suspects.lines[place];
    line = {line.score + entry.first, note_on(search, found, *entry.second)};
    if (line.score > top.first) top = {line.score, entry.second};
  }
  const bool is_first =
      std::ranges::none_of(suspects.lines, [&](const auto& line) { return line.second.score > top.first; });
  return top.second != nullptr && top.second->is_whole && is_first ? top.second : nullptr;
}

bool is_repair(const CureSearch& search, const Cures& found, const Cure& cure) {
  // A repair leaves out what only followed from the failure, which cannot always be told from the rest.
  constexpr std::size_t most_left_out = 2;
  return cure.is_whole && cure.in_passing != Cure::InPassing::fails && !search.mutants[cure.mutant].edit.is_blunt &&
         count_left_out(search, found, cure) <= most_left_out;
}

}  // namespace faultline::experiments
