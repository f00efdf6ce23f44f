#pragma once

#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::localization {

/// VarCop's suspicious partial configurations of up to seven literals: those that a failing product has and no passing
/// one, and that are minimal. In ascending order; none without a passing product. With many features and few passing
/// products there are too many to list, so the search of each product stops at a fixed effort, smallest first.
std::vector<Interaction> suspicious_configurations(const Spectra& spectra);

/// The literals that all failing products share and some passing product lacks. If one interaction causes every
/// failure, it is among them, however many products contain it and pass.
Interaction shared_by_failing_products(const Spectra& spectra);

}  // namespace faultline::localization
