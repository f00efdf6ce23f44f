// Usage: false_pass [--brief] SPECTRA[=SOURCES]...
// CLAP's experiments, with our default beside its classifiers. SPECTRA are versions with known bugs; SOURCES is a
// folder of benchmark version folders, from which they get their sources. --brief stops after the first two tables.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <numeric>

#include "false_pass/audit.hpp"
#include "false_pass/labelling.hpp"
#include "formats/spectra/benchmark_folder.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "localization/locate.hpp"
#include "localization/slicer_factory.hpp"
#include "model/random.hpp"

namespace faultline {
namespace {

constexpr std::size_t folds = 5;

struct Version {
  LabelledSpectra original;
  LabelledSpectra hidden;  ///< with every second failing product made to pass
  std::vector<false_pass::LabelledPass> passes;
  std::vector<bool> contains_common;  ///< for each pass: all that every failed test executes
  std::size_t fold = 0;

  [[nodiscard]] const std::string& system() const { return original.spectra.system; }
};

using Versions = std::vector<Version>;
using Chosen = std::function<bool(const Version&)>;

struct Confusion {
  std::array<std::array<double, 2>, 2> counts{};  ///< by truth and answer

  void add(bool truth, bool answer) { ++counts[truth ? 1 : 0][answer ? 1 : 0]; }
  void add(const false_pass::Detector& detector, const false_pass::LabelledPass& pass) {
    add(pass.false_passing, detector.score(pass.inputs) >= false_pass::default_audit_threshold);
  }

  [[nodiscard]] double total() const { return counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]; }
  [[nodiscard]] double accuracy() const { return 100 * (counts[0][0] + counts[1][1]) / total(); }
  [[nodiscard]] double precision(int kind) const {
    return 100 * counts[kind][kind] / std::max(counts[0][kind] + counts[1][kind], 1.0);
  }
  [[nodiscard]] std::string of_class(int kind) const {
    const double recall = 100 * counts[kind][kind] / std::max(counts[kind][0] + counts[kind][1], 1.0);
    const double f1 = 2 * precision(kind) * recall / std::max(precision(kind) + recall, 1e-9);
    return fmt::format("{:.1f} / {:.1f} / {:.1f}", precision(kind), recall, f1);
  }
  void print(const std::string& name) const {
    if (total() > 0)
      fmt::print("| {} | {} | {:.1f} | {} | {} |\n", name, total(), accuracy(), of_class(0), of_class(1));
  }
};

void start_table(std::string_view title) {
  fmt::print("\n| {} | Passes | Accuracy | True passes P / R / F1 | False passes P / R / F1 |\n|---|---|---|---|---|\n",
             title);
}

std::vector<bool> contain_common_statements(const Spectra& spectra) {
  Bits common(spectra.statements.size(), true);
  for (const Bits& failure : false_pass::Behaviours(spectra).failing_bits) common &= failure;
  std::vector<bool> answers;
  for (const Product& product : spectra.products) {
    if (!product.failed) answers.push_back(common.is_subset_of(product.contains));
  }
  return answers;
}

class Experiments {
 public:
  void load(const std::string& argument) {
    const std::size_t equals = argument.find('=');
    formats::open_spectra(
        argument.substr(0, equals),
        [&](LabelledSpectra original) {
          LabelledSpectra hidden = false_pass::with_failures_hidden(original);
          if (!false_pass::is_fit_for_training(hidden)) return;
          if (equals != std::string::npos) {
            const auto folder = std::filesystem::path(argument.substr(equals + 1)) / original.spectra.version;
            formats::attach_benchmark_sources(original.spectra, folder, warn_);
            hidden = false_pass::with_failures_hidden(original);
          }
          if (std::ranges::count(systems_, original.spectra.system) == 0) systems_.push_back(original.spectra.system);
          Version version{std::move(original), std::move(hidden)};
          version.passes = false_pass::examples_from(version.hidden, slicer_of_);
          version.contains_common = contain_common_statements(version.hidden.spectra);
          with_slices_ = with_slices_ && version.passes.front().has_slices;
          versions_.push_back(std::move(version));
        },
        warn_);
  }

  void run(bool brief) {
    Random(default_seed).shuffle(versions_);
    for (std::size_t at = 0; at < versions_.size(); ++at) versions_[at].fold = at % folds;
    describe();
    compare_on_unseen_systems();
    if (brief) return;
    compare_classifiers();
    compare_editions();
    vary_training_size();
    ablate();
    mitigate();
  }

