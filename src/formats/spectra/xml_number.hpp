#pragma once

#include <cstddef>

#include "formats/xml_file.hpp"

namespace faultline::formats {

/// An attribute that counts something. Throws InputError if it is missing or no such number.
std::size_t whole_number(const XmlFile& xml, pugi::xml_node element, const char* name);

}  // namespace faultline::formats
