#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "false_pass/evidence.hpp"

namespace faultline::false_pass {

/// What speaks against the pass of PassEvidence::products[at], as clauses about it, strongest first. Never empty.
std::vector<std::string> reasons_for_suspicion(const Spectra& spectra, const PassEvidence& evidence, std::size_t at);

}  // namespace faultline::false_pass
