// Each text is a note of its own, since a source need not be UTF-8.

#include "hunt/findings/patches.hpp"

#include <fmt/core.h>

namespace faultline::hunt {
namespace {

std::string patches_topic(const std::string& id) { return "patches of " + id; }

}  // namespace

void keep_patches(store::Store& store, const std::string& build_key, const std::string& id,
                  std::span<const KeptPatch> patches) {
  store::Store::Notes notes{{"key", build_key}};
  for (std::size_t at = 0; at < patches.size(); ++at) {
    const auto& [patch, files] = patches[at];
    notes[fmt::format("{} kind", at)] = patch.kind == Patch::Kind::rule ? "rule" : "source";
    if (patch.is_guess) notes[fmt::format("{} guess", at)] = "";
    notes[fmt::format("{} summary", at)] = patch.summary;
    notes[fmt::format("{} diff", at)] = patch.diff;
    for (const auto& [name, text] : files) notes[fmt::format("{} file {}", at, name)] = text;
  }
  store.set_notes(patches_topic(id), notes);
}

std::vector<KeptPatch> kept_patches(store::Store& store, const std::string& build_key, const std::string& id) {
  store::Store::Notes notes = store.notes(patches_topic(id));
  std::vector<KeptPatch> patches;
  for (std::size_t at = 0; notes["key"] == build_key && notes.contains(fmt::format("{} diff", at)); ++at) {
    const Patch::Kind kind = notes[fmt::format("{} kind", at)] == "rule" ? Patch::Kind::rule : Patch::Kind::source;
    patches.push_back({{kind, notes[fmt::format("{} summary", at)], notes[fmt::format("{} diff", at)],
                        notes.contains(fmt::format("{} guess", at))}});
    const std::string start = fmt::format("{} file ", at);
    for (const auto& [name, text] : notes) {
      if (name.starts_with(start)) patches.back().files[name.substr(start.size())] = text;
    }
  }
  return patches;
}

void add_patches(store::Store& store, const std::string& build_key, HuntResult& result) {
  for (Finding& finding : result.faults) {
    for (KeptPatch& kept : kept_patches(store, build_key, result.faults[finding.cause - 1].id))
      finding.patches.push_back(std::move(kept.patch));
  }
}

}  // namespace faultline::hunt
