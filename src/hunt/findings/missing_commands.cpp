#include "hunt/findings/missing_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace faultline::hunt {

std::optional<Notice> find_missing_command(const project::Project& project, const runner::RunHistory& history) {
  std::map<std::string, std::vector<const toolchain::Step*>> steps_by_key;
  for (const store::Run& run : history.runs()) {
    steps_by_key["[build] command"].push_back(&*run.build);
    if (run.listing) steps_by_key["[test] list"].push_back(&*run.listing);
    for (const store::TestResult& result : run.results) steps_by_key["[test] run"].push_back(&result.step);
  }
  for (const auto& [key, steps] : steps_by_key) {
    if (std::ranges::any_of(steps,
                            [](const toolchain::Step* step) { return toolchain::missing_command(*step).empty(); }))
      continue;
    return Notice{fmt::format("{} names a command that was not found or cannot be run: {}", key,
                              toolchain::missing_command(*steps.front())),
                  "install it, or correct its name; commands run in an empty folder, so write "
                  "\"$FAULTLINE_SOURCE/NAME\" for a file of the project",
                  {.file = (project.folder / project::project_file_name).string()}};
  }
  return std::nullopt;
}

}  // namespace faultline::hunt
