#pragma once

#include <map>
#include <memory>
#include <span>

#include "model/feature_model.hpp"
#include "store/run.hpp"
#include "store/track_records.hpp"

namespace faultline::store {

/// Says which sources and commands a run belongs to.
struct RunKey {
  std::string build;
  std::string test;
};

/// Every run, in SQLite. Each call is one transaction; threads may share the store.
class Store {
 public:
  using Notes = std::map<std::string, std::string>;

  /// Keeps a reference to the model.
  Store(const std::filesystem::path& file, const FeatureModel& model);
  ~Store();

  /// The runs that still hold, oldest first: those with the key, and the failed builds of other test commands. A
  /// configuration that the model no longer allows is left out.
  std::vector<Run> load(const RunKey& key);
  /// From the latest runs, with any key. The records by entry take more memory than the runs themselves.
  TrackRecords track_records(bool by_entry = true);
  /// Records runs before they start, so that a resumed hunt does the same ones, and gives them their ids.
  void plan(std::span<Run> runs, const RunKey& key);
  /// Records the runs of another store with all their steps, and returns their ids here.
  std::vector<std::int64_t> adopt(std::span<const Run> runs, const RunKey& key);
  /// Records the run's build, listing and state.
  void update(const Run& run);
  void add_result(const Run& run, const TestResult& result);
  void remove_result(const Run& run, const std::string& test);
  void remove(const Run& run);
  /// Makes the run, here and in the store, one that has not begun.
  void start_over(Run& run);
  /// The runs with this key never hold again. They still count in the track records.
  void retire(const std::string& build_key);

  Notes notes(const std::string& topic);
  void add_notes(const std::string& topic, const Notes& notes);
  /// Replaces all notes on the topic.
  void set_notes(const std::string& topic, const Notes& notes);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
  const FeatureModel& model_;
};

}  // namespace faultline::store
