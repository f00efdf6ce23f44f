#pragma once

#include <deque>

#include "build_systems/cmake/cmake_probe.hpp"
#include "build_systems/cmake/cmake_rules.hpp"
#include "build_systems/options/triage.hpp"

namespace faultline::build_systems {

/// What the runs of CMake have shown of a project's options.
class CMakeFindings {
 public:
  struct Known : CMakeOption {
    std::size_t entry = 0;
    process::Environment context;  ///< what it takes to see it, besides the baseline
    std::vector<Formula> shown_by;
    std::vector<Formula> hidden_by;
    bool varied = true;
    Advice advice;
    bool has_effect = false;
    bool is_overridden = false;  ///< with the defaults of all others
  };

  CMakeFindings(const OptionSearch& search, Draft& draft) : search_(search), draft_(draft), prober_(search) {}

  /// Writes the rules into the draft, and takes the options without an effect out of the hunt.
  void add_constraints();

 protected:
  /// With the baseline's values for what is not given.
  CMakeProbe probe(process::Environment given);
  Known* find(const std::string& name);
  [[nodiscard]] Literal literal(const Known& option, const std::string& value) const;

  const OptionSearch& search_;
  Draft& draft_;
  CMakeProber prober_;
  std::deque<Known> options_;
  Strings seen_;               ///< the names of all that were declared
  process::Environment base_;  ///< what the baseline is given
  CMakeProbe baseline_;
  std::set<std::string> unsteady_;  ///< variables that some option changes
  std::map<std::string, std::vector<Formula>> needed_for_file_;

 private:
  bool bears_out(const CMakeStatement& statement, const Formula& forbidden);
  void add_rule(const std::string& file, const CMakeStatement& statement);
  void read_files();
  std::optional<Formula> formula_of(const std::string& condition);
  std::optional<Formula> atom(const std::string& name, const std::optional<std::string>& value);
  void constrain(const Known& option);
};

}  // namespace faultline::build_systems
