#pragma once

#include <cstddef>
#include <string_view>

#include "spectra/language.hpp"

// What functions without source do to the variables that they are given, guessed from their names.
namespace faultline::source {

bool library_changes_object(std::string_view method);

/// `position` counts from 0.
bool library_changes_argument(Language language, std::string_view function, std::size_t position);

/// Whether a function or macro of this name fails a test: JUnit's, GoogleTest's, Catch2's, doctest's, Check's,
/// Unity's and C's own, as written or after preprocessing.
bool is_assertion(std::string_view name);

}  // namespace faultline::source
