#include "isolation/project_judge.hpp"

#include <algorithm>

#include "logic/solver.hpp"
#include "model/distinct.hpp"
#include "model/notation.hpp"

namespace faultline::testing {
namespace {

bool says(const isolation::Symptom& symptom, const std::string& word) {
  return symptom.signature.find(word) != std::string::npos;
}

void judge_bug(const RandomProject& project, const RandomProject::Bug& bug, std::span<const isolation::Fault> findings,
               std::span<const isolation::Observation> runs, Judgement& judgement) {
  const auto is_its = [&](const isolation::Symptom& symptom) { return says(symptom, bug.word); };
  std::vector<const isolation::Fault*> own;
  std::set<std::size_t> causes;
  // The products without this message, and without a bug of the build that would hide it.
  Cnf cnf = encode(project.model);
  for (const RandomProject::Bug& other : project.bugs) {
    const bool may_hide = other.test.empty() && !(bug.test.empty() && project.keeps_going);
    if (other.word != bug.word && !may_hide) continue;
    for (const Interaction& branch : other.branches) cnf.forbid(branch);
  }
  Solver without_it(cnf);
  for (const isolation::Fault& finding : findings) {
    const bool accompanies = std::ranges::any_of(finding.companions, is_its) &&
                             (!finding.confirmed || !without_it.solve(finding.interaction));
    if (is_its(finding.symptom) || accompanies) own.push_back(&finding);
    if (is_its(finding.symptom) && finding.confirmed) causes.insert(finding.cause);
  }
  if (!own.empty() && std::ranges::none_of(own, is_its, &isolation::Fault::symptom))
    judgement.only_companions.push_back(bug.word);
  if (causes.size() > 1 && std::ranges::count(project.bugs, bug.word, &RandomProject::Bug::word) == 1)
    judgement.split.push_back(bug.word);
  for (const isolation::Observation& run : runs) {
    const auto explains = [&](const isolation::Fault* finding) {
      return !finding->confirmed || run.configuration.contains(finding->interaction);
    };
    if (std::ranges::any_of(run.symptoms, is_its) && std::ranges::none_of(own, explains))
      judgement.missed.push_back(bug.word);
  }
}

}  // namespace

std::string Judgement::text() const {
  std::string all;
  for (const auto& [label, lines] :
       {std::pair{"wrong: ", &wrong}, {"missed: ", &missed}, {"split: ", &split}, {"unconfirmed: ", &unconfirmed}}) {
    for (const std::string& line : *lines) all += label + line + "\n";
  }
  return all;
}

Judgement judge_findings(const RandomProject& project, std::span<const isolation::Fault> findings,
                         std::span<const isolation::Observation> runs) {
  Cnf passing = encode(project.model);
  for (const RandomProject::Bug& bug : project.bugs) {
    for (const Interaction& branch : bug.branches) passing.forbid(branch);
  }
  Solver solver(passing);
  Judgement judgement;
  for (const isolation::Fault& finding : findings) {
    const std::string line = to_text(project.model, finding.interaction) + " :: " + finding.symptom.signature;
    if (!finding.confirmed) judgement.unconfirmed.push_back(line);
    if (finding.confirmed && solver.solve(finding.interaction)) judgement.wrong.push_back(line);
  }
  for (const RandomProject::Bug& bug : project.bugs) judge_bug(project, bug, findings, runs, judgement);
  sort_distinct(judgement.missed);
  return judgement;
}

}  // namespace faultline::testing
