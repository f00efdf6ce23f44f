#include "model/option_names.hpp"

namespace faultline {

std::string option_of(std::string_view feature) { return std::string(feature.substr(0, feature.find('='))); }

std::string valued_option(const Feature& feature) {
  return feature.name.find('=') == std::string::npos ? "" : option_of(feature.name);
}

std::string cmake_argument(const std::string& feature, bool selected) {
  if (valued_option({feature}).empty()) return "-D" + feature + (selected ? "=ON" : "=OFF");
  return selected ? "-D" + feature : "";
}

}  // namespace faultline
