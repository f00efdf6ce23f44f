#pragma once

#include "process/process.hpp"
#include "runner/runner.hpp"

// What a coordinator and its workers write to each other. Both are the same release, so it is no promise.
namespace faultline::runner {

struct JobOrder {
  enum class Kind { command, run, measurement };

  Kind kind = Kind::command;
  process::Process command;

  // The rest is for a hunt.
  std::string project;
  std::map<std::string, std::string> inputs;  ///< the hashes of files of the project, which must not have changed
  std::string state;
  std::vector<std::string> selected;  ///< stands for the run's configuration
  store::Run run;
  TestStatistics statistics;
  bool fail_fast = false;
  std::set<std::string> unlisted;
};

/// Has the parts that belong to the kind of its order.
struct JobReport {
  toolchain::Step step;
  store::Run run;  ///< without its configuration
  std::size_t builds = 0;
  std::size_t tests = 0;
  Measurement measurement;
  std::string log;
};

std::string encode_order(const JobOrder& order);
std::string encode_report(const JobReport& report);

/// Both throw UnfinishedError if the message is damaged or of another form.
JobOrder decode_order(const std::string& bytes);
JobReport decode_report(const std::string& bytes);

}  // namespace faultline::runner
