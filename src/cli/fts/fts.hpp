#pragma once

#include <optional>

#include "behavior/coverage.hpp"
#include "behavior/test_plan.hpp"
#include "cli/command.hpp"

// The `fts` commands, and the arguments that they share.
namespace faultline::cli {

Command fts_convert_command();
Command fts_coverage_command();
Command fts_draw_command();
Command fts_generate_command();
Command fts_prioritize_command();

struct FtsArguments {
  std::string fts;
  std::string model;
  std::string production;
  std::string risks;
  behavior::Horizon horizon{.k = 0};

  /// FTS, --model and --risks.
  std::vector<Option> system_options(bool model_required);
  /// Those, with --production, -k and --discount, and then a command's own.
  std::vector<Option> measuring_options(bool k_required, const std::vector<Option>& own);
};

/// The files that the arguments name. Without a model, the features of the guards are free.
struct FtsInputs {
  explicit FtsInputs(const FtsArguments& arguments);

  FeatureModel model;
  TransitionSystem system;
  behavior::Behavior behavior;
};

/// The share that a command's option gives in percent. Throws InputError outside 0 to 100.
behavior::RiskSum share_of_percent(std::string_view option, double percent);

}  // namespace faultline::cli
