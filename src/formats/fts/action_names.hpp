#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "formats/scanner.hpp"
#include "model/transition_system.hpp"

namespace faultline::formats {

/// Finds a system's actions by name, in another letter case too if that leaves no doubt.
class ActionNames {
 public:
  explicit ActionNames(const TransitionSystem& system);

  [[nodiscard]] std::optional<ActionId> find(const std::string& name) const;
  /// Throws InputError with the nearest name.
  [[nodiscard]] ActionId require(const SourceText& source, const Token& name) const;
  [[nodiscard]] std::size_t longest() const { return longest_; }

 private:
  const TransitionSystem* system_;
  std::unordered_map<std::string, ActionId> by_name_;
  std::unordered_map<std::string, std::optional<ActionId>> by_lower_case_;  ///< nothing where two actions share it
  std::size_t longest_ = 0;
};

}  // namespace faultline::formats
