// Searches for sets of faulty statements that explain all failed tests. There are exponentially many, so this is a beam
// search: it adds one suspect at a time, and keeps the likeliest few partial diagnoses at each step. Statements that
// the same failed tests execute explain the same failures, so they are searched as one, which leaves few suspects even
// in a large program.
#include "false_pass/failure_groups.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

namespace faultline::false_pass {
namespace {

// The four numbers of the model were chosen on the seeded bugs of parcel and lz4.

/// What one behaviour counts as evidence: tests share most of their way, so they are not independent trials.
constexpr double evidence_weight = 0.3;
/// The prior weight of a statement that all products contain, against one that only some do.
constexpr double weight_of_common_code = 0.002;
/// The Beta prior of how often a fault fails the behaviours that execute it.
constexpr double prior_fails = 2;
constexpr double prior_passes = 0.5;
/// Partial diagnoses that the search keeps, and the number of faults after which it keeps only the best.
constexpr std::size_t beam_width = 64;
constexpr std::size_t most_searched_faults = 5;

double log_beta(double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); }

/// Of a faulty statement failing so many of the behaviours that execute it, when its rate of failure is unknown.
double log_likelihood(std::size_t failed, std::size_t passed) {
  return log_beta(prior_fails + evidence_weight * static_cast<double>(failed),
                  prior_passes + evidence_weight * static_cast<double>(passed)) -
         log_beta(prior_fails, prior_passes);
}

double log_of_sum(double log_a, double log_b) {
  return std::max(log_a, log_b) + std::log1p(std::exp(-std::abs(log_a - log_b)));
}

/// Statements that the same failing behaviours execute, and that the search therefore treats as one suspect.
struct StatementClass {
  Bits failures;  ///< over Behaviours::failing
  std::vector<std::size_t> statements;
  std::map<std::size_t, double> prior_by_passes;
  std::unordered_map<std::size_t, double> known_weights;

  /// The logarithm of prior times likelihood, for a fault here that causes so many failures.
  double log_weight(std::size_t failed) {
    const auto [entry, is_new] = known_weights.try_emplace(failed, -INFINITY);
    if (!is_new) return entry->second;
    for (const auto& [passed, prior] : prior_by_passes) {
      entry->second = log_of_sum(entry->second, std::log(prior) + log_likelihood(failed, passed));
    }
    return entry->second;
  }
};

/// Suspects, as indexes of classes. A failure that several could explain goes to the first.
struct PartialDiagnosis {
  std::vector<std::size_t> suspects;
  Bits unexplained;
  double log_weight = 0;
};

class Diagnoser {
 public:
  Diagnoser(const Spectra& spectra, const Behaviours& behaviours)
      : behaviours_(&behaviours), passes_(spectra.statements.size()), priors_(passes_.size()) {
    count_passes();
    set_priors(spectra);
    find_classes();
  }

  std::vector<Diagnosis> diagnose() {
    std::vector<PartialDiagnosis> complete = search();
    double log_total = -INFINITY;
    for (const PartialDiagnosis& partial : complete) log_total = log_of_sum(log_total, partial.log_weight);
    std::ranges::stable_sort(complete, std::greater{}, &PartialDiagnosis::log_weight);
    std::vector<Diagnosis> diagnoses;
    diagnoses.reserve(complete.size());
    for (const PartialDiagnosis& partial : complete) {
      diagnoses.push_back({std::exp(partial.log_weight - log_total), groups_of(partial)});
    }
    return diagnoses;
  }

 private:
  void count_passes() {
    for (std::size_t index = 0; index < behaviours_->all.size(); ++index) {
      if (behaviours_->all[index].runs == behaviours_->failed_runs[index]) continue;
      ++passing_behaviours_;
      behaviours_->all[index].covers->for_each([&](std::size_t statement) { ++passes_[statement]; });
    }
  }

  void set_priors(const Spectra& spectra) {
    const Bits common = common_statements(spectra);
    double total = 0;
    behaviours_->suspicious.for_each([&](std::size_t statement) {
      total += priors_[statement] = common.test(statement) ? weight_of_common_code : 1;
    });
    for (double& prior : priors_) prior /= total;
  }

  void find_classes() {
    std::unordered_map<Bits, std::size_t, BitsHash> class_of;
    behaviours_->suspicious.for_each([&](std::size_t statement) {
      Bits failures(behaviours_->failing.size());
      for (std::size_t at = 0; at < failures.size(); ++at)
        failures.set(at, behaviours_->failing_bits[at].test(statement));
      const auto [entry, is_new] = class_of.try_emplace(failures, classes_.size());
      if (is_new) classes_.push_back({std::move(failures)});
      classes_[entry->second].statements.push_back(statement);
      classes_[entry->second].prior_by_passes[passes_[statement]] += priors_[statement];
    });
  }

