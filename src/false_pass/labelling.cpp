#include "false_pass/labelling.hpp"

#include <algorithm>
#include <set>

namespace faultline::false_pass {

LabelledSpectra with_failures_hidden(LabelledSpectra version) {
  std::vector<Product*> failing;
  for (Product& product : version.spectra.products) {
    if (product.failed) failing.push_back(&product);
  }
  std::ranges::stable_sort(failing, {}, &Product::name);
  Bits unseen = buggy_statements(version);
  for (std::size_t position = 0; position < failing.size(); ++position) {
    Product& product = *failing[position];
    const Bits seen = executed_by_failed_tests(product);
    const bool first_to_reveal_bug = seen.intersects(unseen);
    unseen -= seen;
    if (position % 2 == 0 || first_to_reveal_bug) continue;
    std::erase_if(product.tests, [](const TestRun& test) { return !test.passed; });
    product.failed = false;
  }
  return version;
}

bool is_fit_for_training(const LabelledSpectra& version) {
  const Bits buggy = buggy_statements(version);
  Bits seen(buggy.size());
  std::set<bool> labels;
  for (const Product& product : version.spectra.products) {
    seen |= executed_by_failed_tests(product);
    if (!product.failed) labels.insert(product.contains.intersects(buggy));
  }
  return labels.size() == 2 && buggy.is_subset_of(seen) && count_failed_tests(version.spectra) > 1 &&
         !obstacle_to_audit(version.spectra);
}

std::vector<LabelledPass> examples_from(const LabelledSpectra& version, const localization::SlicerOf& slicer_of) {
  const Bits buggy = buggy_statements(version);
  const PassEvidence evidence = gather_evidence(version.spectra, slicer_of);
  std::vector<LabelledPass> examples;
  for (std::size_t at = 0; at < evidence.products.size(); ++at) {
    const Product& product = version.spectra.products[evidence.products[at].product];
    examples.push_back({evidence.inputs[at], evidence.has_slices, product.contains.intersects(buggy)});
  }
  return examples;
}

void TrainingSet::add(LabelledSpectra version, const localization::SlicerOf& slicer_of) {
  version = with_failures_hidden(std::move(version));
  const bool fit = is_fit_for_training(version);
  ++(fit ? versions : left_out);
  if (fit) std::ranges::copy(examples_from(version, slicer_of), std::back_inserter(examples));
}

}  // namespace faultline::false_pass
