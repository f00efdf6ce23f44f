#pragma once

// Chooses the few real builds that show all hypotheses, and says which of them the builds have shown.

#include "scanning/hypothesis.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::scanning {

/// One conjunction to prove, with all the hypotheses that it stands for.
struct Claim {
  Interaction term;
  std::vector<const Hypothesis*> hypotheses;  ///< the first is the one to explain
  /// Claims are one thing to mend if they are about one line, or if the same options keep names out of one file.
  std::vector<std::pair<Site, Condition>> causes;  ///< by hypothesis

  /// The signatures of its errors in the builds that have the term.
  [[nodiscard]] std::set<std::string> shown_by(std::span<const RealBuild> builds) const;
  [[nodiscard]] bool is_refuted_by(std::span<const RealBuild> builds) const;
  /// The products with the term that may owe its errors to the changes since an earlier version.
  [[nodiscard]] Condition fresh() const;
};

/// A term that only narrows another with the same cause is no claim of its own.
std::vector<Claim> claims_of(std::span<const Hypothesis> hypotheses);

/// Products for the claims that are open. One that a build had and did not show gets another, without the faults that
/// may have hidden it.
Sample products_to_prove(const Inquiry& inquiry, std::span<const Hypothesis> hypotheses, const Configuration& cheapest);

/// An error that no replay could trace by itself is counted to a fault whose error the same compile printed.
void add_followers(const RealBuild& build, std::span<ProvenFault> faults);

/// Whether some claim accounts for the error of a build.
bool is_accounted_for(std::span<const Claim> claims, const RealBuild& build, const toolchain::Diagnostic& error);

}  // namespace faultline::scanning
