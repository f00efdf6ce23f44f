#pragma once

// What a hunt tells of itself as it goes. These are values; the command line puts them into words.

#include <functional>
#include <optional>

#include "isolation/evidence.hpp"
#include "support/error.hpp"
#include "support/strings.hpp"

namespace faultline::runner {

struct Stage {
  enum class Kind : std::uint8_t {
    inputs_changed,
    resuming,
    finding_defaults,
    known_faults,
    first_build,
    surveying,
    reading,
    proving,
    proven,
    first_sample,
    further_sample,
    shard,
    verifying,
    isolating,
    checking_effects,
    measuring,
    experimenting,
    change_sample,
    checking_revision,

    remark,  ///< in the words of another part, such as the queue of a cluster
  };

  Kind kind = Kind::first_sample;
  std::size_t count = 0;  ///< of the runs that it concerns
  Strings subjects;       ///< the inputs that changed, the shard's number and count, a proven fault and its error, a
                          ///< revision, or the remark
};

/// What a run came to.
struct RunOutcome {
  std::optional<isolation::Symptom> symptom;  ///< the first that counts
  std::size_t passed_tests = 0;
  std::optional<std::size_t> measured_tests;  ///< for a build with coverage
};

/// Calls come from several threads, but one at a time.
struct Progress {
  std::function<void(const Stage&)> stage = [](const Stage&) {};
  /// A run has ended; the first argument is its number, as in the report and the state folder.
  std::function<void(std::size_t, const RunOutcome&)> run = [](std::size_t, const RunOutcome&) {};
  /// So many steps of a batch are done, out of so many. Each batch starts with none done.
  std::function<void(std::size_t, std::size_t)> advance = [](std::size_t, std::size_t) {};
  Warn warn = [](const Notice&) {};
};

}  // namespace faultline::runner
