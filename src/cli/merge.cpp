#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "hunt/commands/merging.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> shards;
  std::string folder = ".";
  std::string state;
};

ExitStatus run_merge(const MergeArguments& arguments, const Context& context) {
  const project::Project project = build_systems::load_project(arguments.folder);
  const store::StateFolder state(project.folder, arguments.state);
  const std::vector<std::filesystem::path> shards(arguments.shards.begin(), arguments.shards.end());
  const hunt::Merge merge = hunt::merge_states(project, state, shards);
  if (!merge.from_other_machines.empty()) {
    print_warning({"these shards had other tools or variables than this machine: " + some_of(merge.from_other_machines),
                   "a hunt here builds their configurations again"});
  }
  if (context.json) {
    print_json({{"state", state.path().string()}, {"added", merge.added}, {"known", merge.known}});
  } else {
    fmt::print("Added {} from {} to {}{}.\nA hunt on that state now finishes the work and reports on all of it.\n",
               counted(merge.added, "run"), counted(shards.size(), "shard"), state.path().string(),
               merge.known == 0 ? "" : fmt::format(", which had {} already", merge.known));
  }
  return ExitStatus::answered;
}

}  // namespace

Command merge_command() {
  const auto arguments = std::make_shared<MergeArguments>();
  return {
      .name = "merge",
      .summary = "Gather the verdicts of hunts that ran with --shard, for a last hunt to finish",
      .example = "faultline merge shards/* && faultline hunt",
      .options = {{"SHARD", &arguments->shards, "The state folder of each shard", "", true},
                  {"--project", &arguments->folder, "The folder with faultline.toml", "DIR"},
                  {"--state", &arguments->state, "Where to gather them (default: the project's .faultline)", "DIR"}},
      .run = [arguments](const Context& context) { return run_merge(*arguments, context); }};
}

}  // namespace faultline::cli
