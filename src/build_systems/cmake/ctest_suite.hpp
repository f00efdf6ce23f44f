#pragma once

#include <set>

#include "build_systems/cmake/ctest_output.hpp"

namespace faultline::build_systems {

/// What CTest says of the tests that have one name.
struct CtestTest {
  Strings depends;  ///< those that run before it: by DEPENDS, and by fixtures
  Strings sets_up;
  Strings cleans_up;
  Strings resources;
  bool is_serial = false;
  double timeout = 0;             ///< 0 without the property
  bool expects_output = false;    ///< what it prints may be an error on purpose
  bool is_googletest = false;     ///< known only after `list_with_ctest`
  Strings cases;                  ///< likewise; empty unless they run one by one
  std::vector<Strings> commands;  ///< one for each test of the name; empty if its program is missing
  std::string folder;
  Strings environment;           ///< NAME=VALUE
  bool must_stay_whole = false;  ///< its properties forbid running its cases one by one
};

struct CtestSuite {
  toolchain::Step step;
  Strings names;  ///< in CTest's order, each once
  std::map<std::string, CtestTest> tests;

  /// The test, and then all that come before it and that the settings do not skip.
  [[nodiscard]] Strings with_predecessors(const BuildContext& context, const std::string& name) const;
  /// The tests that clean up after the fixtures which these set up.
  [[nodiscard]] Strings cleanups_after(const BuildContext& context, const Strings& setups) const;
};

CtestSuite ask_ctest(const BuildContext& context, TimeLimit time_limit);

/// Keeps in the tree what running the tests needs. The next build removes it.
void note_ctest(const BuildContext& context, const CtestSuite& suite);
std::optional<CtestSuite> recall_ctest(const BuildContext& context);

}  // namespace faultline::build_systems
