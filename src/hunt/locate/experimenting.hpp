#pragma once

// Chooses the products for the experiments on a fault, and keeps their results in the state folder.

#include "experiments/experiments.hpp"
#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "store/state_folder.hpp"

namespace faultline::hunt {

/// Builds a product for experiments. Null if it cannot.
using OpenLab = std::function<std::unique_ptr<experiments::Lab>(const Configuration&)>;

/// The processor time of this program and of all that it has run.
double processor_seconds();

/// What the spectra have to say of a fault.
struct Leads {
  std::span<const localization::Location> ranked;
  std::optional<Literal> literal;  ///< the passing product is the one that lacks it
  std::optional<FileLine> crash;
};

class Experimenting {
 public:
  /// Keeps references to the first three.
  Experimenting(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state,
                OpenLab open_lab, std::set<std::string> code)
      : setup_(setup), history_(history), state_(state), open_lab_(std::move(open_lab)), code_(std::move(code)) {}

  /// Ends by `deadline`, in `processor_seconds`. Nothing if no
  /// experiment can be made. Throws Stopped.
  std::optional<experiments::Results> on(const Finding& finding, std::span<const Finding> faults, const Leads& leads,
                                         double deadline);
  /// Whether the change cures the finding's tests too. Throws Stopped.
  bool cures(const experiments::Guess& guess, const Finding& finding);

 private:
  /// The product nearest to the finding's that lacks the literal and, if it can, has no other fault.
  [[nodiscard]] std::optional<Configuration> neighbour_of(const Finding& finding, Literal literal,
                                                          std::span<const Finding> faults) const;
  std::unique_ptr<experiments::Lab> open_lab(const Configuration& product);

  const HuntSetup& setup_;
  const runner::RunHistory& history_;
  const store::StateFolder& state_;
  OpenLab open_lab_;
  std::set<std::string> code_;
  double build_seconds_ = 0;  ///< of the last lab
};

}  // namespace faultline::hunt
