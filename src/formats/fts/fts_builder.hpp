#pragma once

#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "formats/formula_parser.hpp"
#include "model/feature_model.hpp"
#include "model/transition_system.hpp"
#include "support/error.hpp"

// What the two notations of a transition system share.
namespace faultline::formats {

/// The feature of a name in a guard. Throws InputError if there is none.
using FindFeature = std::function<FeatureId(const SourceText&, const Token&)>;

/// Risks above this are refused, so that sums of them stay in range.
inline constexpr double largest_risk = 1e100;

/// A transition's `risk`, `probability` and `impact` as a file gives them.
struct RiskFields {
  struct Field {
    Token token;
    double value = 0;
  };

  std::optional<Field> risk;
  std::optional<Field> probability;
  std::optional<Field> impact;

  /// The risk, or else the product of the others; 1 stands for what is missing. Throws InputError for a negative
  /// number, or if the two ways disagree.
  [[nodiscard]] double value(const SourceText& source) const;
};

/// Reads `true`, `false`, features and parentheses.
Formula parse_guard(Scanner& scanner, const FormulaSyntax& syntax, const FindFeature& find_feature);

/// With !, && and || only, and parentheses wherever the precedence could matter.
std::string guard_text(const FeatureModel& model, const Formula& guard);

/// Numbers states and actions by their first mention.
class FtsBuilder {
 public:
  FtsBuilder(const SourceText& source, Warn warn) : source_(source), warn_(std::move(warn)) {}

  StateId state(const std::string& name);
  [[nodiscard]] StateId known_state(const Token& name) const;
  /// "epsilon" is silent, as in VIBeS.
  std::optional<ActionId> action(const std::string& name);
  /// As in VIBeS, it replaces one with the same source, action and target. That is worth a warning if they differ.
  void add(Transition transition, const Token& place);

  TransitionSystem finish(const Token& start) &&;

 private:
  const SourceText& source_;
  Warn warn_;
  std::size_t warnings_ = 0;
  TransitionSystem system_;
  std::unordered_map<std::string, StateId> states_;
  std::unordered_map<std::string, ActionId> actions_;
  std::map<std::tuple<StateId, std::optional<ActionId>, StateId>, std::size_t> transitions_;
};

}  // namespace faultline::formats
