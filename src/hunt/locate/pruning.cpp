#include "hunt/locate/pruning.hpp"

#include "false_pass/audit.hpp"
#include "reduction/coincidental.hpp"

namespace faultline::hunt {

// The audit comes first, because coincidentally correct tests are part of its evidence.
Pruned prune(Spectra& spectra, Pruning pruning, const localization::SlicerOf& slicer_of, std::uint64_t seed) {
  const std::size_t products = spectra.products.size();
  if (pruning.false_passing && !false_pass::obstacle_to_audit(spectra)) {
    const false_pass::Audit audit =
        false_pass::audit_passes(spectra, false_pass::shipped_model(false_pass::AuditMethod::grouped, seed), slicer_of);
    spectra = false_pass::without_suspects(std::move(spectra), audit);
  }
  return {products - spectra.products.size(),
          pruning.coincidental ? reduction::remove_coincidentally_correct(spectra) : 0};
}

}  // namespace faultline::hunt
