#include "evaluation/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "evaluation/baseline.hpp"
#include "evaluation/buggy_versions.hpp"
#include "evaluation/switch_builds.hpp"
#include "formats/spectra/source_files.hpp"
#include "localization/slicer_factory.hpp"
#include "sampling/scope.hpp"
#include "sampling/t_wise.hpp"
#include "source/mutation/mutant_switches.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace faultline::evaluation {
namespace {

/// Ends the work on a version: each of its other tests might wait out its time limit too.
struct Hung {};

Sample sample_to_evaluate(const project::Project& project, const EvaluationOptions& options) {
  if (!options.sample.empty()) return options.sample;
  const sampling::SamplingGoal goal{options.strength,
                                    sampling::features_to_cover(project.model, sampling::Scope::concrete)};
  return sampling::sample_t_wise(encode(project.model), goal, {.seed = options.seed, .stop = options.stop}).rows;
}

Bits seedable_statements(const Spectra& spectra, const EvaluationOptions& options) {
  const Bits common = common_statements(spectra);
  Bits reached(common.size());
  for (const Product& product : spectra.products) reached |= executed(product);
  const Bits wanted = options.executed_code ? reached : Bits(common.size(), true);
  return options.optional_code ? wanted - common : wanted;
}

Bits failing_products_of(const Spectra& spectra) {
  Bits failing(spectra.products.size());
  for (std::size_t at = 0; at < failing.size(); ++at) failing.set(at, spectra.products[at].failed);
  return failing;
}

class Evaluator {
 public:
  Evaluator(const project::Project& project, const EvaluationOptions& options, Evaluation& result)
      : options_(options),
        result_(result),
        project_(project, store::StateFolder(project.folder, options.state), options.stop, options.warn),
        random_(options.seed),
        trials_(project_, options.seed),
        audit_model_(false_pass::shipped_model(false_pass::AuditMethod::grouped, options.seed)),
        slicer_of_(localization::slicers_from(formats::read_source_files, options.warn)) {}

  void run() {
    test_without_bugs();
    const MutantSet built = seed_bugs();
    for (std::size_t number = 0; number < mutants_.size(); ++number) {
      options_.advance(number, mutants_.size());
      options_.progress(fmt::format("Bug {} of {}: {}", number + 1, mutants_.size(), statement_of(number)));
      result_.bugs.push_back(built.contains(number) ? try_bug(number) : EvaluatedBug{mutants_[number]});
    }
    options_.advance(mutants_.size(), mutants_.size());
    const std::vector<MutantSet> sets =
        combine_mutants(failing_, options_.combined.value_or(failing_.size() / 2), random_);
    if (!sets.empty()) options_.progress(fmt::format("Testing {} with several bugs", counted(sets.size(), "version")));
    for (const MutantSet& bugs : sets) {
      const std::optional<Spectra> spectra = test_with(bugs);
      if (spectra && fails_some(*spectra)) keep(*spectra, bugs, result_.several);
    }
  }

 private:
  [[nodiscard]] const std::string& statement_of(std::size_t number) const {
    return baseline_.spectra.statements[mutants_[number].statement].id;
  }

  static bool fails_some(const Spectra& spectra) {
    const Bits failing = failing_products_of(spectra);
    return failing.any() && failing.count() < failing.size();
  }

  void test_without_bugs() {
    const Sample sample = sample_to_evaluate(project_.original(), options_);
    if (options_.stop.stop_requested()) throw Stopped();
    options_.progress(fmt::format("Building and testing {} as they are", counted(sample.size(), "configuration")));
    baseline_ = run_baseline(project_, sample, options_.jobs);
    result_.products = baseline_.builds.size();
    result_.unbuilt_products = baseline_.unbuilt_products;
    result_.unsound_tests = baseline_.unsound_tests;
    for (const Product& product : baseline_.spectra.products) result_.tests += product.tests.size();
  }

