#pragma once

#include "hunt/options.hpp"

namespace faultline::hunt {

/// The product that agrees best with the literals, and otherwise selects nothing. Nothing if they are not given.
std::optional<Configuration> nearest_product(const Cnf& cnf, const std::optional<Interaction>& literals);

/// The configurations that a maintainer would try first, each once: the defaults, then the nearest to all off and to
/// all on, then each feature alone where the build system's users do that. A small space follows whole.
Sample obvious_products(const HuntSetup& setup);

/// Whether those are all the products that there are.
bool is_tested_whole(const HuntSetup& setup);

}  // namespace faultline::hunt
