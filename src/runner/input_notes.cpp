#include "runner/input_notes.hpp"

#include "project/hash.hpp"

namespace faultline::runner {

Strings InputNotes::replace_fingerprint(const project::Fingerprint& now) {
  const bool is_first = store_.notes("inputs").empty();
  Strings changed = differences_to_project(now);
  const project::Inputs machine = store_.notes("machine");
  if (machine.empty()) changed.emplace_back("the version of faultline");
  if (!machine.empty()) std::ranges::move(project::changed_inputs(machine, now.machine), std::back_inserter(changed));
  if (changed.empty()) return {};
  store_.set_notes("inputs", now.inputs);
  store_.set_notes("machine", now.machine);
  store_.set_notes("key", {{"build", key_}});
  return is_first ? Strings() : changed;
}

Strings InputNotes::differences_to_project(const project::Fingerprint& now) const {
  return project::changed_inputs(store_.notes("inputs"), now.inputs);
}

std::string InputNotes::last_key(store::Store& store) { return store.notes("key")["build"]; }

Strings InputNotes::retire_if_outside_files_changed() {
  Strings changed;
  for (const auto& [file, hash] : store_.notes(outside_topic())) {
    noted_.insert(file);
    if (project::hash_of_file(file) != hash) changed.push_back(file);
  }
  if (changed.empty()) return {};
  store_.retire(key_);
  store_.set_notes(outside_topic(), {});
  noted_.clear();
  return changed;
}

void InputNotes::add_outside_files(const std::set<std::string>& files) {
  const std::scoped_lock lock(mutex_);
  store::Store::Notes hashes;
  for (const std::string& file : files) {
    if (noted_.insert(file).second) hashes[file] = project::hash_of_file(file);
  }
  if (!hashes.empty()) store_.add_notes(outside_topic(), hashes);
}

void InputNotes::add_outside_files_of(const InputNotes& other) {
  store::Store::Notes hashes = store_.notes(outside_topic());
  for (const auto& [file, hash] : other.store_.notes(other.outside_topic())) {
    if (hashes.try_emplace(file, hash).first->second != hash) hashes[file] = "disputed";
  }
  store_.set_notes(outside_topic(), hashes);
}

}  // namespace faultline::runner
