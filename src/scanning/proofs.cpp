#include "scanning/proofs.hpp"

#include <algorithm>

namespace faultline::scanning {
namespace {

std::pair<Site, Condition> cause_of(const Hypothesis& hypothesis, Interaction term) {
  const auto& [site, there] = hypothesis.guard;
  if (there.is_never() || !(Condition::of(term) & there).is_never()) return hypothesis.guard;
  for (const Literal literal : Interaction(term)) {
    Interaction fewer = term;
    std::erase(fewer, literal);
    if ((Condition::of(fewer) & there).is_never()) term = std::move(fewer);
  }
  return {site, ~Condition::of(term)};
}

/// If the build meets the demand, adds that the faults which it showed are absent, and so is the product itself.
bool go_around(const RealBuild& build, std::span<const Hypothesis> hypotheses, Demand& demand) {
  if (!std::ranges::all_of(demand, [&](Condition each) { return each.holds_in(build.product); })) return false;
  std::set<std::string> errors;
  for (const toolchain::Diagnostic& error : build.errors) errors.insert(identity_of(error));
  for (const Hypothesis& other : hypotheses) {
    if (std::ranges::find_first_of(other.errors, errors) != other.errors.end() && other.where.holds_in(build.product))
      demand.push_back(~other.where);
  }
  demand.push_back(~Condition::of(build.product.literals()));
  return true;
}

bool has_error(const Claim& claim, const toolchain::Diagnostic& error) {
  const std::string identity = identity_of(error);
  return std::ranges::any_of(claim.hypotheses, [&](const Hypothesis* each) { return each->errors.contains(identity); });
}

/// A call of a function that is left out stops the compiler under -Werror, and otherwise the linker.
void share_cause_with_link(Claim& claim, std::span<const Claim> claims) {
  const Hypothesis& own = *claim.hypotheses[0];
  if (own.stage != Hypothesis::Stage::compile || own.name.empty()) return;
  const auto link = std::ranges::find_if(claims, [&](const Claim& other) {
    return other.hypotheses[0]->stage == Hypothesis::Stage::link && std::ranges::includes(claim.term, other.term) &&
           std::ranges::count(other.hypotheses, own.name, &Hypothesis::name) > 0;
  });
  if (link != claims.end()) claim.causes[0] = link->causes[0];
}

}  // namespace

std::set<std::string> Claim::shown_by(std::span<const RealBuild> builds) const {
  std::set<std::string> signatures;
  for (const RealBuild& build : builds) {
    if (!build.product.contains(term)) continue;
    for (const toolchain::Diagnostic& error : build.errors) {
      if (has_error(*this, error)) signatures.insert(error.signature);
    }
  }
  return signatures;
}

bool Claim::is_refuted_by(std::span<const RealBuild> builds) const {
  return std::ranges::any_of(builds,
                             [this](const RealBuild& build) { return build.passed && build.product.contains(term); });
}

Condition Claim::fresh() const {
  Condition where;
  for (const Hypothesis* each : hypotheses) where |= each->fresh;
  return where & Condition::of(term);
}

bool is_accounted_for(std::span<const Claim> claims, const RealBuild& build, const toolchain::Diagnostic& error) {
  return std::ranges::any_of(
      claims, [&](const Claim& claim) { return build.product.contains(claim.term) && has_error(claim, error); });
}

void add_followers(const RealBuild& build, std::span<ProvenFault> faults) {
  const auto fault_with = [&](const std::string& signature) {
    return std::ranges::find_if(faults, [&](const ProvenFault& fault) {
      return fault.signatures.contains(signature) && build.product.contains(fault.interaction);
    });
  };
  for (const auto& [action, signatures] : build.actions) {
    const auto known =
        std::ranges::find_if(signatures, [&](const std::string& each) { return fault_with(each) != faults.end(); });
    if (known == signatures.end() || !action.starts_with("compile ")) continue;
    ProvenFault& leader = *fault_with(*known);
    for (const std::string& signature : signatures) {
      if (fault_with(signature) == faults.end()) leader.signatures.insert(signature);
    }
  }
}

std::vector<Claim> claims_of(std::span<const Hypothesis> hypotheses) {
  std::vector<std::pair<Interaction, const Hypothesis*>> terms;
  for (const Hypothesis& hypothesis : hypotheses) {
    for (const Interaction& term : hypothesis.terms) terms.emplace_back(term, &hypothesis);
  }
  std::ranges::stable_sort(terms, {},
                           [](const auto& entry) { return std::pair(entry.second->stage, entry.first.size()); });
  std::vector<Claim> claims;
  for (const auto& [term, hypothesis] : terms) {
    const std::pair<Site, Condition> cause = cause_of(*hypothesis, term);
    const auto wider = std::ranges::find_if(claims, [&, &narrow = term, own = hypothesis](const Claim& claim) {
      return claim.hypotheses[0]->stage == own->stage && std::ranges::includes(narrow, claim.term) &&
             (narrow == claim.term || std::ranges::count(claim.causes, cause) > 0);
    });
    Claim& claim = wider == claims.end() ? claims.emplace_back(Claim{term}) : *wider;
    claim.hypotheses.push_back(hypothesis);
    claim.causes.push_back(cause);
  }
  for (Claim& claim : claims) share_cause_with_link(claim, claims);
  return claims;
}

Sample products_to_prove(const Inquiry& inquiry, std::span<const Hypothesis> hypotheses,
                         const Configuration& cheapest) {
  constexpr std::size_t most_tries = 3;
  std::vector<Demand> demands;
  for (const Claim& claim : claims_of(hypotheses)) {
    if (claim.is_refuted_by(inquiry.builds) || !claim.shown_by(inquiry.builds).empty()) continue;
    const Hypothesis::Stage stage = claim.hypotheses[0]->stage;
    Demand demand = stage == Hypothesis::Stage::rejection ? inquiry.sources.configured : inquiry.sources.accepted;
    demand.push_back(Condition::of(claim.term));
    for (const Hypothesis& other : hypotheses) {
      if (other.stage < stage) demand.push_back(~other.where);
    }
    if (const Condition fresh = claim.fresh(); !fresh.is_never()) {
      demand.push_back(fresh);
      if (!inquiry.solver.find(demand, cheapest)) demand.pop_back();
    }
    std::size_t tries = 0;
    for (const RealBuild& build : inquiry.builds)
      tries += go_around(build, hypotheses, demand) && build.is_proof ? 1 : 0;
    if (tries < most_tries) demands.push_back(std::move(demand));
  }
  Sample products;
  for (const Pack& pack : pack_demands(inquiry.solver, demands, {}, cheapest)) {
    Demand all;
    for (const std::size_t at : pack.demands) all.insert(all.end(), demands[at].begin(), demands[at].end());
    products.push_back(inquiry.scope == nullptr ? pack.product : inquiry.scope->around_old_doubts(all, pack.product));
  }
  return products;
}

}  // namespace faultline::scanning
