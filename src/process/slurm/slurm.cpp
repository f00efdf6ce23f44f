#include "process/slurm/slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "process/process.hpp"
#include "support/wording.hpp"

namespace faultline::process {
namespace {

/// Runs without the variables that would hide jobs from squeue and scancel, or make sbatch wait for its job.
ProcessOutcome run_slurm_command(const std::vector<std::string>& arguments, const std::stop_token& stop = {}) {
  constexpr double time_limit = 180;
  Process process{
      .arguments = {"env", "-uSBATCH_WAIT", "-uSBATCH_CLUSTERS", "-uSBATCH_ARRAY_INX", "-uSLURM_ARRAY_TASK_ID"},
      .time_limit = time_limit,
      .capture_result = true};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (text.starts_with("SQUEUE_") || text.starts_with("SCANCEL_"))
      process.arguments.push_back(fmt::format("-u{}", text.substr(0, text.find('='))));
  }
  // Only sbatch reads SBATCH_CLUSTERS, and the other commands must ask the cluster that has the jobs.
  if (const char* cluster = std::getenv("SBATCH_CLUSTERS");
      cluster != nullptr && std::getenv("SLURM_CLUSTERS") == nullptr)
    process.arguments.push_back(fmt::format("SLURM_CLUSTERS={}", cluster));
  process.arguments.insert(process.arguments.end(), arguments.begin(), arguments.end());
  ProcessOutcome outcome = run_process(process, stop);
  if (outcome.exited_with(127)) {
    throw InputError(fmt::format("Slurm's {} is not on the PATH", arguments.front()),
                     "run this on a login node of the cluster, or leave out --executor slurm");
  }
  return outcome;
}

[[noreturn]] void throw_unreachable(const ProcessOutcome& outcome) {
  const std::string said =
      trim(outcome.output).empty() ? toolchain::name_of(outcome.exit) : std::string(trim(outcome.output));
  throw SlurmUnreachable("Slurm does not answer: " + said, "run the command again once 'squeue' works");
}

std::string ask_slurm(const std::vector<std::string>& arguments) {
  ProcessOutcome outcome = run_slurm_command(arguments);
  if (!outcome.exited_with(0)) throw_unreachable(outcome);
  return std::move(outcome.result);
}

/// The number after the key and its equals sign.
std::size_t slurm_parameter(const std::string& settings, std::string_view key, std::size_t otherwise) {
  const std::size_t sign = settings.find('=', settings.find(key));
  return sign == std::string::npos ? otherwise : std::strtoul(&settings[sign + 1], nullptr, 10);
}

}  // namespace

std::size_t slurm_array_limit() {
  const std::string settings = lower_case(ask_slurm({"scontrol", "show", "config"}));
  const std::size_t indexes = slurm_parameter(settings, "\nmaxarraysize", 0);
  return std::min(indexes, slurm_parameter(settings, "max_array_tasks", indexes));
}

bool submit_to_slurm(const SlurmArray& array, const std::stop_token& stop) {
  std::vector<std::string> arguments{"sbatch", "--export=ALL"};
  arguments.insert(arguments.end(), array.options.begin(), array.options.end());
  // A job that Slurm started over would find the folder of its first try, in which a lost node may still be writing.
  arguments.insert(arguments.end(), {"--job-name=" + array.name, "--no-requeue", "--output=/dev/null"});
  if (array.tasks > 0) arguments.push_back(fmt::format("--array=0-{}", array.tasks - 1));
  arguments.insert(arguments.end(), array.script.begin(), array.script.end());

  const ProcessOutcome outcome = run_slurm_command(arguments, stop);
  const auto says = [&](std::string_view words) { return outcome.output.find(words) != std::string::npos; };
  if (outcome.exited_with(0) || outcome.exit.kind == toolchain::Exit::Kind::stopped) return true;
  // sbatch's exit status is the same for every refusal.
  if (says("MaxSubmitJob") || says("GrpSubmitJob") || says("temporarily")) return false;
  if (outcome.exit.kind != toolchain::Exit::Kind::exited || says("Unable to contact slurm controller") ||
      says("Socket timed out") || says("Zero Bytes were transmitted") || says("standby mode"))
    throw_unreachable(outcome);
  throw InputError(fmt::format("Slurm refused the jobs:\n{}", trim(outcome.output)),
                   "correct [slurm] in faultline.toml; 'sinfo' lists the partitions");
}

bool SlurmTask::has_ended() const {
  static constexpr std::array<std::string_view, 9> endings{"BOOT_FAIL",     "CANCELLED", "COMPLETED",
                                                           "DEADLINE",      "FAILED",    "NODE_FAIL",
                                                           "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  return std::ranges::count(endings, state) > 0;
}

bool SlurmTask::is_stranded() const {
  return state == "SPECIAL_EXIT" || state == "REQUEUE_HOLD" || state == "RESV_DEL_HOLD" ||
         (state == "PENDING" && (reason == "JobHoldMaxRequeue" || reason.ends_with("requeued held")));
}

SlurmTasks parse_squeue(std::string_view table) {
  SlurmTasks tasks;
  for (const std::string_view line : split_lines(table)) {
    std::istringstream fields{std::string(line)};
    std::string array;
    std::string index;  // "N/A" for a plain job
    SlurmTask task;
    fields >> array >> index >> task.id >> task.state >> task.node >> std::ws;
    task.node.erase(0, 1);
    std::getline(fields, task.reason);
    tasks.emplace(std::pair(array, std::strtoul(index.c_str(), nullptr, 10)), std::move(task));
  }
  return tasks;
}

SlurmTasks query_slurm(std::span<const std::string> arrays) {
  if (arrays.empty()) return {};
  return parse_squeue(ask_slurm({"squeue", "--me", "--all", "--array", "--states=all", "--noheader",
                                 fmt::format("--name={}", fmt::join(arrays, ",")), "--format=%j %K %i %T @%N %r"}));
}

void cancel_in_slurm(std::span<const std::string> ids) {
  if (ids.empty()) return;
  std::vector<std::string> arguments{"scancel", "--quiet"};
  arguments.insert(arguments.end(), ids.begin(), ids.end());
  ask_slurm(arguments);
}

}  // namespace faultline::process
