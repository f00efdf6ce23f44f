#pragma once

#include <filesystem>

#include "build_systems/build_context.hpp"
#include "hunt/locate/pruning.hpp"
#include "hunt/sample/shard.hpp"
#include "logic/cnf.hpp"
#include "project/project.hpp"
#include "project/revision.hpp"
#include "runner/options.hpp"

namespace faultline::hunt {

struct HuntOptions : runner::RunOptions {
  std::size_t strength = 2;
  std::filesystem::path state;  ///< empty for the default
  std::optional<Shard> shard;
  std::optional<project::Revision> since;  ///< only what has changed since then counts
  /// That of a hunt on another version of the project, whose configure checks this one may take over.
  std::shared_ptr<build_systems::Tracing> tracing;
  bool skips_locating = false;  ///< no build is made to find the lines behind a failed test
  Pruning pruning;
  std::string program = "faultline";  ///< how the user calls us, as a word of the shell
};

/// What every stage of a hunt is given besides the history of runs.
struct HuntSetup {
  const project::Project& project;
  HuntOptions options;
  Cnf cnf;  ///< of the project's model
  /// The product that a user gets who sets no option, if that is known.
  std::optional<Configuration> defaults;
};

}  // namespace faultline::hunt
