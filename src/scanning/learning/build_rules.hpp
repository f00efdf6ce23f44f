#pragma once

// How options reach the code: which units are compiled, with which flags and generated files, and what is linked with
// what. All of it is a guess from surveys, which each further survey checks.

#include "scanning/learning/templates.hpp"
#include "scanning/workbench.hpp"

namespace faultline::scanning {

struct UnitRule {
  UnitCall call;
  Condition present;
  Template flags;
  bool is_guessed = false;  ///< no rule fits, and `present` is always

  /// Whether some configuration gives it a flag that starts so.
  [[nodiscard]] bool may_have_flag(std::string_view start) const;
};

struct LinkRule {
  LinkCall call;
  Condition present;
  std::vector<GuardedText> inputs;
};

struct GeneratedFile {
  Condition exists;
  Template text;
  bool is_constant = false;  ///< it is then one part, and keeps the numbers of its lines
};

class BuildRules {
 public:
  /// Keeps references to all. There must be a survey, and at most `most_surveys`.
  BuildRules(const FeatureModel& model, const std::vector<Survey>& surveys, const BuildLines& build_lines);

  /// In the order of their first survey, so that later rules give a unit the same number.
  std::vector<UnitRule> units;
  std::vector<LinkRule> links;

  /// Null if no survey generated it. It is learned when it is first asked for, and then counts as read.
  const GeneratedFile* generated(const std::string& path);
  /// The files that were read, as the product would have them. If it was surveyed, they are the real ones.
  [[nodiscard]] std::map<std::string, std::optional<std::string>> generated_for(const Configuration& product) const;
  [[nodiscard]] std::span<const Survey> surveys() const { return surveys_; }
  [[nodiscard]] bool has_surveyed(const Configuration& product) const;

  /// Whether the rules tell the survey's units, their flags and the regular files that were read.
  [[nodiscard]] bool predicts(const Survey& survey) const;
  /// Conditions whose surveys would decide between rules that fit equally well.
  [[nodiscard]] std::vector<Condition> open_questions() const;

 private:
  void learn_units();
  void learn_links();
  Condition presence(const Rule& rule);

  std::span<const Survey> surveys_;
  Surveys all_;
  RuleLearner learner_;
  std::map<std::string, GeneratedFile> generated_;
  std::vector<Condition> questions_;
};

}  // namespace faultline::scanning
