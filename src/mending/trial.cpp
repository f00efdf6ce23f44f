#include "mending/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hunt/findings/identity.hpp"
#include "hunt/hunt.hpp"
#include "hunt/sample/obvious.hpp"
#include "logic/product_search.hpp"
#include "project/project_files.hpp"
#include "runner/observation.hpp"

namespace faultline::mending {
namespace {

using isolation::Symptom;

std::string in_words(const Symptom& symptom) {
  return symptom.test.empty() ? symptom.signature : fmt::format("test {}: {}", symptom.test, symptom.signature);
}

std::vector<Symptom> symptoms_in(hunt::OtherVersion& version, const Configuration& own_product) {
  return runner::observe(version.run(own_product, std::nullopt)).symptoms;
}

project::FileVersions versions_of(const project::Project& project, const scanning::Texts& texts, bool patched) {
  project::FileVersions files;
  for (const auto& [name, text] : texts) {
    files[name] = project::version_of(std::filesystem::canonical(project.folder / name));
    if (patched) files[name]->content = *text;
  }
  return files;
}

}  // namespace

TrialProducts products_for_trial(const hunt::HuntSetup& setup, const Target& target) {
  constexpr std::size_t most_branches = 6;
  ProductSearch search(setup.cnf);
  Interaction preferred;
  for (const OtherFinding& other : target.others) preferred.push_back(search.forbidding(other.interaction));
  preferred.insert(preferred.end(), setup.project.test.needs.begin(), setup.project.test.needs.end());
  Interaction outside;
  for (const Interaction& branch : target.branches) outside.push_back(search.forbidding(branch));
  const auto add = [&](Sample& products, const Interaction& required, const Configuration& like) {
    Interaction wishes = preferred;
    std::ranges::copy(like.literals(), std::back_inserter(wishes));
    const std::optional<Configuration> product = search.find(required, wishes, like);
    if (product && std::ranges::count(products, *product) == 0) products.push_back(*product);
  };
  TrialProducts products;
  const Configuration usual = hunt::obvious_products(setup).front();
  const auto has_fault = [&](const Interaction& branch) { return usual.contains(branch); };
  (std::ranges::any_of(target.branches, has_fault) ? products.faulty : products.sound).push_back(usual);
  for (const Interaction& branch : std::span(target.branches).first(std::min(most_branches, target.branches.size()))) {
    const std::size_t before = products.faulty.size();
    add(products.faulty, branch, usual);
    for (std::size_t at = 0; at < branch.size() && (products.faulty.size() > before || has_fault(branch)); ++at) {
      Interaction required = outside;
      required.push_back(!branch[at]);
      add(products.sound, required, products.faulty.back());
    }
  }
  return products;
}

std::string Trial::objection_in_faulty(const Candidate& candidate, hunt::OtherVersion& patched,
                                       const Configuration& product) {
  Interaction required = candidate.implied;
  for (const Interaction& branch : target_.branches) {
    std::ranges::copy_if(branch, std::back_inserter(required), [&](Literal literal) {
      return product.contains(branch) && std::ranges::count(candidate.implied, !literal) == 0;
    });
  }
  const std::optional<Configuration> own = patched.counterpart(product, required);
  const std::vector<Symptom> symptoms = own ? symptoms_in(patched, *own) : std::vector<Symptom>();
  const bool is_refused = !own || std::ranges::count(symptoms, Symptom::Kind::rejection, &Symptom::kind) > 0;
  if (candidate.kind == hunt::Patch::Kind::rule) return is_refused ? "" : "the faulty configuration is not refused";
  if (!own) return "the model has no configuration with that option on";
  for (const Symptom& symptom : symptoms) {
    const auto explains_it = [&](const OtherFinding& other) {
      return product.contains(other.interaction) && std::ranges::count(other.tests, symptom.test) > 0;
    };
    if (symptom.judged && symptom != runner::no_test_ran && std::ranges::none_of(target_.others, explains_it))
      return "the faulty configuration still fails: " + in_words(symptom);
  }
  return {};
}

std::string Trial::objection_in_sound(hunt::OtherVersion& patched, const Configuration& product) {
  const std::optional<Configuration> own = patched.counterpart(product, product.literals());
  if (!own) return "it rules out a configuration that was sound";
  const auto lasting = [](const Symptom& symptom) {
    return symptom.test + '\n' + hunt::without_numbers(symptom.signature);
  };
  for (const Symptom& symptom : symptoms_in(patched, *own)) {
    if (symptom != runner::no_test_ran &&
        std::ranges::count(symptoms_in(unpatched_, product), lasting(symptom), lasting) == 0)
      return "it breaks a configuration that was sound: " + in_words(symptom);
  }
  return {};
}

std::string Trial::objection_of_scan(const Candidate& candidate, const hunt::VersionFolder& folder) {
  hunt::HuntOptions options = setup_.options;
  options.state = folder.state().path();
  options.builds_only = true;
  options.progress.stage = [](const runner::Stage&) {};
  options.since = {.name = "the project without the patch",
                   .files = versions_of(setup_.project, candidate.texts, false)};
  std::error_code none;
  std::filesystem::copy_file(state_.surveys(), folder.state().surveys(),
                             std::filesystem::copy_options::overwrite_existing, none);
  const hunt::HuntResult result = hunt::hunt(folder.project(), options);
  builds_ += result.builds;
  if (options.stop.stop_requested()) throw Stopped();
  for (const hunt::Finding& fault : result.faults) {
    if (!fault.is_old()) return "it brings a new fault: " + in_words(fault.fault.symptom);
    const auto holds = [&](const Interaction& branch) {
      return std::ranges::includes(fault.fault.interaction, branch);
    };
    const auto is_other = [&](const OtherFinding& other) { return other.interaction == fault.fault.interaction; };
    if (std::ranges::any_of(target_.branches, holds) && std::ranges::none_of(target_.others, is_other))
      return "a part of the fault stays: " + in_words(fault.fault.symptom);
  }
  return result.complete ? "" : "the scan of what it touches did not come to its end";
}

std::string Trial::objection_to(const Candidate& candidate) {
  const hunt::VersionFolder folder(setup_.project, state_.path(), versions_of(setup_.project, candidate.texts, true),
                                   state_.mending() / "trial");
  std::string objection;
  {
    hunt::OtherVersion patched(folder, setup_.project.model, setup_.options);
    for (auto product = products_.faulty.begin(); objection.empty() && product != products_.faulty.end(); ++product)
      objection = objection_in_faulty(candidate, patched, *product);
    for (auto product = products_.sound.begin(); objection.empty() && product != products_.sound.end(); ++product)
      objection = objection_in_sound(patched, *product);
    builds_ += patched.scheduler().builds();
    patched.close();
  }
  // A rule changes no code that a sound configuration compiles.
  return objection.empty() && candidate.kind == hunt::Patch::Kind::source ? objection_of_scan(candidate, folder)
                                                                          : objection;
}

}  // namespace faultline::mending
