#pragma once

// Finds the options behind one thing that comes and goes between surveys, such as a flag, a unit or a line of a
// generated header. The simplest formula that fits is taken, and names decide between those that fit equally well.

#include <set>
#include <unordered_map>

#include "logic/condition.hpp"
#include "model/feature_model.hpp"
#include "scanning/learning/build_lines.hpp"

namespace faultline::scanning {

/// A set of surveys, one bit for each.
using Surveys = std::uint64_t;
inline constexpr std::size_t most_surveys = 64;

struct Rule {
  Condition where;
  /// The surveys or the names say so clearly enough that chance is no explanation.
  bool is_trusted = true;
  /// Another formula that fits all surveys as well, or never. A survey in which the two differ decides.
  Condition rival;

  [[nodiscard]] Condition question() const { return (where - rival) | (rival - where); }
};

class RuleLearner {
 public:
  /// Keeps a reference to the lines.
  RuleLearner(const FeatureModel& model, std::span<const Configuration> products, const BuildLines& lines);

  /// For something that the surveys `with` have, among those that could have it. `about` is text that concerns it.
  [[nodiscard]] Rule explain(Surveys with, Surveys among, std::string_view about) const;
  /// The same for a unit, by the name of its source without the ending. The build's files may spell its rule out.
  [[nodiscard]] Rule explain_unit(Surveys with, Surveys among, std::string_view stem) const;
  /// The same for a program or a library.
  [[nodiscard]] Rule explain_link(Surveys with, Surveys among, std::string_view stem) const;

 private:
  /// A rule that nothing hints at is trusted only if the surveys give `margin` bits more than chance needs.
  [[nodiscard]] Rule explain_warily(Surveys with, Surveys among, std::string_view stem, double margin) const;
  /// How strongly a text points to each feature that it points to at all.
  using Hints = std::unordered_map<std::size_t, double>;

  [[nodiscard]] Hints hints_in(std::string_view text) const;
  void add_named(std::string_view text, double weight, Hints& hints) const;
  [[nodiscard]] Surveys column(Literal literal) const;
  /// What it takes to name one literal of all.
  [[nodiscard]] double bits_to_choose() const;
  [[nodiscard]] std::optional<Interaction> reason_in(std::string_view line, Surveys with, Surveys among) const;
  [[nodiscard]] Condition rival_of(Literal chosen, Surveys with, Surveys among, const Hints& hints) const;
  /// The literals that the surveys have only along with the thing.
  [[nodiscard]] Interaction implying(Surveys with, Surveys among) const;
  /// Literals that each imply the thing, and together cover it; empty if there are none.
  [[nodiscard]] Interaction alternatives(Surveys with, Surveys among, const Hints& hints) const;

  const BuildLines& lines_;
  std::vector<Surveys> columns_;   ///< by feature: the surveys that select it
  std::vector<Literal> literals_;  ///< of the features that vary
  std::unordered_map<std::string, std::vector<std::size_t>> by_name_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_word_;
  std::unordered_map<std::string, std::set<std::string>> options_with_word_;
};

}  // namespace faultline::scanning
