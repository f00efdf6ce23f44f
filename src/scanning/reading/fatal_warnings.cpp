#include "scanning/reading/fatal_warnings.hpp"

namespace faultline::scanning {

Condition where_warning_is_fatal(std::span<const GuardedText> flags, std::string_view warning) {
  // A flag that names the warning goes before one for all warnings, wherever it stands.
  const std::string name(warning);
  Condition all;
  Condition raised;
  Condition lowered;
  Condition silenced;
  for (const auto& [flag, where] : flags) {
    if (flag == "-Werror") all |= where;
    if (flag == "-Wno-error") all -= where;
    if (flag == "-w") silenced |= where;
    if (flag == "-Werror=" + name) {
      raised |= where;
      lowered -= where;
    }
    if (flag == "-Wno-error=" + name || flag == "-Wno-" + name) lowered |= where;
  }
  return (all | raised) - lowered - silenced;
}

}  // namespace faultline::scanning