 private:
  static Chosen of_system(const std::string& name) {
    return [name](const Version& version) { return version.system() == name; };
  }

  [[nodiscard]] std::vector<false_pass::LabelledPass> passes_of(const Chosen& chosen) const {
    std::vector<false_pass::LabelledPass> passes;
    for (const Version& version : versions_) {
      if (chosen(version)) passes.insert(passes.end(), version.passes.begin(), version.passes.end());
    }
    return passes;
  }

  [[nodiscard]] false_pass::Detector trained(false_pass::AuditMethod method, const Chosen& on,
                                             const std::vector<false_pass::AuditInput>& inputs = {}) const {
    return false_pass::train_detector(method, inputs.empty() ? false_pass::inputs_of(method, with_slices_) : inputs,
                                      passes_of(on), default_seed);
  }

  void test(const false_pass::Detector& detector, const Chosen& on, Confusion& confusion) const {
    for (const false_pass::LabelledPass& pass : passes_of(on)) confusion.add(detector, pass);
  }

  /// Each system's chosen versions, judged by a detector that was trained on the other systems.
  [[nodiscard]] Confusion across_systems(false_pass::AuditMethod method, const Chosen& chosen,
                                         const std::vector<false_pass::AuditInput>& inputs = {}) const {
    Confusion confusion;
    for (const std::string& system : systems_) {
      const Chosen tested = [&](const Version& version) { return version.system() == system && chosen(version); };
      if (systems_.size() < 2 || std::ranges::none_of(versions_, tested)) continue;
      test(trained(method, std::not_fn(of_system(system)), inputs), tested, confusion);
    }
    return confusion;
  }

  void across_versions(false_pass::AuditMethod method, const Chosen& chosen, Confusion& confusion) const {
    for (std::size_t fold = 0; fold < folds; ++fold) {
      const Chosen tested = [&](const Version& version) { return chosen(version) && version.fold == fold; };
      const Chosen rest = [&](const Version& version) { return chosen(version) && version.fold != fold; };
      if (std::ranges::any_of(versions_, tested) && std::ranges::any_of(versions_, rest)) {
        test(trained(method, rest), tested, confusion);
      }
    }
  }

  [[nodiscard]] Confusion across_products(false_pass::AuditMethod method) const {
    std::vector<false_pass::LabelledPass> passes = passes_of(all_);
    Random(default_seed).shuffle(passes);
    Confusion confusion;
    for (std::size_t fold = 0; fold < folds; ++fold) {
      std::vector<false_pass::LabelledPass> rest;
      for (std::size_t at = 0; at < passes.size(); ++at) {
        if (at % folds != fold) rest.push_back(passes[at]);
      }
      const false_pass::Detector detector =
          false_pass::train_detector(method, false_pass::inputs_of(method, with_slices_), rest, default_seed);
      for (std::size_t at = fold; at < passes.size(); at += folds) confusion.add(detector, passes[at]);
    }
    return confusion;
  }

  void describe() const {
    fmt::print(
        "{} attributes\n\n| System | Versions with 1 / 2 / 3 bugs | False passes | True passes |\n|---|---|---|---|\n",
        with_slices_ ? "Six" : "Five");
    for (const std::string& system : systems_) {
      std::array<int, 3> by_bugs{};
      for (const Version& version : versions_) {
        by_bugs[std::min(version.original.bugs.size(), by_bugs.size()) - 1] += version.system() == system ? 1 : 0;
      }
      const std::vector<false_pass::LabelledPass> passes = passes_of(of_system(system));
      const auto false_passes = std::ranges::count_if(passes, &false_pass::LabelledPass::false_passing);
      fmt::print("| {} | {} | {} | {} |\n", system, fmt::join(by_bugs, " / "), false_passes,
                 std::ssize(passes) - false_passes);
    }
  }

  [[nodiscard]] Confusion by_common_statements(const Chosen& chosen) const {
    Confusion confusion;
    for (const Version& version : versions_) {
      for (std::size_t at = 0; chosen(version) && at < version.passes.size(); ++at) {
        confusion.add(version.passes[at].false_passing, version.contains_common[at]);
      }
    }
    return confusion;
  }

