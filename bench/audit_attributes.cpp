// Usage: audit_attributes SPECTRA
// For each version that can be audited: its name, the CPU seconds that its five attributes take, and their sum.
// audit_attributes.py compares these with its own.
#include <fmt/core.h>

#include <ctime>
#include <iostream>

#include "false_pass/evidence.hpp"
#include "formats/spectra/open_spectra.hpp"

int main(int count, char** arguments) try {
  using namespace faultline;
  if (count != 2) throw InputError("usage: audit_attributes SPECTRA");
  const auto measure = [](const LabelledSpectra& version) {
    if (false_pass::obstacle_to_audit(version.spectra)) return;
    const std::clock_t start = std::clock();
    const std::vector<false_pass::MeasuredProduct> products =
        false_pass::measure_attributes(version.spectra, false_pass::Behaviours(version.spectra));
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    double sum = 0;
    for (const false_pass::MeasuredProduct& product : products) {
      const false_pass::Attributes& own = product.attributes;
      sum += own.bscp + own.noncov + own.ddu + own.iv + own.cr;
    }
    fmt::print("{} {} {}\n", version.spectra.version, seconds, sum);
  };
  formats::open_spectra(arguments[1], measure, [](const Notice& warning) { std::cerr << render(warning) << '\n'; });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
