#pragma once

// The ways in which a maintainer mends a name that is used and not there. Each returns nothing where it does not fit.

#include "mending/draft.hpp"

namespace faultline::mending {

struct Move {
  build_systems::FileEdits edits;
  std::string summary;
  Strings guard;  ///< what it has put a function under, if it has
};

using MoveMaker = std::optional<Move> (*)(Draft&, const Lack&);

// These make the name be there wherever it is used.
/// A guard that never changes has a macro that is nearly that of the other side.
std::optional<Move> correct_macro(Draft& draft, const Lack& lack);
/// For the definition alone, which is taken out of a conditional that holds more.
std::optional<Move> widen_definition(Draft& draft, const Lack& lack);
/// For all that the conditional holds, unless that is a whole module.
std::optional<Move> widen_conditional(Draft& draft, const Lack& lack);
/// The same, if the guard already lists those who need it.
std::optional<Move> widen_list_of_users(Draft& draft, const Lack& lack);

// These leave out a use, so each asks for a sign that the project does without it there.
/// Nothing calls the static function that has the use.
std::optional<Move> guard_uncalled_function(Draft& draft, const Lack& lack);
/// The use is under a part of the guard of a whole module, or under a test of the platform that has an alternative.
std::optional<Move> complete_guard(Draft& draft, const Lack& lack);
/// The use is a call whose value is dropped, and either other such calls are guarded or it calls on an optional module.
std::optional<Move> guard_call(Draft& draft, const Lack& lack);

/// Puts the item at the spot, and its prototypes, under the tests. Empty if that cannot be done.
build_systems::FileEdits guard_function(const Spot& spot, const Strings& tests);

}  // namespace faultline::mending
