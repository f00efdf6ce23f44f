#include "hunt/scan/scan_stage.hpp"

#include <algorithm>
#include <array>

#include "hunt/sample/obvious.hpp"
#include "hunt/scan/checking.hpp"
#include "hunt/scan/scan_evidence.hpp"
#include "hunt/scan/scan_notes.hpp"
#include "isolation/causes.hpp"
#include "project/variables.hpp"

namespace faultline::hunt {

Cnf with_one_compiler(const HuntSetup& setup, const Configuration& product) {
  Cnf cnf = setup.cnf;
  for (const auto& [literal, effect] : setup.project.mappings) {
    if (project::chooses_compiler(effect)) cnf.clauses.push_back({product.literal(literal.feature())});
  }
  return cnf;
}

ScanStage::ScanStage(const HuntSetup& setup, const ReducedModel& reduced, runner::Scheduler& scheduler,
                     store::Store& store, const runner::Executor& executor, const Impact* impact)
    : setup_(setup),
      reduced_(reduced),
      scheduler_(scheduler),
      store_(store),
      executor_(executor),
      earlier_(impact == nullptr || impact->sources.empty() ? std::nullopt : std::optional(impact->sources)),
      only_changes_(earlier_ && impact->build_files.empty() && impact->doubts.empty()),
      result_(earlier_ ? std::nullopt : load_scan(store, key())) {
  // A space that is tested whole leaves a scan nothing to find, and a cluster's coordinator may have no compiler.
  const bool is_covered = is_tested_whole(setup) && (impact == nullptr || (!earlier_ && !impact->doubts.empty()));
  is_needless_ = result_ || (!setup.options.builds_only && (setup.options.on_slurm || is_covered));
}

std::string ScanStage::key() const { return scan_key(scheduler_.build_key(), setup_.project.model, setup_.cnf); }

/// Its tests come with it, unless they are to be ordered across the sample.
store::Run ScanStage::run_of(const Configuration& product, bool is_proof) const {
  store::Run run{.configuration = product, .clean = is_proof, .rebuild = is_proof};
  if (setup_.options.orders_tests() && setup_.project.test.any()) run.wanted.emplace();
  return run;
}

/// A product whose build has reached a compiler.
std::optional<Configuration> ScanStage::first_compiled(std::size_t most_builds) {
  const runner::RunHistory& history = scheduler_.history();
  const auto has_compiled = [](const store::Run& run) { return run.facts.seen; };
  Sample products = most_builds == 0 ? Sample() : obvious_products(setup_);
  products.resize(std::min(products.size(), most_builds));
  for (const Configuration& product : products) {
    if (std::ranges::count(history.runs(), product, &store::Run::configuration) == 0) {
      setup_.options.progress.stage({runner::Stage::Kind::first_build});
      scheduler_.run({run_of(product, false)});
    }
    if (history.has_built_any() || std::ranges::any_of(history.runs(), has_compiled)) break;
  }
  const auto run = std::ranges::find_if(history.runs(), has_compiled);
  return run == history.runs().end() ? std::nullopt : std::optional(run->configuration);
}

void ScanStage::prove(const Sample& products) {
  if (products.empty()) return;
  setup_.options.progress.stage({runner::Stage::Kind::proving, products.size()});
  std::vector<store::Run> runs;
  for (const Configuration& product : products) runs.push_back(run_of(product, true));
  scheduler_.run(std::move(runs));
}

scanning::ScanHost ScanStage::host() {
  return {.builds = [this] { return real_builds(scheduler_.history()); },
          .build = [this](const Sample& products) { prove(products); },
          .explain_stop = [this](const Configuration& product,
                                 const Sample& surveyed) { return explain_stop(product, surveyed); },
          .on_reading =
              [this](std::size_t units) {
                setup_.options.progress.stage({runner::Stage::Kind::reading, units});
              },
          .on_proof = [this] { take(scanner_->result()); },
          .stop = scheduler_.stop(),
          .seed = setup_.options.seed,
          .earlier = earlier_,
          .only_changes = only_changes_};
}

/// Announces the faults that are new.
void ScanStage::take(scanning::ScanResult result) {
  result_ = std::move(result);
  const std::size_t own = result_->faults.size();
  for (scanning::ProvenFault fault : proven_by_checks_) {
    // An error in a tool of the build stops it early, and the guards may know of wider products with the same.
    const auto is_wider = [&](const scanning::ProvenFault& other) {
      return std::ranges::includes(fault.interaction, other.interaction) && other.signatures.contains(fault.headline);
    };
    if (std::ranges::any_of(std::span(result_->faults).first(own), is_wider)) continue;
    fault.cause += own;
    result_->faults.push_back(std::move(fault));
  }
  std::map<std::size_t, std::pair<std::vector<Interaction>, std::string>> causes;
  for (const scanning::ProvenFault& fault : result_->faults) {
    if (!announced_.insert(fault.interaction).second) continue;
    auto& [branches, signature] = causes[fault.cause];
    branches.push_back(fault.interaction);
    if (signature.empty()) signature = fault.headline.empty() ? *fault.signatures.begin() : fault.headline;
  }
  for (const auto& [cause, news] : causes)
    setup_.options.progress.stage(
        {runner::Stage::Kind::proven, 0, {isolation::joined_text(setup_.project.model, news.first), news.second}});
  if (result_->finished && !only_changes_) save_scan(store_, key(), *result_);
}

void ScanStage::read_guards(std::size_t most_first_builds) {
  // The changes decide which configurations are worth a build, so none comes before the dry runs.
  const std::optional<Configuration> first =
      only_changes_ ? obvious_products(setup_).front() : first_compiled(most_first_builds);
  if (!first) return;
  if (!scanner_) {
    setup_.options.progress.stage({runner::Stage::Kind::surveying});
    workbench_ = scheduler_.open_workbench(only_changes_);
    scanned_ = with_one_compiler(setup_, *first);
    scanner_.emplace(setup_.project.model, scanned_, reduced_, *workbench_, host());
  }
  try {
    scanner_->run(*first);
    take(scanner_->result());
  } catch (const TooManyNodes&) {
    setup_.options.progress.warn(
        {"the conditions in the source are too large to follow", "a hunt goes on without the scan"});
    scanner_.reset();
    is_needless_ = true;
  }
}

std::vector<isolation::Fault> ScanStage::isolate_and_prove(Sample products, const Check& check) {
  const runner::RunHistory& history = scheduler_.history();
  std::vector<isolation::Fault> faults = isolate_by_checks(setup_, reduced_, std::move(products), check, checks_);
  prove(products_to_prove(faults, checks_, history));
  proven_by_checks_ = proven_by(faults, history);
  take(scanner_ ? scanner_->result() : scanning::ScanResult{.by_checks = true});
  return faults;
}

std::vector<Interaction> ScanStage::explain_stop(const Configuration& product, const Sample& surveyed) {
  const Check configure = [this](const Sample& products) {
    std::vector<toolchain::Step> steps(products.size());
    std::ranges::transform(products, steps.begin(),
                           [this](const Configuration& each) { return workbench_->configure(each); });
    return steps;
  };
  add_passes(surveyed, checks_);
  std::vector<Interaction> stops;
  for (const isolation::Fault& fault : isolate_and_prove({product}, configure)) {
    if (!fault.interaction.empty()) stops.push_back(fault.interaction);
  }
  return stops;
}

/// A hunt builds its sample anyway, so it asks for checks only to isolate what has failed.
void ScanStage::check_products() {
  constexpr int most_samples = 8;
  const bool is_scan = setup_.options.builds_only;
  const Check check = [this](const Sample& products) { return scheduler_.check(products); };
  Sample products = is_scan ? obvious_products(setup_) : Sample();
  for (const store::Run& run : scheduler_.history().runs())
    run.build->passed() ? add_passes({run.configuration}, checks_) : products.push_back(run.configuration);
  for (int round = 0; round < most_samples && !products.empty(); ++round) {
    const std::vector<isolation::Fault> faults = isolate_and_prove(std::move(products), check);
    products = is_scan ? sample_unchecked(setup_, faults, checks_) : Sample();
  }
  if (is_scan) take({.finished = products.empty(), .by_checks = true});
}

void ScanStage::advance(std::size_t most_first_builds) {
  if (is_needless_) return;
  if (executor_.can_scan() && setup_.project.model.size() <= most_bdd_variables) read_guards(most_first_builds);
  if (!executor_.can_check()) return;
  if (setup_.options.builds_only) first_compiled(most_first_builds);
  check_products();
}

void ScanStage::explain_new_errors() {
  if (scanner_ && scanner_->has_unexplained_errors()) read_guards(0);
}

scanning::ChangeSample ScanStage::sample_changes(const scanning::SampleWishes& wishes) {
  return scanner_ ? scanner_->sample_changes(wishes) : scanning::ChangeSample();
}

void ScanStage::end() {
  if (scanner_) take(scanner_->result());
  scanner_.reset();
  workbench_.reset();
}

}  // namespace faultline::hunt
