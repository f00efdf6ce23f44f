#include "mending/mend.hpp"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_progress.hpp"
#include "report/json.hpp"
#include "report/recorded_fault.hpp"
#include "report/report_files.hpp"
#include "support/parallel.hpp"

namespace faultline::cli {
namespace {

struct MendArguments {
  std::string folder = ".";
  std::string state;
  std::string fault;
  bool apply = false;
  bool rule = false;
};

mending::Mending mend_in_view(const project::Project& project, const mending::Target& target,
                              const MendArguments& arguments, const Context& context) {
  hunt::HuntOptions options;
  options.jobs = processor_count();
  options.seed = context.seed;
  options.stop = context.stop_on_interrupt();
  options.progress = print_runs(std::nullopt);
  options.state = arguments.state;
  return mending::mend(project, target, options);
}

void tell_of_patch(const hunt::Patch& chosen, const mending::Mending& mending, bool is_applied) {
  fmt::print(stderr, "{} {}.\n", is_applied ? "Applied a verified patch that" : "This verified patch", chosen.summary);
  if (chosen.kind == hunt::Patch::Kind::rule) {
    fmt::print(stderr, "With it, the next hunt names the constraint to add to the model.\n");
  } else if (mending.patches.size() > 1) {
    fmt::print(stderr, "With --rule you get one that {} instead.\n", mending.patches.back().patch.summary);
  }
}

ExitStatus run_mend(const MendArguments& arguments, const Context& context) {
  const project::Project project = build_systems::load_project(arguments.folder);
  const store::StateFolder state(project.folder, arguments.state);
  report::Record record = report::load_record(state);
  const std::size_t cause = report::recorded_cause(record, arguments.fault);
  const mending::Target target = report::recorded_target(record, cause, project.model);
  Strings files;
  for (const FileLine& place : target.places) files.push_back(place.file);
  if (arguments.apply) mending::require_unchanged(project, state, files);

  const mending::Mending mending = mend_in_view(project, target, arguments, context);
  std::vector<hunt::Patch> patches;
  patches.reserve(mending.patches.size());
  for (const hunt::KeptPatch& kept : mending.patches) patches.push_back(kept.patch);
  report::add_patches(record, cause, patches);
  report::save_record(state, record);
  report::write_reports(record, state.reports());
  const auto chosen = std::ranges::find_if(mending.patches, [&](const hunt::KeptPatch& kept) {
    return !arguments.rule || kept.patch.kind == hunt::Patch::Kind::rule;
  });
  const bool has_one = chosen != mending.patches.end();
  if (has_one && arguments.apply) mending::apply_patch(project, state, *chosen);
  if (context.json) {
    print_json({{"fault", cause},
                {"patches", report::patches_json(patches)},
                {"applied", has_one && arguments.apply},
                {"builds", mending.builds}});
  } else if (has_one) {
    std::fwrite(chosen->patch.diff.data(), 1, chosen->patch.diff.size(), stdout);
  }
  if (has_one) tell_of_patch(chosen->patch, mending, arguments.apply);
  if (!has_one)
    fmt::print(stderr, "There is no verified {} for fault {}: {}.\n", arguments.rule ? "rule" : "patch", cause,
               patches.empty() ? mending.obstacle : "the patch to the source is the only one");
  return has_one ? ExitStatus::answered : ExitStatus::undecided;
}

}  // namespace

Command mend_command() {
  const auto arguments = std::make_shared<MendArguments>();
  return {
      .name = "mend",
      .summary = "Find a patch for a fault of the last hunt, verify it in a copy, and print it",
      .example = "faultline mend --fault 1",
      .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                  {"--fault", &arguments->fault, "A fault of the last hunt, by its number or its id", "N", true},
                  {"--apply", &arguments->apply, "Also write the patch into the project's files"},
                  {"--rule", &arguments->rule, "Take the patch that forbids the options, even if one mends the source"},
                  {"--state", &arguments->state, "The hunt's state folder (default: DIR/.faultline)", "DIR"}},
      .run = [arguments](const Context& context) { return run_mend(*arguments, context); }};
}

}  // namespace faultline::cli
