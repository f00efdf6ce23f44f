#pragma once

#include <mutex>

#include "project/fingerprint.hpp"
#include "store/store.hpp"
#include "support/strings.hpp"

namespace faultline::runner {

/// What the store knows of the inputs of its verdicts. The key of a run covers the project and the machine. The files
/// that builds read elsewhere are known only afterwards, so they are noted beside the key, and checked by the next
/// hunt. Threads may share it.
class InputNotes {
 public:
  /// Keeps a reference to the store.
  InputNotes(store::Store& store, std::string build_key) : store_(store), key_(std::move(build_key)) {}

  /// Notes the fingerprint, and returns what differs from that of the last hunt.
  Strings replace_fingerprint(const project::Fingerprint& now);
  /// What differs between the project of the last hunt and this one, whatever their machines.
  [[nodiscard]] Strings differences_to_project(const project::Fingerprint& now) const;
  /// The build key of the last hunt; empty if there was none.
  static std::string last_key(store::Store& store);

  /// The outside files that have changed. If there are any, the verdicts with this key no longer hold.
  Strings retire_if_outside_files_changed();
  void add_outside_files(const std::set<std::string>& files);
  /// For runs that are taken from another store. Where the two disagree, the next hunt finds the file changed.
  void add_outside_files_of(const InputNotes& other);

 private:
  [[nodiscard]] std::string outside_topic() const { return "outside files of " + key_; }

  store::Store& store_;
  std::string key_;
  std::mutex mutex_;
  std::set<std::string> noted_;
};

}  // namespace faultline::runner
