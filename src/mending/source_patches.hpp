#pragma once

#include "mending/reading.hpp"

namespace faultline::mending {

/// Is given each candidate, the best first, until it returns true.
using Offer = std::function<bool(const Candidate&)>;

// Each returns whether a candidate was taken.
/// Changes to guards, after which no name is lacking any more.
bool offer_guard_patches(Reading& reading, const Offer& offer);
/// A further #include in the file of the error.
bool offer_includes(Reading& reading, const Offer& offer);
/// The unit with the definition is built wherever the use is.
bool offer_units(Reading& reading, const Offer& offer);

}  // namespace faultline::mending
