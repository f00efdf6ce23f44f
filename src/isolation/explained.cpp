#include "isolation/explained.hpp"

#include <algorithm>

#include "isolation/equivalence.hpp"

namespace faultline::isolation {
namespace {

bool accounts_for(const ExplainedFault& fault, const Observation& observation, const Symptom& symptom) {
  return symptom.test.empty() && fault.signatures.contains(symptom.signature) &&
         observation.configuration.contains(fault.interaction);
}

class AroundExplainedFaults final : public Strategy {
 public:
  AroundExplainedFaults(std::unique_ptr<Strategy> inner, const FeatureModel& model, const ReducedModel& reduced,
                        std::vector<ExplainedFault> explained)
      : inner_(std::move(inner)), model_(model), reduced_(reduced), explained_(std::move(explained)) {}

  std::vector<Request> plan(std::span<const Observation> observations, std::size_t count) override {
    return inner_->plan(condensed(observations), count);
  }

  Conclusion conclude(std::span<const Observation> observations) override {
    Conclusion conclusion = inner_->conclude(condensed(observations));
    std::vector<Fault>& faults = conclusion.faults;
    const std::size_t others = faults.size();
    for (std::size_t at = 0; at < explained_.size(); ++at) {
      Fault fault = described(explained_[at], observations);
      if (fault.observations.empty()) continue;
      fault.explained = at;
      fault.cause = others + explained_[at].cause;
      for (Fault& other : std::span(faults).first(others)) {
        if (!other.symptom.test.empty() || other.interaction.empty()) other.masked_by.push_back(faults.size());
      }
      faults.push_back(std::move(fault));
    }
    return conclusion;
  }

 private:
  [[nodiscard]] std::vector<Observation> condensed(std::span<const Observation> observations) const {
    std::vector<Observation> all(observations.begin(), observations.end());
    for (Observation& observation : all) {
      for (Symptom& symptom : observation.symptoms) {
        const auto fault = std::ranges::find_if(
            explained_, [&](const ExplainedFault& each) { return accounts_for(each, observation, symptom); });
        if (fault != explained_.end())
          symptom = {.kind = Symptom::Kind::explained, .site = std::to_string(fault - explained_.begin())};
      }
    }
    return all;
  }

  [[nodiscard]] Fault described(const ExplainedFault& explained, std::span<const Observation> observations) const {
    Fault fault{.confirmed = true};
    const Interaction interaction = reduced_.reduce(explained.interaction);
    name_interaction(fault, {&interaction, 1}, model_, reduced_);
    std::set<std::string> listed;
    for (std::size_t at = 0; at < observations.size(); ++at) {
      for (const Symptom& symptom : observations[at].symptoms) {
        if (!accounts_for(explained, observations[at], symptom)) continue;
        if (fault.observations.empty() || fault.observations.back() != at) fault.observations.push_back(at);
        if (listed.insert(symptom.signature).second) fault.companions.push_back(symptom);
      }
    }
    if (fault.companions.empty()) return fault;
    const auto first = std::ranges::find(fault.companions, explained.headline, &Symptom::signature);
    if (first != fault.companions.end()) std::rotate(fault.companions.begin(), first, first + 1);
    fault.symptom = fault.companions.front();
    fault.companions.erase(fault.companions.begin());
    return fault;
  }

  std::unique_ptr<Strategy> inner_;
  const FeatureModel& model_;
  const ReducedModel& reduced_;
  std::vector<ExplainedFault> explained_;
};

}  // namespace

std::unique_ptr<Strategy> around_explained_faults(std::unique_ptr<Strategy> inner, const FeatureModel& model,
                                                  const ReducedModel& reduced, const IsolationOptions& options) {
  return std::make_unique<AroundExplainedFaults>(std::move(inner), model, reduced, options.explained);
}

}  // namespace faultline::isolation
