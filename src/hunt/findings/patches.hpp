#pragma once

#include "hunt/findings/findings.hpp"
#include "store/store.hpp"

// The patches that `faultline mend` has verified. They hold for the sources with one fingerprint.
namespace faultline::hunt {

struct KeptPatch {
  Patch patch;
  std::map<std::string, std::string> files;  ///< their whole new texts, by their names relative to the project
};

/// `id` is that of the first finding of the cause.
void keep_patches(store::Store& store, const std::string& build_key, const std::string& id,
                  std::span<const KeptPatch> patches);
std::vector<KeptPatch> kept_patches(store::Store& store, const std::string& build_key, const std::string& id);

/// For a later hunt on the same sources.
void add_patches(store::Store& store, const std::string& build_key, HuntResult& result);

}  // namespace faultline::hunt