  /// Whether each suspect still has a failure that it alone explains.
  [[nodiscard]] bool stays_minimal(const PartialDiagnosis& partial, std::size_t added) const {
    return std::ranges::all_of(partial.suspects, [&](std::size_t suspect) {
      Bits own = classes_[suspect].failures - classes_[added].failures;
      for (const std::size_t other : partial.suspects) {
        if (other != suspect) own -= classes_[other].failures;
      }
      return own.any();
    });
  }

  struct Step {
    double estimate = 0;
    double log_weight = 0;
    const PartialDiagnosis* from = nullptr;
    std::size_t suspect = 0;
    bool completes = false;
  };

  /// The most promising first. Failures still unexplained are charged to a statement that every test executes.
  std::vector<Step> steps_from(const std::vector<PartialDiagnosis>& beam) {
    std::vector<Step> steps;
    for (const PartialDiagnosis& partial : beam) {
      const std::size_t open = partial.unexplained.count();
      for (std::size_t suspect = 0; suspect < classes_.size(); ++suspect) {
        const std::size_t taken = classes_[suspect].failures.count_common(partial.unexplained);
        if (taken == 0) continue;
        const double log_weight = partial.log_weight + classes_[suspect].log_weight(taken);
        const double rest = taken == open ? 0 : log_likelihood(open - taken, passing_behaviours_);
        steps.push_back({log_weight + rest, log_weight, &partial, suspect, taken == open});
      }
    }
    std::ranges::stable_sort(steps, std::greater{}, &Step::estimate);
    return steps;
  }

  std::vector<PartialDiagnosis> search() {
    std::vector<PartialDiagnosis> complete;
    std::vector<PartialDiagnosis> beam{{.unexplained = Bits(behaviours_->failing.size(), true)}};
    for (std::size_t faults = 1; !beam.empty() && (faults <= most_searched_faults || complete.empty()); ++faults) {
      const bool greedy = faults > most_searched_faults;
      std::vector<PartialDiagnosis> next;
      std::set<std::set<std::size_t>> seen;
      std::size_t completed = 0;
      for (const Step& step : steps_from(beam)) {
        if ((step.completes ? completed : next.size()) >= (greedy ? 1 : beam_width)) continue;
        if (!greedy && !stays_minimal(*step.from, step.suspect)) continue;
        PartialDiagnosis longer{step.from->suspects, step.from->unexplained - classes_[step.suspect].failures,
                                step.log_weight};
        longer.suspects.push_back(step.suspect);
        if (!seen.emplace(longer.suspects.begin(), longer.suspects.end()).second) continue;
        (step.completes ? complete : next).push_back(std::move(longer));
        completed += step.completes ? 1 : 0;
      }
      if (next.empty() && complete.empty()) continue;  // a dead end, which only the greedy steps can leave
      beam = std::move(next);
    }
    return complete;
  }

  std::vector<FailureGroup> groups_of(const PartialDiagnosis& partial) {
    std::vector<FailureGroup> groups;
    Bits open(behaviours_->failing.size(), true);
    for (const std::size_t index : partial.suspects) {
      StatementClass& suspect = classes_[index];
      FailureGroup& group = groups.emplace_back();
      (open & suspect.failures).for_each([&](std::size_t at) { group.behaviours.push_back(behaviours_->failing[at]); });
      open -= suspect.failures;
      const std::size_t failed = group.behaviours.size();
      for (const std::size_t statement : suspect.statements) {
        const double likelihood = std::exp(log_likelihood(failed, passes_[statement]) - suspect.log_weight(failed));
        group.places.emplace_back(statement, priors_[statement] * likelihood);
      }
      std::ranges::stable_sort(group.places, std::greater{}, &std::pair<std::size_t, double>::second);
    }
    return groups;
  }

  const Behaviours* behaviours_;
  std::vector<std::size_t> passes_;  ///< by statement: the passing behaviours that execute it
  std::size_t passing_behaviours_ = 0;
  std::vector<double> priors_;
  std::vector<StatementClass> classes_;
};

}  // namespace

double FailureGroup::chance_within(const Bits& statements) const {
  double sum = 0;
  for (const auto& [statement, chance] : places) sum += statements.test(statement) ? chance : 0;
  return std::min(sum, 1.0);
}

std::vector<Diagnosis> diagnose(const Spectra& spectra, const Behaviours& behaviours) {
  return Diagnoser(spectra, behaviours).diagnose();
}

double chance_of_fault_within(const std::vector<Diagnosis>& diagnoses, const Bits& statements) {
  double sum = 0;
  for (const Diagnosis& diagnosis : diagnoses) {
    double free_of_all = 1;
    for (const FailureGroup& group : diagnosis.groups) free_of_all *= 1 - group.chance_within(statements);
    sum += diagnosis.chance * (1 - free_of_all);
  }
  return std::min(sum, 1.0);
}

}  // namespace faultline::false_pass