  /// Without hiding any failure.
  [[nodiscard]] Confusion as_they_ran(const false_pass::AuditModel& model, const Chosen& chosen) const {
    Confusion confusion;
    for (const Version& version : versions_) {
      if (!chosen(version)) continue;
      for (const false_pass::LabelledPass& pass : false_pass::examples_from(version.original, {}))
        confusion.add(model.without_slices, pass);
    }
    return confusion;
  }

  void compare_on_unseen_systems() const {
    std::vector<std::pair<std::string, Chosen>> parts;
    parts.reserve(systems_.size() + 2);
    for (const std::string& system : systems_) parts.emplace_back(system, of_system(system));
    parts.emplace_back("one bug", [](const Version& version) { return version.original.bugs.size() == 1; });
    parts.emplace_back("several bugs", [](const Version& version) { return version.original.bugs.size() > 1; });
    const false_pass::AuditModel shipped = false_pass::shipped_model(false_pass::AuditMethod::grouped, default_seed);
    const false_pass::AuditModel shipped_svm = false_pass::shipped_model(false_pass::AuditMethod::svm, default_seed);
    const auto cell = [](const Confusion& confusion) {
      return confusion.total() == 0 ? "" : fmt::format("{:.1f} ({:.1f})", confusion.accuracy(), confusion.precision(1));
    };
    const auto fixed = [&](const false_pass::Detector& detector, const Chosen& chosen) {
      Confusion confusion;
      test(detector, chosen, confusion);
      return cell(confusion);
    };
    fmt::print(
        "\n| Accuracy (precision) | Default, other systems | SVM, other systems | Common statements | Shipped default "
        "| "
        "Same, no sources | Same, no failures hidden | Shipped SVM |\n|---|---|---|---|---|---|---|---|\n");
    for (const auto& [name, chosen] : parts) {
      if (std::ranges::none_of(versions_, chosen)) continue;
      fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} |\n", name,
                 cell(across_systems(false_pass::AuditMethod::grouped, chosen)),
                 cell(across_systems(false_pass::AuditMethod::svm, chosen)), cell(by_common_statements(chosen)),
                 fixed(shipped.detector(with_slices_), chosen), fixed(shipped.without_slices, chosen),
                 cell(as_they_ran(shipped, chosen)), fixed(shipped_svm.detector(with_slices_), chosen));
    }
  }

  void compare_classifiers() const {
    start_table("Classifier, version-based");
    for (const std::string& name : false_pass::audit_method_names()) {
      Confusion confusion;
      across_versions(false_pass::audit_method_named(name), all_, confusion);
      confusion.print(name);
    }
  }

  void compare_editions() const {
    start_table("Edition");
    for (const false_pass::AuditMethod method : {false_pass::AuditMethod::svm, false_pass::AuditMethod::grouped}) {
      across_products(method).print(false_pass::name_of(method) + ", product-based");
      across_systems(method, all_).print(false_pass::name_of(method) + ", system-based");
      Confusion within;
      for (const std::string& system : systems_) across_versions(method, of_system(system), within);
      within.print(false_pass::name_of(method) + ", within-system");
    }
  }

  /// Each system in turn is tested, and those after it, in a circle, are trained on.
  void vary_training_size() const {
    start_table("Training systems, svm");
    for (std::size_t count = 1; count < systems_.size(); ++count) {
      Confusion confusion;
      for (std::size_t tested = 0; tested < systems_.size(); ++tested) {
        const Chosen is_near = [&](const Version& version) {
          const std::size_t position = std::ranges::find(systems_, version.system()) - systems_.begin();
          return (position + systems_.size() - tested - 1) % systems_.size() < count;
        };
        test(trained(false_pass::AuditMethod::svm, is_near), of_system(systems_[tested]), confusion);
      }
      confusion.print(std::to_string(count));
    }
  }

  void ablate() const {
    using enum false_pass::AuditInput;
    start_table("Ablation, system-based");
    across_systems(false_pass::AuditMethod::svm, all_, with_slices_ ? std::vector{bscp, invol} : std::vector{bscp})
        .print("implementation");
    across_systems(false_pass::AuditMethod::svm, all_, {noncov, ddu}).print("adequacy");
    across_systems(false_pass::AuditMethod::svm, all_, {iv, cr}).print("effectiveness");
    across_systems(false_pass::AuditMethod::grouped, all_, {fault_odds, whole_group}).print("failure groups alone");
  }

  /// As CLAP's program does, adding tests is simulated: a suspect whose failures were hidden gets them back.
  static Spectra mitigated(const Version& version, const false_pass::Detector& detector, bool add_tests) {
    Spectra spectra = version.hidden.spectra;
    spectra.products.clear();
    auto pass = version.passes.begin();
    for (std::size_t at = 0; at < version.hidden.spectra.products.size(); ++at) {
      const Product& product = version.hidden.spectra.products[at];
      const Product& original = version.original.spectra.products[at];
      if (product.failed || detector.score(pass++->inputs) < false_pass::default_audit_threshold) {
        spectra.products.push_back(product);
      } else if (add_tests && original.failed) {
        spectra.products.push_back(original);
      }
    }
    return spectra;
  }

  /// Slicing a product takes longer than ranking, and the rows of the table share their products.
  [[nodiscard]] localization::SlicerOf remembered_slicers() const {
    const auto known = std::make_shared<std::map<std::string, std::optional<localization::StatementSlicer>>>();
    const auto mutex = std::make_shared<std::mutex>();
    return [this, known, mutex](const Spectra& spectra, const Product& product) {
      const std::scoped_lock lock(*mutex);
      const auto [entry, is_new] = known->try_emplace(product.name);
      if (is_new) entry->second = slicer_of_(spectra, product);
      return entry->second;
    };
  }

  struct MitigationRow {
    std::string name;
    localization::LocateOptions options;
    std::array<double, 5> ranks{};
    std::array<double, 5> exams{};
  };

  void add_ranks(const Version& version, const false_pass::Detector& svm, const false_pass::Detector& ours,
                 std::vector<MitigationRow>& rows) const {
    const std::array variants{version.hidden.spectra, mitigated(version, svm, false), mitigated(version, svm, true),
                              mitigated(version, ours, false), mitigated(version, ours, true)};
    const localization::SlicerOf slicers = remembered_slicers();
    const Bits buggy = buggy_statements(version.hidden);
    for (MitigationRow& row : rows) {
      row.options.slicer_of = slicers;
      for (std::size_t column = 0; column < variants.size(); ++column) {
        const std::size_t rank =
            localization::best_rank(localization::locate(variants[column], row.options).ranking, buggy).value();
        row.ranks[column] += static_cast<double>(rank);
        row.exams[column] += localization::exam(rank, buggy.size());
      }
    }
  }

  void mitigate() const {
    if (systems_.size() < 2) return;
    std::vector<MitigationRow> rows{{"default"}};
    for (const std::string method : {"varcop", "sbfl"}) {
      for (const std::string formula : {"Tarantula", "Ochiai", "Op2", "Barinel", "Dstar"}) {
        rows.push_back({fmt::format("{}, {}", method, formula),
                        {localization::locate_method_named(method), localization::sbfl_formula(formula)}});
      }
    }
    for (const std::string& system : systems_) {
      const false_pass::Detector svm = trained(false_pass::AuditMethod::svm, std::not_fn(of_system(system)));
      const false_pass::Detector ours = trained(false_pass::AuditMethod::grouped, std::not_fn(of_system(system)));
      for (const Version& version : versions_) {
        if (version.system() == system) add_ranks(version, svm, ours, rows);
      }
    }
    fmt::print(
        "\n| Mean Rank (EXAM) | Original | Remove, svm | Add tests, svm | Remove, default | Add tests, default "
        "|\n|---|---|---|---|---|---|\n");
    const auto count = static_cast<double>(versions_.size());
    for (const MitigationRow& row : rows) {
      fmt::print("| {} |", row.name);
      for (std::size_t at = 0; at < row.ranks.size(); ++at)
        fmt::print(" {:.2f} ({:.2f}) |", row.ranks[at] / count, row.exams[at] / count);
      fmt::print("\n");
    }
  }

  Warn warn_ = [](const Notice& warning) { std::cerr << render(warning, "warning") << '\n'; };
  Chosen all_ = [](const Version&) { return true; };
  localization::SlicerOf slicer_of_ = localization::slicers_from(formats::read_source_files, warn_);
  Versions versions_;
  std::vector<std::string> systems_;
  bool with_slices_ = true;
};

}  // namespace
}  // namespace faultline

int main(int count, char** words) try {
  std::vector<std::string> arguments(words + 1, words + count);
  const bool brief = std::erase(arguments, "--brief") > 0;
  if (arguments.empty()) throw faultline::InputError("usage: false_pass [--brief] SPECTRA[=SOURCES]...");
  faultline::Experiments experiments;
  for (const std::string& argument : arguments) experiments.load(argument);
  experiments.run(brief);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
