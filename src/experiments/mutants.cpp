#include "experiments/mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "source/words.hpp"
#include "support/pattern.hpp"

namespace faultline::experiments {
namespace {

using NameSet = std::set<std::string, std::less<>>;

/// The ranking from spectra is surer of itself than it should be, so mutants are spread more widely.
constexpr double trust_in_ranking = 0.5;

double score_of(const Suspects& suspects, const Probe& probe) {
  return suspects.best_score(probe.file->name, probe.site.line, probe.site.last_line + 1).value_or(-HUGE_VAL);
}

/// As an assertion or a trace does that is turned off.
bool expands_to_nothing(const Suspects& suspects, const Site& site) {
  static const Pattern empty(R"((?:\([^)]*\))?\s*)");
  const auto macro = suspects.failing.macros.find(source::leading_identifier(site.text));
  return macro != suspects.failing.macros.end() && empty.matches_all_of(macro->second.text);
}

/// The macro, and those of the project that stand for it at any remove.
NameSet macro_and_users(const Suspects& suspects, const std::string& name) {
  NameSet names{name};
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [other, macro] : suspects.failing.macros) {
      const auto is_named = [&](std::string_view word) { return names.contains(word); };
      if (!macro.place.file.empty() && std::ranges::any_of(source::identifiers_in(macro.text), is_named))
        has_grown |= names.insert(other).second;
    }
  }
  return names;
}

/// On one line, with the ending added to each of the names. Empty if it has none of them.
std::string renamed(std::string_view code, const NameSet& names, const std::string& ending) {
  std::string text;
  bool has_any = false;
  for (const std::string_view lexeme : lexemes_of(code)) {
    has_any |= names.contains(lexeme);
    text += fmt::format("{}{} ", lexeme, names.contains(lexeme) ? ending : "");
  }
  return has_any ? text : "";
}

/// The macro itself stays, for its uses in constants. The sites call a copy with the edit instead.
void give_effect_to_macro(const Suspects& suspects, std::span<const Probe> probes, const std::string& name,
                          const NameSet& names, const std::string& ending, Mutant& mutant) {
  for (const std::string& each : names) {
    const Macro& macro = suspects.failing.macros.at(each);
    const std::string parameters = macro.text.starts_with('(') ? macro.text.substr(0, macro.text.find(')') + 1) : "";
    const std::string body =
        each == name ? fmt::to_string(
                           fmt::join(lexemes_of(edited(*mutant.file->macro_body(macro.place.line), mutant.edit)), " "))
                     : renamed(macro.text.substr(parameters.size()), names, ending);
    mutant.definitions += fmt::format("#define {}{}{} {}\n", each, ending, parameters, body);
  }
  for (std::size_t probe = 0; probe < probes.size(); ++probe) {
    const std::string_view code = probes[probe].site.text;
    if (std::ranges::none_of(names, [&](const std::string& each) { return code.find(each) != std::string_view::npos; }))
      continue;
    if (std::string text = renamed(code, names, ending); !text.empty())
      mutant.variants.emplace_back(probe, std::move(text));
  }
}

struct MutantDraft {
  Mutant mutant;
  double promise = 0;
  std::string macro;  ///< empty for a site's
};

}  // namespace

double promise_of(const Suspects& suspects, const Mutant& mutant) {
  const auto line = suspects.lines.find(mutant.place());
  return line == suspects.lines.end() ? -HUGE_VAL
                                      : trust_in_ranking * line->second.score + std::log(mutant.edit.plausibility);
}

std::vector<Probe> choose_probes(const Suspects& suspects) {
  constexpr std::size_t most_probes = 1000;
  std::vector<Probe> probes;
  for (const auto& [name, file] : suspects.files) {
    for (const Site& site : file->sites()) {
      if (score_of(suspects, {file.get(), site}) > -HUGE_VAL && !expands_to_nothing(suspects, site))
        probes.push_back({file.get(), site});
    }
  }
  std::ranges::stable_sort(probes, std::greater(), [&](const Probe& probe) { return score_of(suspects, probe); });
  probes.resize(std::min(probes.size(), most_probes));
  std::ranges::sort(probes, {}, [](const Probe& probe) { return std::pair(probe.file->name, probe.site.text.data()); });
  return probes;
}

std::vector<Mutant> choose_mutants(const Suspects& suspects, std::span<const Probe> probes, std::size_t most) {
  std::vector<MutantDraft> drafts;
  for (std::size_t probe = 0; probe < probes.size(); ++probe) {
    const auto& [file, site] = probes[probe];
    for (const Edit& edit : repairs_of(*file, site, suspects.differing))
      drafts.push_back({{file, edit, {{probe, edited(site.text, edit)}}}});
  }
  for (const auto& [name, macro] : suspects.failing.macros) {
    const LiveFile* file =
        suspects.files.contains(macro.place.file) ? suspects.files.at(macro.place.file).get() : nullptr;
    const std::optional<std::string_view> body = file == nullptr ? std::nullopt : file->macro_body(macro.place.line);
    if (!body || !suspects.lines.contains({file->name, file->line_of(*body)})) continue;
    for (const Edit& edit : repairs_of(*file, {Site::Kind::value, *body, file->line_of(*body)}, suspects.differing))
      drafts.push_back({.mutant = {file, edit}, .macro = name});
  }
  for (MutantDraft& draft : drafts) draft.promise = promise_of(suspects, draft.mutant);
  std::ranges::stable_sort(drafts, std::greater(), &MutantDraft::promise);

  constexpr std::size_t most_uses = 40;
  std::map<std::string, NameSet> users;
  std::vector<Mutant> mutants;
  std::size_t variants = 0;
  for (auto draft = drafts.begin(); draft != drafts.end() && variants < most; ++draft) {
    if (!draft->macro.empty()) {
      if (!users.contains(draft->macro)) users[draft->macro] = macro_and_users(suspects, draft->macro);
      give_effect_to_macro(suspects, probes, draft->macro, users[draft->macro],
                           fmt::format("_faultline_{}", mutants.size()), draft->mutant);
    }
    if (draft->mutant.variants.empty() || draft->mutant.variants.size() > most_uses) continue;
    variants += draft->mutant.variants.size();
    mutants.push_back(std::move(draft->mutant));
  }
  return mutants;
}

}  // namespace faultline::experiments
