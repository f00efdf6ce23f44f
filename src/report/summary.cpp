#include "report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/notation.hpp"
#include "report/acceptance.hpp"
#include "report/changes.hpp"
#include "report/entries.hpp"
#include "report/shortfall.hpp"
#include "report/verdict.hpp"
#include "support/wording.hpp"

namespace faultline::report {
namespace {

std::string some_interactions(const FeatureModel& model, const std::vector<Interaction>& interactions) {
  std::vector<std::string> texts;
  texts.reserve(interactions.size());
  for (const Interaction& interaction : interactions) texts.push_back(to_text(model, interaction));
  return some_of(texts, "; ");
}

std::string short_path(const std::filesystem::path& path) {
  const std::string relative = path.lexically_relative(std::filesystem::current_path()).string();
  return relative.empty() || relative.starts_with("..") ? path.string() : relative;
}

/// The interaction, and whether it is certain.
std::string headline(const FeatureModel& model, const isolation::Fault& fault) {
  return fmt::format("{}    {}", fault_title(model, fault), fault.confirmed ? "confirmed" : "not confirmed");
}

std::string alternatives(const FeatureModel& model, const isolation::Fault& fault) {
  std::string text;
  if (!fault.equivalents.empty()) {
    text += fmt::format("  {}: {}\n",
                        fault.interaction.empty()
                            ? "other faults let it be seen only with these, so any may be its cause"
                            : (fault.masked_by.empty() ? "in exactly the same configurations"
                                                       : "the same, wherever no other finding hides it"),
                        some_interactions(model, fault.equivalents));
  }
  if (!fault.rivals.empty())
    text += fmt::format("  these options are a guess until a further hunt settles them; the runs also allow: {}\n",
                        some_interactions(model, fault.rivals));
  return text;
}

/// A build's few locations each come with a reason; a test's are a ranking.
std::string locations(const hunt::Finding& finding) {
  std::vector<std::string> places(finding.explanation.size());
  std::ranges::transform(finding.explanation, places.begin(), &scanning::Remark::text);
  if (!places.empty()) return fmt::format("  {}\n", fmt::join(places, "\n  "));
  for (const localization::Location& location :
       std::span(finding.locations)
           .first(std::min<std::size_t>(finding.phase == hunt::Phase::build ? 4 : 5, finding.locations.size()))) {
    places.push_back(fmt::format("{}:{}{}{}", location.place.file, location.place.line,
                                 location.note.empty() ? "" : ": ", location.note));
  }
  if (finding.phase == hunt::Phase::build)
    return places.empty() ? "" : fmt::format("    {}\n", fmt::join(places, "\n    "));
  std::string text = finding.difference.empty() ? "" : fmt::format("  {}\n", finding.difference);
  if (std::ranges::any_of(finding.locations, [](const localization::Location& each) { return !each.note.empty(); })) {
    text += fmt::format("  most suspicious:\n    {}\n", fmt::join(places, "\n    "));
  } else if (!places.empty()) {
    text += fmt::format("  most suspicious: {}\n", fmt::join(places, ", "));
  }
  if (finding.alike.empty()) return text;
  Strings files;
  for (const FileLine& place : finding.alike) {
    if (files.empty() || files.back() != place.file) files.push_back(place.file);
  }
  return text + fmt::format("  the evidence cannot tell {} {}lines apart, in {}\n", finding.alike.size(),
                            places.empty() ? "" : "further ", some_of(files));
}

std::string false_passes(const FeatureModel& model, const hunt::Finding& finding, const hunt::HuntResult& result) {
  std::vector<hunt::FalsePass> passes = result.false_passing;
  std::erase_if(passes, [&](const hunt::FalsePass& pass) { return pass.fault != finding.number; });
  if (passes.empty()) return {};
  const bool proven = std::ranges::all_of(passes, &hunt::FalsePass::proven);
  const bool one = passes.size() == 1;
  std::string text =
      fmt::format("  {} {} this fault; in {}, {}\n", counted(passes.size(), "passing configuration"),
                  proven ? (one ? "has" : "have") : "may have", passes.front().name, passes.front().reasons.front());
  if (!finding.exists_under) return text;
  Interaction to_be_seen;
  std::ranges::set_difference(finding.fault.interaction, *finding.exists_under, std::back_inserter(to_be_seen));
  return text + fmt::format("  so it {} {}, and these tests need {} to see it\n", proven ? "exists in" : "may exist in",
                            to_text(model, *finding.exists_under), to_text(model, to_be_seen));
}

std::string evidence(const FeatureModel& model, const hunt::Finding& finding, const hunt::HuntResult& result) {
  const isolation::Symptom& symptom = finding.fault.symptom;
  std::string text =
      finding.tests.empty()
          ? fmt::format("  {}{}\n", finding.phase == hunt::Phase::build ? "build: " : "", symptom.signature)
          : fmt::format("  test {}: {}\n", symptom.test, symptom.signature);
  if (const std::size_t more = symptom.test.empty() ? finding.fault.companions.size() : 0; more > 0)
    text +=
        fmt::format("  and {}, such as: {}\n", counted(more, "more error"), finding.fault.companions.front().signature);
  if (finding.tests.size() > 1)
    text += fmt::format("  also {}: {}\n", symptom.judged ? "failing" : "without a verdict",
                        some_of({finding.tests.begin() + 1, finding.tests.end()}));
  text += alternatives(model, finding.fault);
  text += locations(finding) + false_passes(model, finding, result);
  if (finding.untestable > 0 && !finding.fault.interaction.empty()) {
    text += fmt::format("  untestable behind it: {}, such as {}\n",
                        counted(finding.untestable, interactions_noun(result.strength)),
                        to_text(model, finding.untestable_examples.front()));
  }
  return text + fmt::format("  seen in {}; log: {}\n", counted(finding.failing_configurations, "configuration"),
                            short_path(finding.log));
}

std::string reach_summary(const FeatureModel& model, const hunt::OptionReach& reach) {
  std::vector<std::string> names;
  names.reserve(reach.without_effect.size());
  for (const FeatureId feature : reach.without_effect) names.push_back(model[feature].name);
  if (names.empty()) return {};
  return fmt::format(
      "Without effect: {}\n  no step of the build is given anything else with {}; mend that, or list {} under "
      "[options] ignore\n\n",
      some_of(names, ", ", 12), names.size() == 1 ? "it" : "them", names.size() == 1 ? "it" : "them");
}

/// The other branches of an entry, where they have a message of their own.
std::string branches(const FeatureModel& model, const Entry& entry) {
  std::string text;
  for (const hunt::Finding* branch : std::span(entry.faults).subspan(1)) {
    const std::string& signature = branch->fault.symptom.signature;
    if (signature != entry.faults.front()->fault.symptom.signature)
      text +=
          fmt::format("  under {} (--fault {}): {}\n", fault_title(model, branch->fault), branch->number, signature);
  }
  return text;
}

std::string fault_section(const FeatureModel& model, const Entry& entry, const hunt::HuntResult& result) {
  const hunt::Finding& finding = *entry.faults.front();
  std::string text = fmt::format("{} {} of {}: {}    {}\n", finding.accepted ? "Accepted fault" : "Fault",
                                 finding.number, std::max(finding.number, count_entries(result)), entry.title,
                                 entry.confirmed ? "confirmed" : "not confirmed");
  if (finding.is_old()) text += fmt::format("  not new: {} has it too\n", result.changes->revision);
  if (const auto& line = finding.changed_line)
    text += fmt::format("  new; see the change at {}:{}\n", line->file, line->line);
  if (!finding.accepted.value_or("").empty()) text += fmt::format("  reason: {}\n", *finding.accepted);
  text += evidence(model, finding, result) + branches(model, entry);
  if (finding.fault.interaction.empty() && finding.fault.masked_by.empty() && finding.fault.confirmed) {
    text += finding.phase == hunt::Phase::build
                ? "  the build fails in every configuration, so no option is to blame: check "
                  "[build] in faultline.toml, and that\n  all it needs is installed\n"
                : "  it fails in every configuration, so no option is to blame: mend the "
                  "test, or check [test] in faultline.toml\n";
  }
  if (!finding.command.empty()) text += fmt::format("  the project's own command: {}\n", finding.command);
  text += fmt::format("  reproduce: {}\n", finding.reproduce);
  if (!finding.patches.empty())
    return text +
           fmt::format("  a verified patch {}\n  next: {} --apply\n\n", finding.patches.front().summary, finding.mend);
  return text + (finding.mend.empty() ? "\n" : fmt::format("  next: {}\n\n", finding.mend));
}

/// What a scan has left out.
std::string scan_remarks(const scanning::ScanResult& scan) {
  std::string text;
  Strings places;
  for (const FileLine& place : scan.dead_code) places.push_back(fmt::format("{}:{}", place.file, place.line));
  if (!places.empty())
    text += fmt::format("No valid configuration compiles the branch at {}\n\n", some_of(places, ", ", 8));
  Strings files;
  for (const scanning::Remark& unit : scan.unread) files.push_back(unit.place.file);
  if (!files.empty())
    text += fmt::format("Not read, and left to the builds: {}\n  {}\n\n", some_of(files, ", ", 8),
                        scan.unread.front().text);
  return text;
}

std::string scan_totals(const scanning::ScanResult& scan) {
  if (scan.stretches == 0) return {};
  return fmt::format("The scan read {} and compiled {} of {}.\n", counted(scan.units - scan.unread.size(), "unit"),
                     scan.stretches - std::min(scan.stretches, scan.stretches_left),
                     counted(scan.stretches, "guarded part"));
}

}  // namespace

std::string hunt_totals(const FeatureModel& model, const hunt::HuntResult& result) {
  std::string text = result.faults.empty() ? "No fault found" : counted(count_entries(result), "fault");
  const std::size_t accepted = count_entries(result, true);
  if (accepted > 0) text += fmt::format(" ({} accepted)", accepted);
  const auto open = std::ranges::count(entries_of(model, result), false, &Entry::confirmed);
  if (open > 0) text += fmt::format(" ({} not confirmed)", open);
  if (result.changes && !result.faults.empty())
    text += fmt::format(" ({} new)", std::ranges::count_if(entries_of(model, result), [](const Entry& entry) {
                          return !entry.faults.front()->is_old();
                        }));
  if (!result.missing_constraints.empty())
    text += ", " + counted(result.missing_constraints.size(), "missing constraint");
  std::string work = counted(result.builds, "build");
  if (result.dry_runs > 0) work += fmt::format(" of which {} dry", result.dry_runs);
  if (result.replays > 0) work += ", " + counted(result.replays, "replay");
  if (!result.is_scan) work += ", " + counted(result.tests_run, "test run");
  text +=
      fmt::format(" in {} ({}, {:.1f} s).\n", counted(result.configurations, "configuration"), work, result.seconds);
  text += changes_summary(model, result);
  if (result.changes && result.changes->is_narrow) return text;
  if (result.scan && !result.scan->by_checks) text += scan_totals(*result.scan);
  if (result.is_scan || !result.has_tests) text += "No test was run, only builds.\n";
  if (result.is_scan) return text;
  if (const auto& risk = result.risk) {
    text += fmt::format("{} of {} were played, which covers {}{:.1f}% of the risk within {}.\n", risk->played,
                        counted(risk->sequences, "action sequence"), risk->exact ? "" : "about ", 100 * risk->relative,
                        counted(risk->k, "step"));
  }
  if (result.reach.is_opaque)
    text +=
        "No compile was seen, so it was not checked that the options reach a compiler, or which files the builds "
        "read.\n";
  const std::string all = counted(result.interactions, interactions_noun(result.strength));
  const std::string_view done = result.has_tests ? "tested" : "built";
  if (result.interactions_tested == result.interactions && result.complete)
    return text + fmt::format("All {} of options were {}.\n", all, done);
  return text + fmt::format("{} of {} of options were {}; {}.\n", result.interactions_tested, all, done,
                            !result.complete ? "the hunt is not complete"
                            : result.reach.without_effect.empty()
                                ? "the others lie behind the findings"
                                : "the others have an option without effect, or lie behind the findings");
}

std::string constraint_against(const FeatureModel& model, const Interaction& interaction) {
  if (interaction.empty()) return {};
  std::vector<std::string> selected;
  std::vector<std::string> deselected;
  for (const Literal literal : interaction)
    (literal.selected() ? selected : deselected).push_back(uvl_name(model[literal.feature()].name));
  if (deselected.empty())
    return selected.size() == 1 ? "!" + selected[0] : fmt::format("!({})", fmt::join(selected, " & "));
  return fmt::format("{}{}{}", fmt::join(selected, " & "), selected.empty() ? "" : " => ",
                     fmt::join(deselected, " | "));
}

std::string hunt_summary(const FeatureModel& model, const hunt::HuntResult& result) {
  std::string text;
  for (const Entry& entry : entries_of(model, result)) text += fault_section(model, entry, result);
  for (const hunt::Finding& finding : result.missing_constraints) {
    text += fmt::format("Missing constraint: the project rejects {}\n", headline(model, finding.fault)) +
            evidence(model, finding, result);
    if (!finding.fault.interaction.empty())
      text += fmt::format("  add to the constraints of {}: {}\n", model.file,
                          constraint_against(model, finding.fault.interaction));
    text += '\n';
  }
  for (const hunt::Finding& finding : result.unjudged) {
    text += fmt::format("Not judged: {}\n", headline(model, finding.fault)) + evidence(model, finding, result);
    const isolation::Symptom::Kind kind = finding.fault.symptom.kind;
    if (finding.accepted)
      text += fmt::format("  accepted{}{}\n", finding.accepted->empty() ? "" : ": ", *finding.accepted);
    if (kind == isolation::Symptom::Kind::missing_dependency && !finding.accepted)
      text += "  install it, or pin the option or accept this in faultline.toml\n";
    if (!finding.tests.empty())
      text += "  if that is as it should be, [test] skip in faultline.toml leaves a test out\n";
    if (kind == isolation::Symptom::Kind::no_test && finding.fault.interaction.empty())
      text += "  check that the project has tests, and that [test] list prints their names\n";
    text += '\n';
  }
  for (const hunt::FlakyTest& flaky : result.flaky) {
    text += fmt::format("Flaky: {} gave different results from run to run in {}\n  {}\n  log: {}\n\n",
                        flaky.test.empty() ? "the build" : "test " + flaky.test,
                        counted(flaky.configurations, "configuration"), flaky.signature, short_path(flaky.log));
  }
  for (const hunt::ChangedVerdict& changed :
       std::span(result.changed_by_coverage).first(std::min<std::size_t>(3, result.changed_by_coverage.size()))) {
    text += fmt::format("Test {} {} only in a build with coverage, so its lines may mislead.\n", changed.test,
                        changed.passes_with_coverage ? "passes" : "fails");
  }
  if (result.scan) text += scan_remarks(*result.scan);
  return text + reach_summary(model, result.reach) + acceptance_summary(model, result) + hunt_totals(model, result) +
         shortfall_summary(result) + verdict_summary(result);
}

std::string isolation_summary(const FeatureModel& model, const hunt::BlackBoxResult& result) {
  const isolation::Conclusion& conclusion = result.conclusion;
  std::string text;
  for (std::size_t at = 0; at < conclusion.faults.size(); ++at) {
    const isolation::Fault& fault = conclusion.faults[at];
    text += fmt::format("Fault {} of {}: {}\n  {}\n{}", at + 1, conclusion.faults.size(), headline(model, fault),
                        fault.symptom.signature, alternatives(model, fault));
    if (fault.interaction.empty() && fault.masked_by.empty() && fault.confirmed)
      text += "  the command fails in every configuration, so no option is to blame\n";
    text += '\n';
  }
  if (!conclusion.flaky.empty()) {
    text += fmt::format("Flaky: the command both failed and passed on {}\n  {}\n{}\n",
                        counted(conclusion.flaky.size(), "configuration"), conclusion.flaky.front().symptom.signature,
                        conclusion.erratic ? "  its verdicts change too often to blame any options\n" : "");
  }
  text += conclusion.faults.empty() ? "No interaction found" : counted(conclusion.faults.size(), "fault");
  return text +
         fmt::format(" after {}{}.\n", counted(result.tested, "test"),
                     result.unjudged == 0 ? "" : fmt::format(", of which {} could not be judged", result.unjudged));
}

}  // namespace faultline::report
