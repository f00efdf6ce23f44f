#pragma once

#include <string>

#include "process/process.hpp"

namespace faultline::process {

/// Replaces the values of secret-looking variables in what commands print, since CI publishes our logs and reports.
class SecretMask {
 public:
  explicit SecretMask(const Environment& variables);

  /// For the variables that this program was started with.
  static const SecretMask& inherited();

  /// Each secret becomes the name of its variable in brackets, such as "[$DEPLOY_TOKEN]".
  [[nodiscard]] std::string apply(std::string text) const;

 private:
  /// Each secret with its replacement, the longest first, since one may hold another.
  std::vector<std::pair<std::string, std::string>> secrets_;
};

}  // namespace faultline::process
