#pragma once

#include "isolation/search_state.hpp"

namespace faultline::isolation {

/// A product that contains the best guess of the first suspect, and of as many others as can show along with it,
/// and is otherwise as unlike their failures as it can be. Nothing if there is nothing left to vary.
///
/// Such a product is expected to fail. Each common literal that it flips is then ruled out. Beyond that it brings new
/// pairs of literals, because two faults A && B and A && C look like the one fault A until A is seen to pass with
/// neither B nor C.
std::optional<Configuration> try_to_refute(SearchState& state, std::span<const Suspect* const> suspects);

}  // namespace faultline::isolation
