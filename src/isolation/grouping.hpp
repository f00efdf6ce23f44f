#pragma once

#include "isolation/verdicts.hpp"

// Which failures with one symptom have one cause.
namespace faultline::isolation {

/// In the order of `Verdicts::trials`.
using Trials = std::vector<const Trial*>;

/// The features on which all the trials agree.
Bits common_features(const Trials& trials);

/// A trial of `clear` that has all the literals common to `failing`, so that no one interaction explains both.
const Trial* find_contradiction(const Trials& failing, const Trials& clear);

struct Grouping {
  std::vector<Trials> groups;  ///< one interaction can explain each
  Trials loose;                ///< failures in no group, the latest last
};

/// One group of all the failures if nothing contradicts that.
Grouping group_failures(const Trials& failing, const Trials& clear);

}  // namespace faultline::isolation
