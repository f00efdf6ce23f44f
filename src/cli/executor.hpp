#pragma once

#include <array>

#include "cli/command.hpp"
#include "support/wording.hpp"

namespace faultline::cli {

/// Where commands run, and how many at once.
struct ExecutorChoice {
  std::string name = "local";
  std::optional<std::size_t> jobs;

  Option option() {
    return {"--executor", &name, "Where commands run: local, or slurm as [slurm] in faultline.toml says", "E"};
  }
  /// Throws InputError for an unknown name.
  [[nodiscard]] bool is_slurm() const {
    return choose("executor", name, std::array<std::string, 2>{"local", "slurm"}) == 1;
  }
};

}  // namespace faultline::cli
