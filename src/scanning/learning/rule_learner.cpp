#include "scanning/learning/rule_learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "logic/cnf.hpp"
#include "model/option_names.hpp"
#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/wording.hpp"

namespace faultline::scanning {
namespace {

/// The hints of an option's whole name: in the thing itself, and where the build's files speak of it. A word of the
/// name gives at most 1.
constexpr double named_in_text = 10;
constexpr double named_in_build = 5;

/// In lower case, with one underscore for whatever stands between two words.
std::string plain_name(std::string_view text) {
  std::string plain = lower_case(text);
  std::ranges::replace_if(
      plain, [](char letter) { return !is_word_character(letter); }, '_');
  return plain;
}

std::vector<std::string> pieces(std::string_view text, bool (*belongs)(char)) {
  std::vector<std::string> all;
  for (const char* start = text.begin(); (start = std::find_if(start, text.end(), belongs)) != text.end();) {
    const char* end = std::find_if_not(start, text.end(), belongs);
    all.push_back(lower_case({start, end}));
    start = end;
  }
  return all;
}

bool is_letter_or_digit(char letter) { return letter != '_' && is_word_character(letter); }

double hint_for(const std::unordered_map<std::size_t, double>& hints, Literal literal) {
  const auto found = hints.find(index_of(literal.feature()));
  return found == hints.end() ? 0 : found->second;
}

/// The bits that it takes to say which `some` of `all` surveys are meant.
double bits_of_evidence(int some, int all) {
  return (std::lgamma(all + 1) - std::lgamma(some + 1) - std::lgamma(all - some + 1)) / std::log(2);
}

}  // namespace

RuleLearner::RuleLearner(const FeatureModel& model, std::span<const Configuration> products, const BuildLines& lines)
    : lines_(lines), columns_(model.size()) {
  for (std::size_t index = 0; index < model.size(); ++index) {
    const FeatureId feature = feature_at(index);
    for (std::size_t at = 0; at < products.size(); ++at)
      columns_[index] |= Surveys{products[at].selects(feature)} << at;
    if (std::popcount(columns_[index]) % static_cast<int>(products.size()) == 0) continue;
    literals_.insert(literals_.end(), {{feature, true}, {feature, false}});
    by_name_[plain_name(option_of(model[feature].name))].push_back(index);
    for (const std::string& word : pieces(model[feature].name, is_letter_or_digit)) {
      by_word_[word].push_back(index);
      options_with_word_[word].insert(option_of(model[feature].name));
    }
  }
}

Surveys RuleLearner::column(Literal literal) const {
  return literal.selected() ? columns_[index_of(literal.feature())] : ~columns_[index_of(literal.feature())];
}

RuleLearner::Hints RuleLearner::hints_in(std::string_view text) const {
  constexpr std::size_t longest = 4000;
  constexpr std::size_t commonest_word = 50;
  static const Pattern of_build_type(R"(-O\w*|-g\d?|-DNDEBUG)");
  Hints hints;
  if (of_build_type.matches_all_of(text)) add_named("CMAKE_BUILD_TYPE buildtype", named_in_build, hints);
  text = text.substr(text.starts_with("-D") ? 2 : 0, longest);
  const std::vector<std::string> words = pieces(text, is_letter_or_digit);
  for (const std::string& word : std::set(words.begin(), words.end())) {
    const auto features = by_word_.find(word);
    if (features == by_word_.end() || features->second.size() > commonest_word) continue;
    for (const std::size_t feature : features->second)
      hints[feature] += 1.0 / static_cast<double>(options_with_word_.at(word).size());
  }
  add_named(text, named_in_text, hints);
  Hints from_build;
  for (const std::string& name : text.starts_with('-') ? Strings{lower_case(text)} : pieces(text, is_word_character)) {
    for (auto [line, end] = lines_.equal_range(name); line != end; ++line) add_named(line->second, 1, from_build);
  }
  for (const auto& [feature, count] : from_build) hints[feature] += named_in_build;
  return hints;
}

/// A macro often has a prefix before the option's name, as in ENABLE_X.
void RuleLearner::add_named(std::string_view text, double weight, Hints& hints) const {
  for (const std::string& name : pieces(text, is_word_character)) {
    for (std::size_t start = 0; start < name.size(); start = std::min(name.find('_', start), name.size()) + 1) {
      const auto features = by_name_.find(name.substr(start));
      if (features == by_name_.end()) continue;
      for (const std::size_t feature : features->second) hints[feature] += weight;
      break;
    }
  }
}

Interaction RuleLearner::implying(Surveys with, Surveys among) const {
  Interaction literals;
  for (const Literal literal : literals_) {
    if ((column(literal) & among & ~with) == 0 && (column(literal) & with) != 0) literals.push_back(literal);
  }
  return literals;
}

Interaction RuleLearner::alternatives(Surveys with, Surveys among, const Hints& hints) const {
  std::vector<std::pair<Literal, double>> candidates;
  for (const Literal literal : implying(with, among)) candidates.emplace_back(literal, hint_for(hints, literal));
  // Those that are hinted at go first if they are enough, as the values of one option are for its macro.
  Surveys hinted = 0;
  const auto is_hinted = [](const std::pair<Literal, double>& each) { return each.second >= 1; };
  for (const auto& each : candidates) hinted |= is_hinted(each) ? column(each.first) : 0;
  if ((with & ~hinted) == 0) std::erase_if(candidates, std::not_fn(is_hinted));
  Interaction chosen;
  for (Surveys left = with; left != 0; left &= ~column(chosen.back())) {
    const auto worth = [&](const std::pair<Literal, double>& each) {
      const int gain = std::popcount(column(each.first) & left);
      return std::tuple(gain > 0 && each.second >= named_in_build, gain, each.second, each.first.selected());
    };
    const auto best = std::ranges::max_element(candidates, {}, worth);
    if (best == candidates.end() || (column(best->first) & left) == 0) return {};
    chosen.push_back(best->first);
  }
  return chosen;
}

/// Each line that names the unit is one reason to compile it: all the options that the line and the conditions around
/// it name. Whether each must be on or off is read from the text, unless the surveys contradict that.
std::optional<Interaction> RuleLearner::reason_in(std::string_view line, Surveys with, Surveys among) const {
  constexpr std::size_t most_options = 4;
  static const Pattern file(R"([\w-]+\.(l?o|c|cc|cpp|cxx)\b)");
  static const Pattern denial(R"((?i)ifneq *\(\S+, *(y|1|yes|true|on)\)|ifeq *\(\S+, *(n|0|no|false|off)?\)|)"
                              R"((ifndef|\bnot|!) +[\w(']+)");
  Hints named;
  add_named(file.replace(std::string(line), ""), 1, named);
  if (named.empty() || named.size() > most_options || line.starts_with(mere_hint)) return std::nullopt;
  Hints denied;
  for (const Pattern::Match& test : denial.find_all(line)) add_named(test[0], 1, denied);
  std::vector<unsigned> choices(std::size_t{1} << named.size());
  std::iota(choices.begin(), choices.end(), 0);
  std::ranges::stable_sort(choices, {}, [](unsigned flips) { return std::popcount(flips); });
  for (const unsigned flips : choices) {
    Interaction term;
    Surveys holds = among;
    for (const auto& [feature, count] : std::map(named.begin(), named.end())) {
      term.emplace_back(feature_at(feature), ((flips >> term.size() & 1U) != 0) == denied.contains(feature));
      holds &= column(term.back());
    }
    if ((holds & ~with) == 0 && (holds != 0 || flips == 0)) return term;
  }
  return std::nullopt;
}

Rule RuleLearner::explain_unit(Surveys with, Surveys among, std::string_view stem) const {
  Condition reasons;
  Surveys left = with;
  for (auto [line, end] = lines_.equal_range(lower_case(stem)); line != end && with != among; ++line) {
    const std::optional<Interaction> term = reason_in(line->second, with, among);
    if (!term) continue;
    reasons |= Condition::of(*term);
    Surveys holds = among;
    for (const Literal literal : *term) holds &= column(literal);
    left &= ~holds;
  }
  if (left == 0) return {reasons};
  Rule rule = explain_warily(with, among, stem, 0);
  Bits features(columns_.size());
  rule.where.add_features_to(features);
  if (features.count() > 1) rule.where |= reasons;
  return rule;
}

Rule RuleLearner::explain_warily(Surveys with, Surveys among, std::string_view stem, double margin) const {
  Rule rule = explain(with, among, stem);
  // Among thousands of literals, one fits almost any few surveys by chance.
  Bits features(columns_.size());
  rule.where.add_features_to(features);
  const Hints hints = hints_in(stem);
  const auto is_hinted = [&](std::size_t feature) { return hints.contains(feature); };
  if (features.any() && std::ranges::none_of(features.indexes(), is_hinted))
    rule.is_trusted &= static_cast<double>(features.count()) * (bits_to_choose() - 6) <=
                       bits_of_evidence(std::popcount(with), std::popcount(among)) - margin;
  return rule;
}

/// A dry run may end before a link for reasons of its own, so a large model has to show more for a program's absence.
Rule RuleLearner::explain_link(Surveys with, Surveys among, std::string_view stem) const {
  constexpr std::size_t large_model = 200;
  return explain_warily(with, among, stem, literals_.size() > large_model ? HUGE_VAL : 0);
}

double RuleLearner::bits_to_choose() const { return std::log2(static_cast<double>(literals_.size()) + 1); }

Rule RuleLearner::explain(Surveys with, Surveys among, std::string_view about) const {
  constexpr std::size_t longest_to_question = 4;
  constexpr std::size_t most_to_question = 64;
  if (with == among || with == 0) return {with == 0 ? Condition() : Condition::always()};
  // A thing and its opposite, such as the two definitions of a macro, must get opposite rules even in a tie.
  if ((with & among & (0 - among)) == 0) {
    const Rule opposite = explain(among & ~with, among, about);
    return {~opposite.where, opposite.is_trusted, opposite.rival.is_never() ? Condition() : ~opposite.rival};
  }
  const Hints hints = hints_in(about);
  const double choice = bits_to_choose();
  const auto bits_to_name = [&](const Interaction& literals) {
    double bits = literals.empty() ? HUGE_VAL : 0;
    for (const Literal literal : literals) bits += hint_for(hints, literal) >= 1 ? 1 : choice;
    return bits;
  };
  const Interaction any = alternatives(with, among, hints);
  const Interaction none = alternatives(among & ~with, among, hints);
  const bool is_any = std::pair(bits_to_name(any), any.size()) <= std::pair(bits_to_name(none), none.size());
  const Interaction& literals = is_any ? any : none;
  if (literals.empty()) return {.is_trusted = false};

  const auto formula = [&](const Interaction& some) {
    const Condition none_of_them = Condition::of(negated(some));
    return is_any ? ~none_of_them : none_of_them;
  };
  Rule rule{formula(literals)};
  const double evidence = bits_of_evidence(std::popcount(with), std::popcount(among));
  rule.is_trusted = literals.size() == 1 || bits_to_name(literals) <= evidence + 3;
  if (literals.size() > longest_to_question) return rule;
  if (literals.size() > 1) {
    // The widest formula of this form has every literal that could be a part of it.
    const Interaction possible = implying(is_any ? with : among & ~with, among);
    if (possible.size() > most_to_question) return rule;
    const Condition widest = formula(possible);
    rule.is_trusted |= widest == rule.where;
    if (widest != rule.where && bits_to_name(literals) > static_cast<double>(literals.size())) rule.rival = widest;
    return rule;
  }
  rule.rival = rival_of(literals[0], with, among, hints);
  return rule;
}

Condition RuleLearner::rival_of(Literal chosen, Surveys with, Surveys among, const Hints& hints) const {
  constexpr double clear_lead = 0.3;
  const auto rival = std::ranges::find_if(literals_, [&](Literal other) {
    return (column(other) & among) == with && other.feature() != chosen.feature() &&
           hint_for(hints, other) + clear_lead > hint_for(hints, chosen);
  });
  return rival == literals_.end() ? Condition() : Condition::of(*rival);
}

}  // namespace faultline::scanning
