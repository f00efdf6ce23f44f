#include "runner/slurm/worker.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace faultline::cli {

Command worker_command() {
  const auto folder = std::make_shared<std::string>();
  return {.name = "worker",
          .summary = "Do one job on a node of a cluster; --executor slurm starts this for you",
          .example = "faultline worker .faultline/slurm/faultline-3f9c2a71b04e/0",
          .options = {{.names = "JOB", .target = folder.get(), .help = "The job's folder", .required = true}},
          .run = [folder](const Context& context) {
            runner::do_job({*folder}, context.stop_on_interrupt());
            return ExitStatus::answered;
          }};
}

}  // namespace faultline::cli
