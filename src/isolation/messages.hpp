#pragma once

#include <span>
#include <unordered_set>

#include "isolation/evidence.hpp"
#include "model/feature_model.hpp"

namespace faultline::isolation {

/// Recognises the words with which a message may name an option: its name in any case, or the last part of it.
class OptionWords {
 public:
  explicit OptionWords(const FeatureModel& model);

  [[nodiscard]] bool contains(const std::string& word) const;

 private:
  std::unordered_set<std::string> words_;
};

/// What a name has after its last underscore or hyphen, in lower case: "lz4" for WITH_LZ4.
std::string last_part(const std::string& name);

/// The symptoms of all runs, with one number for the sightings of one failure.
struct NumberedSymptoms {
  std::vector<Symptom> first_sightings;           ///< by number
  std::vector<std::vector<std::size_t>> numbers;  ///< by observation, in the order of its symptoms
};

/// With `one_fault`, messages are not told apart.
NumberedSymptoms number_symptoms(std::span<const Observation> observations, const OptionWords& options, bool one_fault);

/// How many words two messages share, if they differ in exactly one, values aside. Otherwise none.
std::size_t words_around_one_change(const Symptom& a, const Symptom& b);

}  // namespace faultline::isolation
