#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "hunt/merging.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> shards;
  std::string folder = ".";
  std::string state;
};

ExitStatus run_merge(const MergeArguments& arguments, const Context& context) {
  const Project project = load_project(arguments.folder);
  const StateFolder state(project.folder, arguments.state);
  const std::vector<std::filesystem::path> shards(arguments.shards.begin(), arguments.shards.end());
  const Merge merge = merge_states(project, state, shards);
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
