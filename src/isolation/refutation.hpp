#pragma once

#include "isolation/search_state.hpp"

namespace faultline::isolation {

/// A product that contains the best guess of the first suspect, and of as many others as can show along with it,
/// and is otherwise as unlike their failures as it can be. Nothing if there is nothing left to try for the first.
std::optional<Configuration> try_to_refute(SearchState& state, std::span<const Suspect* const> suspects);

/// Whether each pair of literals that can come with the best guess, where nothing masks it, has been seen to fail.
/// Of a large model a few pairs in a thousand may be left.
bool has_withstood_refutation(SearchState& state, const Suspect& suspect);

}  // namespace faultline::isolation
