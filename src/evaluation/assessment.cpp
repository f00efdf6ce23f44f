#include "evaluation/assessment.hpp"

#include "false_pass/audit.hpp"
#include "localization/locate.hpp"

namespace faultline::evaluation {

void Assessment::add(const LabelledSpectra& version, const false_pass::AuditModel& model,
                     const localization::SlicerOf& slicer_of) {
  const Spectra& spectra = version.spectra;
  const Bits buggy = buggy_statements(version);
  ranks.push_back(localization::best_rank(localization::locate(spectra, {.slicer_of = slicer_of}).ranking, buggy)
                      .value_or(buggy.size()));
  for (const Product& product : spectra.products) {
    passes += product.failed ? 0 : 1;
    false_passes += !product.failed && product.contains.intersects(buggy) ? 1 : 0;
  }
  if (false_pass::obstacle_to_audit(spectra)) return;
  for (const false_pass::AuditedProduct& audited : false_pass::audit_passes(spectra, model, slicer_of).products) {
    if (!audited.false_passing) continue;
    ++suspects;
    true_suspects += spectra.products[audited.product].contains.intersects(buggy) ? 1 : 0;
  }
}

}  // namespace faultline::evaluation
