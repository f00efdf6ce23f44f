#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "helpers/scratch.hpp"

namespace faultline::testing {

using Interactions = std::set<std::set<std::string>>;

/// The interactions of a list of faults in JSON.
Interactions interactions_of(const nlohmann::json& faults);

/// A project of shell commands in a scratch folder, with the optional features A to F. In its commands, `on X` says
/// whether X is selected.
class HuntedProject : public Scratch {
 public:
  HuntedProject();

  /// An empty `run` leaves [test] out.
  void commands(const std::string& build, const std::string& list = {}, const std::string& run = {},
                const std::string& more = {}) const;
  /// Expects the exit status, and returns the JSON.
  nlohmann::json hunt(int status, const std::string& arguments = {}) const;
};

}  // namespace faultline::testing
