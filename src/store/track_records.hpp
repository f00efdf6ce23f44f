#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/configuration.hpp"

namespace faultline::store {

/// How one test, or the build, has fared.
struct TrackRecord {
  std::size_t runs = 0;
  std::size_t failures = 0;
  double total_seconds = 0;

  [[nodiscard]] std::optional<double> mean_seconds() const {
    return runs == 0 ? std::nullopt : std::optional(total_seconds / static_cast<double>(runs));
  }
};

/// Stands for the build among the names of tests.
inline constexpr const char* the_build = "";

/// What earlier hunts saw, whatever the sources were then. It steers the order, and is never a verdict.
struct TrackRecords {
  std::map<std::string, TrackRecord> by_test;
  std::map<std::pair<Configuration, std::string>, TrackRecord> by_entry;

  [[nodiscard]] TrackRecord of(const std::string& test) const {
    const auto found = by_test.find(test);
    return found == by_test.end() ? TrackRecord() : found->second;
  }
  [[nodiscard]] TrackRecord of(const Configuration& configuration, const std::string& test) const {
    const auto found = by_entry.find({configuration, test});
    return found == by_entry.end() ? TrackRecord() : found->second;
  }
};

}  // namespace faultline::store
