#include "process/slurm/job_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <random>
#include <utility>

#include "support/pause.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::process {
namespace {

namespace fs = std::filesystem;

/// How long Slurm may stay silent, or refuse every job for lack of room.
constexpr auto longest_outage = std::chrono::minutes(15);
/// NFS can take this long to show a file that another machine wrote.
constexpr auto longest_lag = std::chrono::seconds(60);
constexpr auto ordinary_wait = std::chrono::seconds(20);
constexpr auto shortest_pause = std::chrono::milliseconds(250);
constexpr auto longest_pause = std::chrono::seconds(30);
constexpr std::string_view forgotten = "unknown to Slurm";

constexpr const char* job_script = R"(#!/bin/sh
job=$2/${SLURM_ARRAY_TASK_ID:-0}
exec "$1" worker "$job" >"$job/output" 2>&1
)";

std::pair<std::string, std::size_t> array_and_index(const JobFolder& folder) {
  return {folder.path.parent_path().filename(), std::strtoul(folder.path.filename().c_str(), nullptr, 10)};
}

/// The name goes first, since a worker that is still dying may keep the rest from going.
void discard(const JobFolder& folder) {
  std::error_code in_use;
  fs::remove(folder.name(), in_use);
  fs::remove_all(folder.path, in_use);
  fs::remove(folder.path.parent_path(), in_use);
}

std::string advice_on(const SlurmTask& task, const JobFolder& folder) {
  if (task.state == "OUT_OF_MEMORY") return "raise 'memory' in [slurm]";
  if (task.state == "TIMEOUT" || task.state == "DEADLINE") return "raise 'time' in [slurm]";
  if (task.state != "FAILED") return "ask who or what ends your jobs, or raise 'attempts' in [slurm]";
  if (!fs::exists(folder.output()))
    return fmt::format("the node cannot write to '{}'; work in a folder that all nodes share", folder.path.string());
  if (read_bytes(folder.output()).starts_with("faultline: error: ")) return {};
  return "the nodes need this program, the project and its tools under the same paths as here";
}

}  // namespace

JobQueue::JobQueue(SlurmSettings settings, fs::path folder, Say say)
    : settings_(std::move(settings)),
      folder_(std::move(folder)),
      program_(fs::read_symlink("/proc/self/exe")),
      say_(std::move(say)),
      array_limit_(slurm_array_limit()),
      room_(settings_.jobs) {
  fs::create_directories(folder_);
  for (const fs::directory_entry& array : fs::directory_iterator(folder_)) {
    if (!array.is_directory()) continue;
    for (const fs::directory_entry& task : fs::directory_iterator(array)) under_way_.push_back({{task.path()}});
  }
  write_file(folder_ / "job.sh", job_script);
}

JobQueue::~JobQueue() {
  try {
    cancel(under_way_);
    std::error_code in_use;
    fs::remove_all(folder_, in_use);
  } catch (const std::exception&) {
    say_("Slurm does not answer, so the jobs named faultline-* are not cancelled");
  }
}

void JobQueue::run_jobs(const Jobs& jobs, const std::stop_token& stop) {
  if (jobs.names.empty()) return;
  adopt(jobs);
  last_progress_ = Clock::now();
  bool silent = false;
  while (!stop.stop_requested() && !(waiting_.empty() && under_way_.empty())) {
    try {
      if (!silent) submit(jobs, stop);
      pause(stop);
      collect(jobs);
      silent = false;
    } catch (const SlurmUnreachable& outage) {
      if (Clock::now() - last_progress_ > longest_outage) throw;
      if (!std::exchange(silent, true)) say_(outage.notice().message + "; waiting for it");
    }
  }
  cancel(under_way_);
}

void JobQueue::adopt(const Jobs& jobs) {
  std::map<std::string, std::size_t> unclaimed;
  for (std::size_t job = 0; job < jobs.names.size(); ++job) unclaimed.emplace(jobs.names[job], job);
  std::vector<Attempt> strays;
  for (Attempt& attempt : std::exchange(under_way_, {})) {
    const auto claim = unclaimed.extract(fs::exists(attempt.folder.name()) ? read_bytes(attempt.folder.name()) : "");
    if (claim) attempt.job = claim.mapped();
    (claim ? under_way_ : strays).push_back(std::move(attempt));
  }
  cancel(strays);
  if (!under_way_.empty()) say_("Adopting " + counted(under_way_.size(), "Slurm job"));

  setbacks_.clear();
  waiting_.clear();
  for (const auto& [name, job] : unclaimed) waiting_.push_back(job);
  std::ranges::sort(waiting_);
}

