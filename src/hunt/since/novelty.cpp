// One product that fails now and did not before makes a fault new. A change may have widened an old fault, so the
// revision is asked where it is likeliest to pass: where the guards say that the fault is new, or else in the products
// that the hunt chose for the changes and at both ends of the fault's interaction.

#include "hunt/since/novelty.hpp"

#include <algorithm>

#include "hunt/findings/identity.hpp"
#include "logic/product_search.hpp"
#include "runner/observation.hpp"
#include "sampling/scope.hpp"

namespace faultline::hunt {
namespace {

/// The fault's own among those of a run.
std::vector<std::size_t> own_symptoms(const isolation::Fault& fault, const isolation::Observation& seen) {
  std::set<isolation::Symptom> own{isolation::without_values(fault.symptom)};
  for (const isolation::Symptom& companion : fault.companions) own.insert(isolation::without_values(companion));
  std::vector<std::size_t> positions;
  for (std::size_t at = 0; at < seen.symptoms.size(); ++at) {
    if (seen.symptoms[at].judged && own.contains(isolation::without_values(seen.symptoms[at]))) positions.push_back(at);
  }
  return positions;
}

/// Whether the earlier run got as far as the step at which the later one has the symptom.
bool has_reached(const isolation::Observation& earlier, const isolation::Observation& later, std::size_t symptom) {
  return earlier.checked.whole_build || std::ranges::any_of(later.checked.actions, [&](const auto& action) {
           return std::ranges::count(action.second, symptom) > 0 && earlier.checked.actions.contains(action.first);
         });
}

}  // namespace

/// Lines move, and so do files.
std::string Novelty::lasting_form(const isolation::Symptom& symptom) const {
  std::string signature = without_numbers(isolation::without_values(symptom).signature);
  const std::string file = signature.substr(0, signature.find(":#"));
  const project::FileVersions& changed = options_.since->files;
  if (const auto before = changed.find(file);
      before != changed.end() && (!before->second || !exists(setup_.project.folder / file)))
    signature.erase(0, file.size());
  return symptom.test + '\n' + signature;
}

/// A command may name the project by its absolute path, and then builds the changes in place of the revision.
bool Novelty::has_read_present_files(const store::Run& run) const {
  return std::ranges::any_of(options_.since->files, [&](const auto& file) {
    return run.facts.outside_files.contains((setup_.project.folder / file.first).lexically_normal());
  });
}

Sample Novelty::products_to_ask(const isolation::Fault& fault, const scanning::ProvenFault* proven,
                                std::span<const isolation::Fault> all) const {
  const bool is_unchanged = proven != nullptr && proven->is_unchanged;
  const std::size_t most_seen = is_unchanged ? 1 : 3;
  Sample products;
  const auto add = [&](const std::optional<Configuration>& product) {
    if (product && std::ranges::count(products, *product) == 0) products.push_back(*product);
  };
  if (proven != nullptr) add(proven->newly_failing);
  for (const std::size_t at : fault.observations) {
    if (products.size() < most_seen && !own_symptoms(fault, history_.observations()[at]).empty())
      add(history_.runs()[at].configuration);
  }
  if (is_unchanged || !fault.confirmed) return products;
  ProductSearch search(setup_.cnf);
  for (const bool on : {false, true}) {
    Interaction wishes = setup_.project.test.needs;
    for (const isolation::Fault& other : all) wishes.push_back(search.forbidding(other.interaction));
    for (const FeatureId feature : sampling::features_to_cover(setup_.project.model, sampling::Scope::concrete))
      wishes.emplace_back(feature, on);
    add(search.find(fault.interaction, wishes, Configuration(setup_.cnf.feature_count)));
  }
  return products;
}

Novelty::Answer Novelty::ask(const isolation::Fault& fault, const Configuration& product) {
  const std::optional<Configuration> counterpart = earlier_->counterpart(product, fault.interaction);
  if (!counterpart) return Answer::lacks_it;
  std::set<std::string> tests{fault.symptom.test};
  for (const isolation::Symptom& companion : fault.companions) tests.insert(companion.test);
  tests.erase("");
  const store::Run run = earlier_->run(*counterpart, tests);
  if (has_read_present_files(run)) return Answer::lacks_it;
  const isolation::Observation before = runner::observe(run);
  const auto was_there = [&](const isolation::Symptom& symptom) {
    return std::ranges::count(before.symptoms, lasting_form(symptom),
                              [this](const auto& each) { return lasting_form(each); }) > 0;
  };
  // A further error under the options of an old one is new.
  bool was_seen = false;
  for (const std::size_t at : fault.observations) {
    const isolation::Observation& now = history_.observations()[at];
    for (const std::size_t symptom :
         now.configuration == product ? own_symptoms(fault, now) : std::vector<std::size_t>()) {
      was_seen = true;
      if (!was_there(now.symptoms[symptom]) && has_reached(before, now, symptom)) return Answer::lacks_it;
    }
  }
  if (was_there(fault.symptom) || std::ranges::any_of(fault.companions, was_there)) return Answer::has_it;
  const store::TestResult* test = run.result_of(fault.symptom.test);
  const bool has_passed = tests.empty() ? run.build->passed() : test != nullptr && test->step.passed();
  return has_passed && !was_seen ? Answer::lacks_it : Answer::cannot_tell;
}

bool Novelty::is_new(const isolation::Fault& fault, const scanning::ProvenFault* proven,
                     std::span<const isolation::Fault> all) {
  if (!earlier_) {
    options_.progress.stage({.kind = runner::Stage::Kind::checking_revision, .subjects = {options_.since->name}});
    earlier_.emplace(folder_.emplace(setup_.project, state_.path(), options_.since->files, state_.earlier()),
                     setup_.project.model, options_);
  }
  bool was_shown = false;
  for (const Configuration& product : products_to_ask(fault, proven, all)) {
    const Answer answer = ask(fault, product);
    if (answer == Answer::lacks_it) return true;
    was_shown |= answer == Answer::has_it;
  }
  return !was_shown;
}

void Novelty::close() {
  if (earlier_) earlier_->close();
}

}  // namespace faultline::hunt
