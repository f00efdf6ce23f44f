#pragma once

#include "hunt/locate/experimenting.hpp"
#include "hunt/locate/measuring.hpp"
#include "localization/statement_slicer.hpp"

namespace faultline::hunt {

/// For a project with [source]: finds the lines behind the findings of a hunt. Each call may throw Stopped.
class Locator {
 public:
  /// Keeps references to the first three. Without `measure`, only failed builds get locations.
  Locator(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state, Measure measure,
          OpenLab open_lab);

  /// Measures coverage and makes experiments, within about `seconds` of processor time.
  void investigate(const HuntResult& result, double seconds);

  /// Whether one repair has turned out to cure several of the faults.
  [[nodiscard]] bool has_found_twins() const { return !twins_.empty(); }
  /// Makes each such fault a part of the one with fewer options.
  void join_twins(isolation::Conclusion& conclusion) const;

  /// Gives each finding its locations, audits the passes near each fault, and leaves the spectra in the state folder
  /// for `locate` and `audit`.
  void report(HuntResult& result);

 private:
  using FaultKey = std::pair<Interaction, isolation::Symptom>;
  static FaultKey key_of(const isolation::Fault& fault) { return {fault.interaction, fault.symptom}; }

  void measure_products(std::span<const Finding> faults);
  [[nodiscard]] std::vector<localization::Location> rank(const Finding& finding, std::span<const Finding> faults) const;
  bool is_twin(Experimenting& experimenting, const Finding& finding, std::span<const Finding> faults);

  const HuntSetup& setup_;
  const runner::RunHistory& history_;
  const store::StateFolder& state_;
  Measure measure_;
  OpenLab open_lab_;
  localization::SlicerOf slicer_of_;
  Spectra spectra_;
  std::vector<runner::CoverageRequest> requests_;
  std::vector<ChangedVerdict> changed_;
  std::map<FileLine, std::string> sanitizer_reports_;
  std::map<FaultKey, experiments::Results> found_;
  std::map<FaultKey, FaultKey> twins_;
};

}  // namespace faultline::hunt
