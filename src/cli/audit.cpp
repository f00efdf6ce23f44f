#include "false_pass/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/audit_output.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "false_pass/labelling.hpp"
#include "false_pass/model_text.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "localization/slicer_factory.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct AuditArguments {
  std::string spectra;
  std::string method;
  std::string model;
  std::string sources;
  bool no_sources = false;
  double threshold = false_pass::default_audit_threshold;
  bool train = false;
  std::string output;

  [[nodiscard]] false_pass::AuditMethod chosen_method() const {
    return method.empty() ? false_pass::AuditMethod::grouped : false_pass::audit_method_named(method);
  }

  [[nodiscard]] localization::SlicerOf slicers() const {
    return no_sources ? localization::SlicerOf{}
                      : localization::slicers_from(formats::read_source_files, print_warning);
  }

  /// Throws InputError at the end if some could not be read.
  void visit_versions(const formats::VisitVersion& visit) const {
    const auto with_sources = [&](LabelledSpectra version) {
      if (!sources.empty()) formats::attach_sources(version.spectra, sources, print_warning);
      visit(std::move(version));
    };
    const std::size_t skipped = formats::open_spectra(spectra, with_sources, print_warning);
    if (skipped > 0) throw InputError(fmt::format("left out {} that could not be read", counted(skipped, "version")));
  }
};

false_pass::AuditModel model_for_audit(const AuditArguments& arguments, std::uint64_t seed) {
  if (arguments.model.empty()) return false_pass::shipped_model(arguments.chosen_method(), seed);
  false_pass::AuditModel model = false_pass::read_audit_model(read_text(arguments.model));
  if (!arguments.method.empty() && arguments.chosen_method() != model.method) {
    throw InputError(fmt::format("'{}' was trained as {}, not {}", arguments.model, false_pass::name_of(model.method),
                                 arguments.method),
                     "leave out --method");
  }
  return model;
}

ExitStatus run_audit(const AuditArguments& arguments, const Context& context) {
  if (!arguments.output.empty())
    throw InputError("-o names the file that --train writes", "add --train, or leave out -o");
  const bool in_range = arguments.threshold >= 0 && arguments.threshold <= 1;
  if (!in_range) throw InputError("--threshold must be from 0 to 1");
  const false_pass::AuditModel model = model_for_audit(arguments, context.seed);
  const localization::SlicerOf slicer_of = arguments.slicers();
  bool answered = false;
  bool lacked_slices = false;
  const auto audit_version = [&](const LabelledSpectra& version) {
    const Spectra& spectra = version.spectra;
    if (const auto obstacle = false_pass::obstacle_to_audit(spectra)) {
      fmt::print(stderr, "{}nothing to audit: {}\n", audited_version_prefix(spectra), *obstacle);
      if (!context.json) return;
      print_json({{"version", spectra.version}, {"products", nlohmann::ordered_json::array()}, {"message", *obstacle}});
      return;
    }
    const false_pass::Audit audit = false_pass::audit_passes(spectra, model, slicer_of, arguments.threshold);
    context.json ? print_audit_json(spectra, audit, model.method) : print_audit_text(spectra, audit);
    answered = true;
    lacked_slices = lacked_slices || !audit.used_slices;
  };
  arguments.visit_versions(audit_version);
  if (lacked_slices && !arguments.no_sources) {
    fmt::print(stderr, "note: five of the six attributes were used, since 'invol' needs {}\n",
               model.with_slices ? "the sources (--sources DIR)" : "a model trained with sources");
  }
  return answered ? ExitStatus::answered : ExitStatus::bad_input;
}

ExitStatus run_audit_training(const AuditArguments& arguments, const Context& context) {
  if (arguments.output.empty()) throw InputError("--train needs a file to write the model to", "add -o FILE");
  if (!arguments.model.empty()) throw InputError("--train makes a new model and reads none", "leave out --model");
  const false_pass::AuditMethod method = arguments.chosen_method();
  const localization::SlicerOf slicer_of = arguments.slicers();
  false_pass::TrainingSet training;
  arguments.visit_versions([&](LabelledSpectra version) { training.add(std::move(version), slicer_of); });
  const false_pass::AuditModel model = false_pass::train_model(method, training.examples, context.seed);
  write_file(arguments.output, false_pass::audit_model_text(model));

  const std::size_t false_passing = std::ranges::count_if(training.examples, &false_pass::LabelledPass::false_passing);
  if (context.json) {
    print_json({{"method", false_pass::name_of(method)},
                {"versions", training.versions},
                {"versions_left_out", training.left_out},
                {"passing_products", training.examples.size()},
                {"false_passing_products", false_passing},
                {"slices", model.with_slices.has_value()}});
  } else {
    fmt::print("Trained on {} ({} false-passing) of {}; wrote {}\n",
               counted(training.examples.size(), "passing product"), false_passing,
               counted(training.versions, "version"), arguments.output);
    if (training.left_out > 0) {
      fmt::print("  left out {} without known bugs, two failed tests, or both true and false passes\n",
                 counted(training.left_out, "version"));
    }
  }
  return ExitStatus::answered;
}

}  // namespace

Command audit_command() {
  const auto arguments = std::make_shared<AuditArguments>();
  return {.name = "audit",
          .summary = "Find the passing configurations that hide a fault",
          .example = "faultline audit .faultline",
          .options = {{"SPECTRA", &arguments->spectra,
                       "A hunt's state folder, a benchmark folder, JSON Lines (.xz too), or -", "", true},
                      {"--method", &arguments->method,
                       fmt::to_string(fmt::join(false_pass::audit_method_names(), ", ")), "M"},
                      {"--threshold", &arguments->threshold, "The least score of a false pass, from 0 to 1", "X"},
                      {"--sources", &arguments->sources, "Where the sources are, if the spectra do not say", "DIR"},
                      {"--no-sources", &arguments->no_sources, "Work from the spectra alone"},
                      {"--model", &arguments->model, "Use a model that --train wrote, not the built-in one", "FILE"},
                      {"--train", &arguments->train, "Fit a model to spectra whose bugs are known"},
                      {"-o,--output", &arguments->output, "Where --train writes the model", "FILE"}},
          .run = [arguments](const Context& context) {
            return arguments->train ? run_audit_training(*arguments, context) : run_audit(*arguments, context);
          }};
}

}  // namespace faultline::cli
