#include "scanning/surveyor.hpp"

#include <algorithm>
#include <filesystem>

#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"
#include "support/wording.hpp"

namespace faultline::scanning {

Surveyor::Surveyor(const FeatureModel& model, const Cnf& cnf, ConditionSolver& solver, Workbench& workbench,
                   const ScanHost& host)
    : model_(model), cnf_(cnf), solver_(solver), workbench_(workbench), host_(host) {
  surveys_.reserve(most_surveys);
}

Demand Surveyor::outside_stops() const {
  Demand outside;
  for (const Interaction& stop : stops_) outside.push_back(~Condition::of(stop));
  return outside;
}

const Survey* Surveyor::survey(const Configuration& product) {
  const auto known = std::ranges::find(surveys_, product, &Survey::product);
  if (known != surveys_.end()) return &*known;
  if (tried_.size() == most_surveys || !tried_.insert(product).second) return nullptr;
  Survey survey = workbench_.survey(product);
  return survey.units.empty() ? nullptr : &surveys_.emplace_back(std::move(survey));
}

/// A pairwise sample shows what needs two options. It is planned anew around each combination that the build refuses.
void Surveyor::survey_sample(const Configuration& first) {
  constexpr std::size_t most_rows = 14;
  constexpr std::size_t most_stops = 12;
  for (std::size_t stopped = 0; stopped < most_stops; ++stopped) {
    Sample planned;
    if (surveys_.empty()) planned.push_back(first);
    for (const bool on : {true, false}) {
      if (auto end = solver_.find(outside_stops(), Configuration(Bits(model_.size(), on))))
        planned.push_back(std::move(*end));
    }
    Cnf cnf = cnf_;
    for (const Interaction& stop : stops_) cnf.forbid(stop);
    sampling::SamplingGoal goal{workbench_.options_are_macros() ? 1U : 2U,
                                sampling::features_to_cover(model_, sampling::Scope::concrete), planned};
    for (const Survey& survey : surveys_) goal.already_covering.push_back(survey.product);
    goal.most_rows = most_rows - std::min(most_rows - 1, goal.already_covering.size());
    std::ranges::move(
        sampling::sample_t_wise(cnf, goal, {.seed = host_.seed, .steps = 200'000, .stop = host_.stop}).rows,
        std::back_inserter(planned));
    const auto stop = std::ranges::find_if(planned, [this](const Configuration& product) {
      return !tried_.contains(product) && survey(product) == nullptr;
    });
    if (stop == planned.end()) return;
    go_around(*stop);
  }
}

void Surveyor::go_around(const Configuration& stop) {
  Sample surveyed;
  for (const Survey& survey : surveys_) surveyed.push_back(survey.product);
  std::ranges::move(host_.explain_stop(stop, surveyed), std::back_inserter(stops_));
  stops_.push_back(stop.literals());
}

bool Surveyor::begin(const Configuration& first) {
  survey_sample(first);
  if (surveys_.empty()) return false;
  build_lines_ = workbench_.build_lines();
  learn();
  return true;
}

void Surveyor::learn() {
  auto next = std::make_unique<BuildRules>(model_, surveys_, build_lines_);
  if (rules_) {
    for (const auto& [path, text] : rules_->generated_for(surveys_.front().product)) next->generated(path);
  }
  outdated_.push_back(std::exchange(rules_, std::move(next)));
  learned_ = surveys_.size();
}

bool Surveyor::check(const Configuration& product) {
  const std::size_t before = tried_.size();
  if (const Survey* seen = survey(product)) return rules_->predicts(*seen);
  if (tried_.size() == before) return true;
  go_around(product);
  return false;
}

bool Surveyor::settle() {
  // A survey costs about as much as its units.
  const int most_checks = rules_->units.size() <= 30 ? 12 : 3;
  constexpr std::size_t most_questions = 100;
  Random random(host_.seed);
  bool changed = false;
  for (int checks = 0; checks < most_checks; ++checks) {
    Configuration leaning(model_.size());
    for (std::size_t at = 0; at < model_.size(); ++at) leaning.set({feature_at(at), random.chance(0.5)});
    std::vector<Demand> questions;
    for (const Condition question : rules_->open_questions()) {
      if (questions.size() < most_questions && solver_.is_possible(question)) questions.push_back({question});
    }
    const std::vector<Pack> packs = pack_demands(solver_, questions, outside_stops(), leaning);
    if (packs.empty() && workbench_.options_are_macros()) break;
    const std::optional<Configuration> product =
        packs.empty() ? solver_.find(outside_stops(), leaning) : packs[0].product;
    if (!product || tried_.contains(*product)) break;
    const bool held = check(*product);
    if (held && packs.empty()) break;
    learn();
    changed = true;
  }
  return changed;
}

bool Surveyor::take_hints(std::span<const Condition> broken) {
  std::map<std::size_t, Condition> before;
  for (std::size_t at = 0; at < broken.size(); ++at) {
    const UnitRule& unit = rules_->units[at];
    if (broken[at].is_constant() || (unit.present.is_always() && !unit.is_guessed) || !hinted_.insert(at).second)
      continue;
    Bits features(model_.size());
    broken[at].add_features_to(features);
    std::string names(mere_hint);
    features.for_each([&](std::size_t feature) { names += model_[feature_at(feature)].name + ' '; });
    build_lines_.emplace(lower_case(std::filesystem::path(unit.call.source).stem().string()), names);
    before[at] = unit.present;
  }
  if (before.empty()) return false;
  const BuildRules hinted(model_, surveys_, build_lines_);
  const bool changes =
      std::ranges::any_of(before, [&](const auto& unit) { return hinted.units[unit.first].present != unit.second; });
  if (changes) learn();
  return changes;
}

bool Surveyor::reconsider(const Sample& products) {
  bool held = true;
  for (const Configuration& product : products) held &= tried_.contains(product) || check(product);
  if (!held) learn();
  return !held;
}

bool Surveyor::challenge(std::span<const Condition> terms) {
  constexpr std::size_t most_at_one_end = 3;
  // Surveys for the generated files of a replay check the rules too.
  bool held = std::ranges::all_of(std::span(surveys_).subspan(learned_),
                                  [this](const Survey& each) { return rules_->predicts(each); });
  if (workbench_.options_are_macros()) terms = {};
  for (const bool on : {true, false}) {
    const Configuration end(Bits(model_.size(), on));
    std::vector<Demand> demands;
    for (const Condition term : terms) {
      const std::optional<Configuration> product = solver_.find(term, end);
      if (!product || challenged_.contains(term)) continue;
      Bits untried = on ? product->bits() : ~product->bits();
      for (const Survey& survey : surveys_) {
        if (term.holds_in(survey.product)) untried &= survey.product.bits() ^ product->bits();
      }
      if (untried.any()) demands.push_back({term});
    }
    const std::vector<Pack> packs = pack_demands(solver_, demands, outside_stops(), end);
    for (const Pack& pack : std::span(packs).first(std::min(packs.size(), most_at_one_end)))
      held &= check(pack.product);
  }
  challenged_.insert(terms.begin(), terms.end());
  if (!held) learn();
  return !held;
}

}  // namespace faultline::scanning
