#pragma once

#include "runner/options.hpp"
#include "runner/ordered/test_catalogue.hpp"
#include "runner/runner.hpp"
#include "store/state_folder.hpp"

namespace faultline::runner {

/// Runs the tests of many configurations one by one, the most telling first, and builds each when its first is due.
class OrderedDispatcher {
 public:
  /// Keeps references to all that it is given.
  OrderedDispatcher(const project::Project& project, const store::StateFolder& state, const RunOptions& options,
                    const store::TrackRecords& records, Runner& runner, Budget& budget);

  /// The runs are of whole suites, and those unfinished of distinct configurations. Those finished show the order
  /// what has been tried. Leaves runs unfinished if the budget ends, or if repeats are skipped.
  void run(std::span<store::Run* const> runs);

 private:
  [[nodiscard]] bool head_start_pays(std::span<store::Run* const> runs) const;
  void give_head_start(std::span<store::Run* const> runs);
  void follow_queue(std::span<store::Run* const> runs);

  bool has_sources_;
  const RunOptions& options_;
  const store::TrackRecords& records_;
  Runner& runner_;
  Budget& budget_;
  TestCatalogue catalogue_;
};

}  // namespace faultline::runner