  MutantSet seed_bugs() {
    const Spectra& sound = baseline_.spectra;
    mutants_ = choose_mutants(project_.original().folder, sound.statements, seedable_statements(sound, options_),
                              options_.bugs, random_);
    if (mutants_.empty()) {
      throw UnfinishedError("there is no line in which to seed a bug",
                            options_.optional_code ? "leave out --optional-code" : "check the patterns in [source]");
    }
    for (const Product& product : sound.products) products_.emplace_back(product, mutants_);
    options_.progress(fmt::format("Building them with switches for {}", counted(mutants_.size(), "bug")));
    return build_with_switches(project_, baseline_.builds, mutants_, options_.jobs);
  }

  /// Nothing if a test hangs.
  std::optional<Spectra> test_with(const MutantSet& bugs) {
    Spectra spectra = baseline_.spectra;
    const auto test_product = [&](std::size_t item, std::size_t, const std::stop_token&) {
      MeasuredBuild& build = baseline_.builds[item];
      Product& product = spectra.products[item];
      product = products_[item].with(bugs, [&](const std::string& test, const MutantSet& switched_on) {
        const runner::MeasuredTest run = build.run(test, switched_on);
        if (run.step.verdict == toolchain::Verdict::timed_out) throw Hung();
        return build.numbered(test, run, baseline_.numbers);
      });
      product.contains |= executed(product);
    };
    try {
      run_in_parallel(products_.size(), options_.jobs, options_.stop, test_product);
    } catch (const Hung&) {
      return std::nullopt;
    }
    if (options_.stop.stop_requested()) throw Stopped();
    result_.test_runs = 0;
    for (const MutatedProduct& product : products_) result_.test_runs += product.run_count();
    return spectra;
  }

  void keep(const Spectra& spectra, const MutantSet& bugs, Assessment& assessment) {
    LabelledSpectra version{spectra};
    version.spectra.version = "bug";
    for (const std::size_t number : bugs) {
      const source::Mutation& mutation = mutants_[number].mutation;
      version.spectra.version += fmt::format("-{}", number + 1);
      version.bugs.push_back(
          {statement_of(number), fmt::format("{}: {} => {}", mutation.kind, mutation.original, mutation.replacement)});
    }
    assessment.add(version, audit_model_, slicer_of_);
    options_.keep(version);
  }

  EvaluatedBug try_bug(std::size_t number) {
    EvaluatedBug bug{mutants_[number], BugOutcome::unreached};
    for (const Product& product : baseline_.spectra.products) {
      bug.containing_products += product.contains.test(bug.mutant.statement) ? 1 : 0;
      if (executed(product).test(bug.mutant.statement)) bug.outcome = BugOutcome::survived;
    }
    const std::optional<Spectra> spectra = test_with({number});
    if (!spectra) {
      bug.outcome = BugOutcome::hangs;
      return bug;
    }
    bug.failing_products = failing_products_of(*spectra).count();
    if (bug.failing_products == result_.products) bug.outcome = BugOutcome::fails_all;
    if (!fails_some(*spectra)) return bug;

    bug.outcome = BugOutcome::fails_some;
    keep(*spectra, {number}, result_.single);
    bug.rank = result_.single.ranks.back();
    if (failing_.size() < options_.isolated) bug.isolation = trials_.isolate(*spectra, {number});
    failing_[number] = failing_products_of(*spectra);
    return bug;
  }

  const EvaluationOptions& options_;
  Evaluation& result_;
  ProjectCopy project_;
  Random random_;
  IsolationTrials trials_;
  false_pass::AuditModel audit_model_;
  localization::SlicerOf slicer_of_;
  Baseline baseline_;
  std::vector<Mutant> mutants_;
  std::vector<MutatedProduct> products_;
  std::map<std::size_t, Bits> failing_;  ///< for each mutant that fails some products only: those
};

}  // namespace

Evaluation evaluate(const project::Project& project, const EvaluationOptions& options) {
  const Place settings{.file = (project.folder / project::project_file_name).string()};
  if (!project.test.any()) throw InputError(settings, "there are no tests to catch seeded bugs", "add a [test] table");
  if (project.source.code.empty()) {
    throw InputError(settings, "it does not say in which files to seed bugs", "add [source] with code = [\"src/*.c\"]");
  }
  Evaluation result;
  try {
    Evaluator(project, options, result).run();
  } catch (const Stopped&) {
    result.complete = false;
  }
  return result;
}

}  // namespace faultline::evaluation
