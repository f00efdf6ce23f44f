#pragma once

#include <filesystem>

#include "model/feature_model.hpp"
#include "scanning/workbench.hpp"

namespace faultline::runner {

/// The surveys of the last scan. They steer the next one while only the text of sources has changed, and are no
/// evidence: they count only once a new dry run has given the same as an old one.
class KeptSurveys {
 public:
  /// `places` are the folders that may lie elsewhere next time, the innermost first. Keeps a reference to the model.
  KeptSurveys(std::filesystem::path file, std::string key, Strings places, const FeatureModel& model);

  /// A file with another key, or a damaged one, holds nothing.
  void load();
  void save() const;

  /// Nothing until a new survey has borne the old ones out.
  [[nodiscard]] std::optional<scanning::Survey> find(const Configuration& product) const;
  void add(const scanning::Survey& survey);

 private:
  /// A survey is a list of numbers, most of which stand for texts, since surveys have nearly all of those in common.
  using Packed = std::vector<std::size_t>;

  [[nodiscard]] std::string name_of(const Configuration& product) const;
  std::size_t number_of(std::string text);
  [[nodiscard]] std::string text_at(std::size_t number) const;

  std::filesystem::path file_;
  std::string key_;
  Strings places_;
  const FeatureModel& model_;
  Strings texts_;
  std::map<std::string, std::size_t> numbers_;
  std::map<std::string, Packed> old_;
  std::map<std::string, Packed> known_;
};

}  // namespace faultline::runner
