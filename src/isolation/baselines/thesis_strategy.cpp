#include "isolation/baselines/thesis_strategy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isolation/equivalence.hpp"
#include "support/error.hpp"

namespace faultline::isolation {
namespace {

constexpr std::size_t largest_thesis_size = 4;
constexpr std::size_t largest_listed_size = 8;
constexpr double most_listed_subsets = 4e8;

bool shows_failure(const Observation& observation) {
  return std::ranges::any_of(observation.symptoms, &Symptom::judged);
}

}  // namespace

ThesisStrategy::ThesisStrategy(const FeatureModel& model, const ReducedModel& reduced, const IsolationOptions& options)
    : model_(model), reduced_(reduced), options_(options), search_(reduced.cnf()), random_(options.seed) {
  if (options.size > largest_listed_size) {
    throw InputError(
        fmt::format("this strategy lists its candidates, and takes a size of at most {}", largest_listed_size),
        "leave out --strategy: the default does not list them");
  }
}

Candidates ThesisStrategy::unlisted() const {
  Bits common(reduced_.size(), true);
  for (const Configuration& failure : failing_) common -= differing(failing_.front(), failure, common);
  std::vector<const Configuration*> passing;
  passing.reserve(passing_.size());
  for (const Configuration& configuration : passing_) passing.push_back(&configuration);
  return {failing_.front(), common, passing};
}

void ThesisStrategy::list(const Candidates& candidates, const Interaction& common, Interaction& chosen,
                          std::size_t from) {
  if (chosen.size() == size_) {
    if (candidates.agrees(chosen)) listed_.insert(listed_.end(), chosen.begin(), chosen.end());
    return;
  }
  for (std::size_t at = from; size_ - chosen.size() <= common.size() - at; ++at) {
    chosen.push_back(common[at]);
    list(candidates, common, chosen, at + 1);
    chosen.pop_back();
  }
}

void ThesisStrategy::take(std::span<const Observation> observations) {
  for (; taken_ < observations.size(); ++taken_) {
    const Configuration configuration = reduced_.reduce(observations[taken_].configuration);
    tested_.insert(configuration);
    const bool failed = shows_failure(observations[taken_]);
    if (!failed && !observations[taken_].symptoms.empty()) continue;
    (failed ? failing_ : passing_).push_back(configuration);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < candidate_count(); ++at) {
      if (configuration.contains(candidate(at)) != failed) continue;
      for (const Literal literal : candidate(at)) listed_[kept++] = literal;
    }
    listed_.resize(kept);
  }
  while (listed_.empty() && !failing_.empty() && size_ < options_.size.value_or(largest_thesis_size)) {
    size_ = options_.size.value_or(size_ + 1);
    const Candidates candidates = unlisted();
    const Interaction common = candidates.common_literals();
    double subsets = 1;
    for (std::size_t taken = 0; taken < size_; ++taken)
      subsets *= (static_cast<double>(common.size()) - static_cast<double>(taken)) / static_cast<double>(taken + 1);
    if (subsets > most_listed_subsets) {
      throw UnfinishedError(
          fmt::format("this strategy would have to list {:.1e} candidates of size {}", subsets, size_),
          "leave out --strategy: the default does not list them");
    }
    Interaction chosen;
    list(candidates, common, chosen, 0);
  }
}

std::vector<Request> ThesisStrategy::plan(std::span<const Observation> observations, std::size_t count) {
  take(observations);
  std::vector<Request> requests;
  while (requests.size() < count && candidate_count() > 1 && made_ < cap(reduced_.size())) {
    const std::optional<Configuration> configuration = next();
    if (!configuration) break;
    tested_.insert(*configuration);
    ++made_;
    requests.push_back({reduced_.expand(*configuration)});
  }
  return requests;
}

Conclusion ThesisStrategy::conclude(std::span<const Observation> observations) {
  take(observations);
  if (listed_.empty()) return {.size_exceeded = !failing_.empty()};
  const Candidates candidates = unlisted();
  const Interaction first(candidate(0).begin(), candidate(0).end());
  Fault fault{.symptom = std::ranges::find_if(observations, shows_failure)->symptoms.front()};
  name_interaction(fault, smallest_equivalents(search_, candidates, first, {}, most_equivalents + 1), model_, reduced_);
  for (std::size_t at = 1; at < candidate_count() && fault.rivals.size() < most_equivalents; ++at) {
    const Interaction rival(candidate(at).begin(), candidate(at).end());
    if (search_.counterexample(rival, first) || search_.counterexample(first, rival))
      fault.rivals.push_back(spell_out({&rival, 1}, model_, reduced_).front());
  }
  // Without a size, the thesis stops at a sole survivor, which may be only a part of the fault.
  fault.confirmed = fault.rivals.empty() && (options_.size || !separate(search_, candidates, std::nullopt, {}));
  for (std::size_t at = 0; at < observations.size(); ++at) {
    if (shows_failure(observations[at])) fault.observations.push_back(at);
  }
  return {.faults = {fault}};
}

}  // namespace faultline::isolation