/// The folders come first and the array is known by its name, so that a kill at any moment loses track of no job.
void JobQueue::submit(const Jobs& jobs, const std::stop_token& stop) {
  while (!waiting_.empty() && under_way_.size() < room_ && !stop.stop_requested()) {
    const std::size_t count =
        std::min({waiting_.size(), room_ - under_way_.size(), std::max<std::size_t>(array_limit_, 1)});
    std::random_device unique;
    const std::string name = fmt::format("faultline-{:08x}{:04x}", unique(), unique() & 0xFFFFU);
    for (std::size_t index = 0; index < count; ++index, waiting_.pop_front()) {
      const JobFolder folder{folder_ / name / std::to_string(index)};
      fs::create_directories(folder.path);
      write_file(folder.order(), jobs.order(waiting_.front()));
      write_file(folder.name(), jobs.names[waiting_.front()]);
      under_way_.push_back({folder, waiting_.front()});
    }
    const SlurmArray array{
        name, array_limit_ == 0 ? 0 : count, settings_.options, {folder_ / "job.sh", program_, folder_ / name}};
    if (submit_to_slurm(array, stop)) continue;

    for (std::size_t index = 0; index < count; ++index, under_way_.pop_back()) {
      waiting_.push_front(under_way_.back().job);
      discard(under_way_.back().folder);
    }
    room_ = std::max<std::size_t>(under_way_.size() + count / 2, 1);
    if (reasons_told_.insert("no room").second) say_("Slurm limits the jobs in its queue; submitting fewer at once");
    if (count > 1) continue;
    if (under_way_.empty() && Clock::now() - last_progress_ > longest_outage)
      throw UnfinishedError("Slurm has no room for a single job",
                            "run the command again when your other jobs are done");
    return;
  }
}

/// Every query loads the controller, so the longer jobs take, the rarer the queries.
void JobQueue::pause(const std::stop_token& stop) const {
  Clock::time_point since = last_progress_;
  for (const Attempt& attempt : under_way_) since = std::min(since, attempt.submitted);
  pause_for(std::clamp<Clock::duration>((Clock::now() - since) / 15, shortest_pause, longest_pause), stop);
}

void JobQueue::collect(const Jobs& jobs) {
  if (under_way_.empty()) return;
  const SlurmTasks tasks = query(under_way_);
  last_progress_ = Clock::now();
  std::map<std::string, std::size_t> lost;
  for (auto attempt = under_way_.begin(); attempt != under_way_.end();) {
    const auto known = tasks.find(array_and_index(attempt->folder));
    const SlurmTask task = known == tasks.end() ? SlurmTask{.state = std::string(forgotten)} : known->second;
    const std::size_t waiting_before = waiting_.size();
    attempt = settle(*attempt, task, jobs) ? under_way_.erase(attempt) : attempt + 1;
    if (waiting_.size() > waiting_before) ++lost[task.state];
  }
  for (const auto& [state, count] : lost) say_(fmt::format("Submitting {} again: {}", counted(count, "job"), state));
}

/// Only a job that Slurm let finish is believed: a test that dies along with its job looks like one that crashed.
bool JobQueue::settle(Attempt& attempt, const SlurmTask& task, const Jobs& jobs) {
  if (!task.has_ended() && task.state != forgotten) {
    if (task.is_stranded()) cancel_in_slurm({&task.id, 1});
    const bool stuck = task.state == "PENDING" && Clock::now() - attempt.submitted > ordinary_wait;
    if (stuck && reasons_told_.insert(task.reason).second)
      say_(fmt::format("Waiting for Slurm: job {} is pending ({})", task.id, task.reason));
    return false;
  }
  const bool completed = task.state == "COMPLETED";
  if (completed && !attempt.completed) attempt.completed = Clock::now();
  if ((completed || task.state == forgotten) && fs::exists(attempt.folder.report())) {
    jobs.receive(attempt.job, read_bytes(attempt.folder.report(), std::numeric_limits<std::uint32_t>::max()));
    if (room_ < settings_.jobs && under_way_.size() == 1) room_ = std::min(2 * room_, settings_.jobs);
  } else if (completed && Clock::now() - *attempt.completed < longest_lag) {
    return false;
  } else {
    retry(attempt, task);
  }
  discard(attempt.folder);
  return true;
}

void JobQueue::retry(const Attempt& attempt, const SlurmTask& task) {
  if (task.state == "PREEMPTED" || ++setbacks_[attempt.job] < settings_.attempts)
    return waiting_.push_front(attempt.job);
  const std::string output = fs::exists(attempt.folder.output()) ? read_bytes(attempt.folder.output()) : "";
  const std::string where = task.node.empty() ? "" : fmt::format(" (job {} on {})", task.id, task.node);
  const std::string message = fmt::format("a Slurm job did not finish in {}; the last is {}{}\n{}",
                                          counted(settings_.attempts, "attempt"), task.state, where, output);
  throw UnfinishedError(std::string(trim(message)), advice_on(task, attempt.folder));
}

void JobQueue::cancel(std::vector<Attempt>& attempts) {
  const SlurmTasks tasks = query(attempts);
  std::vector<std::string> ids;
  for (const Attempt& attempt : attempts) {
    const auto known = tasks.find(array_and_index(attempt.folder));
    if (known != tasks.end() && !known->second.has_ended()) ids.push_back(known->second.id);
  }
  cancel_in_slurm(ids);
  if (!ids.empty()) say_("Cancelled " + counted(ids.size(), "Slurm job"));
  for (const Attempt& attempt : std::exchange(attempts, {})) discard(attempt.folder);
}

SlurmTasks JobQueue::query(std::span<const Attempt> attempts) {
  std::set<std::string> arrays;
  for (const Attempt& attempt : attempts) arrays.insert(array_and_index(attempt.folder).first);
  return query_slurm(std::vector(arrays.begin(), arrays.end()));
}

}  // namespace faultline::process
