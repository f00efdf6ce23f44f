#pragma once

#include "cli/command.hpp"
#include "hunt/locate/pruning.hpp"

namespace faultline::cli {

inline Option drop_false_passing_option(hunt::Pruning& pruning) {
  return {"--drop-false-passing", &pruning.false_passing,
          "Rank lines without the configurations that the audit suspects"};
}

inline Option drop_coincidental_option(hunt::Pruning& pruning) {
  return {"--drop-coincidental", &pruning.coincidental,
          "Rank lines without the passed tests that execute nearly what a failed one does"};
}

}  // namespace faultline::cli
