#include "isolation/random_project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "logic/product_search.hpp"
#include "model/notation.hpp"

namespace faultline::testing {
namespace {

using ProjectKind = RandomProject::Kind;

class ProjectMaker {
 public:
  ProjectMaker(std::uint64_t seed, std::size_t most_options)
      : random_(Random(seed).next()), options_(10 + random_.below(most_options - 9)) {
    project_.kind = static_cast<ProjectKind>(seed % RandomProject::kinds);
  }

  RandomProject make() && {
    add_options();
    for (std::size_t rules = random_.below(options_ / 5 + 1); rules > 0; --rules) {
      const Interaction forbidden = sorted(literals(one_of({2, 2, 3})));
      project_.model.constraints.push_back({Formula::negation(Formula::of(forbidden))});
      if (!ProductSearch(encode(project_.model)).random_product(random_)) project_.model.constraints.pop_back();
    }
    ProductSearch search(encode(project_.model));
    for (std::size_t bugs = 1 + random_.below(6); bugs > 0; --bugs) add_bug(search);
    project_.keeps_going = project_.kind != ProjectKind::masking && random_.chance(0.6);
    return std::move(project_);
  }

 private:
  static Interaction sorted(Interaction interaction) {
    std::ranges::sort(interaction);
    return interaction;
  }

  std::size_t one_of(const std::vector<std::size_t>& choices) { return choices[random_.below(choices.size())]; }

  void add_options() {
    FeatureModel& model = project_.model;
    model.root = model.add({.name = "Root", .abstract = true});
    Group alternatives{*model.root, {}, 1, 1};
    Group optional{*model.root};
    const std::size_t exclusive = one_of({0, 0, 3, 4});
    for (std::size_t number = 1; number <= options_; ++number)
      (number <= exclusive ? alternatives : optional).children.push_back(model.add({fmt::format("O{}", number)}));
    optional.most = optional.children.size();
    model.groups = {optional};
    if (exclusive > 0) model.groups.push_back(alternatives);
  }

  /// Of different options, in random order.
  std::vector<Literal> literals(std::size_t count) {
    std::vector<Literal> all;
    for (std::size_t number = 1; number <= options_; ++number)
      all.emplace_back(feature_at(number), random_.chance(0.65));
    random_.shuffle(all);
    all.resize(count);
    return all;
  }

  std::vector<Interaction> branches() {
    const bool first = project_.bugs.empty();
    if (project_.kind == ProjectKind::disjunctive && (first || random_.chance(0.4))) {
      const std::vector<Literal> drawn = literals(one_of({2, 3, 3, 4}));
      Interaction without_second = drawn;
      without_second.erase(without_second.begin() + 1);
      return {sorted({drawn.begin() + 1, drawn.end()}), sorted(without_second)};
    }
    if (project_.kind == ProjectKind::exclusive_or && (first || random_.chance(0.3))) {
      const std::vector<Literal> drawn = literals(one_of({2, 2, 3}));
      Interaction opposite = drawn;
      opposite[0] = !opposite[0];
      opposite[1] = !opposite[1];
      return {sorted(drawn), sorted(opposite)};
    }
    return {sorted(literals(one_of({1, 2, 2, 2, 3, 3, 4})))};
  }

  void add_bug(ProductSearch& search) {
    for (int attempts = 200; attempts > 0; --attempts) {
      RandomProject::Bug bug{branches()};
      std::vector<Literal> guards = without_bugs_;
      for (const Interaction& branch : bug.branches) guards.push_back(search.forbidding(branch));
      const auto is_possible = [&](const Interaction& some) {
        return search.random_product(random_, some).has_value();
      };
      if (!std::ranges::all_of(bug.branches, is_possible) || !is_possible(guards)) continue;
      without_bugs_ = std::move(guards);
      const std::size_t step = project_.kind == ProjectKind::masking ? one_of({0, 0, 1}) : random_.below(4);
      if (step > 0) bug.test = project_.tests[step - 1];
      bug.word = fmt::format("flaw_{}_", static_cast<char>('a' + project_.bugs.size()));
      if (project_.kind == ProjectKind::shared_message && !project_.bugs.empty() && random_.chance(0.7))
        bug = {bug.branches, project_.bugs.front().test, project_.bugs.front().word};
      project_.bugs.push_back(std::move(bug));
      return;
    }
  }

  Random random_;
  std::size_t options_;
  RandomProject project_;
  std::vector<Literal> without_bugs_;
};

}  // namespace

std::vector<isolation::Symptom> RandomProject::errors(const Configuration& product, const std::string& test) const {
  std::string ending;
  if (kind == Kind::varying_number) ending = fmt::format(" expected 100 got {}", product.bits().count());
  if (kind == Kind::varying_word) ending = " in module " + selected_names(model, product).back();
  std::vector<isolation::Symptom> found;
  for (const Bug& bug : bugs) {
    const auto holds = [&](const Interaction& branch) { return product.contains(branch); };
    if (bug.test != test || std::ranges::none_of(bug.branches, holds)) continue;
    isolation::Symptom symptom{.test = test, .site = test.empty() ? fmt::format("src/{}.c:10", bug.word) : ""};
    symptom.signature =
        fmt::format("{}: {} broke{}", test.empty() ? symptom.site + ": error" : "FAIL", bug.word, ending);
    if (std::ranges::count(found, symptom) == 0) found.push_back(std::move(symptom));
    if (!test.empty() || !keeps_going) break;
  }
  return found;
}

isolation::Observation RandomProject::run(const Configuration& product, const isolation::TestSelection& wanted) const {
  isolation::Observation observation{product, errors(product, ""), {.tests = wanted}};
  if (!observation.symptoms.empty()) {
    observation.checked = {.whole_build = false, .tests = std::set<std::string>()};
    return observation;
  }
  for (const std::string& test : tests) {
    if (!wanted || wanted->contains(test))
      std::ranges::move(errors(product, test), std::back_inserter(observation.symptoms));
  }
  return observation;
}

std::string RandomProject::description() const {
  std::string text = fmt::format("{} options{}\n", model.size() - 1, keeps_going ? "; the build keeps going" : "");
  for (const Bug& bug : bugs) {
    for (const Interaction& branch : bug.branches)
      text +=
          fmt::format("{} in {}: {}\n", bug.word, bug.test.empty() ? "the build" : bug.test, to_text(model, branch));
  }
  return text;
}

RandomProject random_project(std::uint64_t seed, std::size_t most_options) {
  return ProjectMaker(seed, most_options).make();
}

}  // namespace faultline::testing
