#include "hunt/findings/narrowing.hpp"

#include <algorithm>

#include "isolation/candidates.hpp"

namespace faultline::hunt {
namespace {

/// Counts the sets of `size` features of `allowed` that meet every difference. Gives up when `work` is used up.
std::optional<double> count_candidates(Bits allowed, std::span<const Bits* const> missed, std::size_t size,
                                       std::ptrdiff_t& work) {
  work -= static_cast<std::ptrdiff_t>((missed.size() + 1) * allowed.words().size());
  if (work < 0) return std::nullopt;
  if (missed.empty()) {
    const std::size_t features = allowed.count();
    double sets = features < size ? 0 : 1;
    for (std::size_t taken = 0; taken < std::min(size, features); ++taken)
      sets = sets * static_cast<double>(features - taken) / static_cast<double>(taken + 1);
    return sets;
  }
  if (size <= 1) return size == 0 ? 0 : static_cast<double>(isolation::in_all(allowed, missed).count());
  double sets = 0;
  for (const std::size_t feature : isolation::narrowest(allowed, missed, size).indexes()) {
    allowed.reset(feature);
    const std::optional<double> with = count_candidates(allowed, isolation::missed_by(feature, missed), size - 1, work);
    if (!with) return std::nullopt;
    sets += *with;
  }
  return sets;
}

/// Whether the run would have shown the fault, had its product had it.
bool speaks_against(const isolation::Fault& fault, const store::Run& run, const isolation::Observation& seen,
                    std::span<Finding* const> all) {
  const auto masks = [&](std::size_t other) { return run.configuration.contains(all[other]->fault.interaction); };
  if (run.configuration.contains(fault.interaction) || std::ranges::any_of(fault.masked_by, masks)) return false;
  const std::string& test = fault.symptom.test;
  if (test.empty()) return run.build->verdict != toolchain::Verdict::unjudged;
  return run.build->passed() && (!seen.checked.tests || seen.checked.tests->contains(test)) &&
         std::ranges::none_of(seen.symptoms,
                              [&](const isolation::Symptom& other) { return other.test == test && !other.judged; });
}

std::vector<NarrowingStep> replay(const isolation::Fault& fault, const Sample& products, const Bits& failing,
                                  const Bits& clear) {
  // The count only illustrates, so a step that would take long goes without it.
  constexpr std::ptrdiff_t work_per_step = 4'000'000;
  std::ptrdiff_t work_in_all = 25 * work_per_step;
  const std::size_t first = failing.indexes().front();
  Bits shared(products[first].size(), true);
  std::vector<Bits> differences;
  std::vector<NarrowingStep> steps;
  for (const std::size_t run : (failing | clear).indexes()) {
    const Bits difference = isolation::differing(products[first], products[run], shared);
    if (failing.test(run)) {
      shared -= difference;
    } else {
      differences.push_back(difference);
    }
    if (run < first) continue;
    NarrowingStep step{run, failing.test(run), shared.count(), steps.empty() ? std::nullopt : steps.back().candidates};
    if (step.candidates != 1) {
      std::vector<const Bits*> all(differences.size());
      std::ranges::transform(differences, all.begin(), [](const Bits& each) { return &each; });
      const std::ptrdiff_t granted = std::min(work_per_step, work_in_all);
      std::ptrdiff_t work = granted;
      step.candidates = count_candidates(shared, all, fault.interaction.size(), work);
      work_in_all -= granted - work;
    }
    if (steps.empty() || step.shared < steps.back().shared ||
        (step.candidates && step.candidates != steps.back().candidates))
      steps.push_back(step);
  }
  return steps;
}

}  // namespace

void trace_narrowing(const ReducedModel& reduced, std::span<const isolation::Observation> observations,
                     HuntResult& result) {
  std::vector<Finding*> by_number;
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (Finding& finding : *findings) by_number.push_back(&finding);
  }
  Sample products;
  for (const store::Run& run : result.runs) products.push_back(reduced.reduce(run.configuration));
  for (Finding* finding : by_number) {
    const isolation::Fault& fault = finding->fault;
    if (fault.explained) continue;  // the guards gave it, and no runs narrowed it down
    Bits failing(products.size());
    Bits clear(products.size());
    for (const std::size_t run : fault.observations) failing.set(run);
    for (std::size_t run = 0; run < products.size(); ++run)
      clear.set(run, speaks_against(fault, result.runs[run], observations[run], by_number));
    finding->narrowing = replay(fault, products, failing, clear);
  }
}

}  // namespace faultline::hunt
