#pragma once

// Verifies a candidate in a copy of the project.

#include "hunt/other_version.hpp"
#include "mending/target.hpp"

namespace faultline::mending {

/// The products in which a patch has to prove itself. None has another finding of the hunt, if that can be helped.
struct TrialProducts {
  Sample faulty;
  Sample sound;  ///< the defaults, and the products just outside the fault
};

TrialProducts products_for_trial(const hunt::HuntSetup& setup, const Target& target);

class Trial {
 public:
  /// Keeps references to all. `unpatched` is a copy of the project as it is.
  Trial(const hunt::HuntSetup& setup, const store::StateFolder& state, const Target& target,
        const TrialProducts& products, hunt::OtherVersion& unpatched)
      : setup_(setup), state_(state), target_(target), products_(products), unpatched_(unpatched) {}

  /// Why the candidate will not do; empty if it will. Throws Stopped.
  std::string objection_to(const Candidate& candidate);

  [[nodiscard]] std::size_t builds() const { return builds_; }

 private:
  std::string objection_in_faulty(const Candidate& candidate, hunt::OtherVersion& patched,
                                  const Configuration& product);
  std::string objection_in_sound(hunt::OtherVersion& patched, const Configuration& product);
  std::string objection_of_scan(const Candidate& candidate, const hunt::VersionFolder& folder);

  const hunt::HuntSetup& setup_;
  const store::StateFolder& state_;
  const Target& target_;
  const TrialProducts& products_;
  hunt::OtherVersion& unpatched_;
  std::size_t builds_ = 0;
};

}  // namespace faultline::mending
