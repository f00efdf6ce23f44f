#include "formats/spectra/xml_number.hpp"

#include <fmt/core.h>

#include <charconv>

#include "support/wording.hpp"

namespace faultline::formats {

std::size_t whole_number(const XmlFile& xml, pugi::xml_node element, const char* name) {
  const std::string_view text = trim(element.attribute(name).value());
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) {
    fail_at(xml.source(), xml.attribute(element, name), fmt::format("{} cannot be '{}'", name, text),
            "it must be a whole number, 0 or more");
  }
  return number;
}

}  // namespace faultline::formats
