#pragma once

#include <string>

#include "model/feature_model.hpp"

// A feature named "NAME=VALUE" is one value of the option NAME. Any other feature is a switch.
namespace faultline {

/// The option of which the feature is a value; empty for a switch.
std::string valued_option(const Feature& feature);

/// The option of which the feature is a value, or the switch's own name.
std::string option_of(std::string_view feature);

/// "-DNAME=ON" or "-DNAME=OFF" for a switch. A value gives "-DNAME=VALUE" if selected, and nothing otherwise.
std::string cmake_argument(const std::string& feature, bool selected);

}  // namespace faultline
