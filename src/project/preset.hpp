#pragma once

#include <span>

#include "project/site.hpp"

namespace faultline {

using Strings = std::vector<std::string>;
using TimeLimit = std::optional<double>;

/// What `[build] system` stands for: how one kind of project is built and tested.
struct Preset {
  std::string name;
  Strings marks;  ///< files of which the source folder must have one
  Strings keys;   ///< of [build], besides those that all presets have
  /// Goes on after errors, and takes one processor, since the hunt runs builds side by side.
  Step (*build)(const Site&, TimeLimit) = nullptr;
  Listing (*list)(const Site&, TimeLimit) = nullptr;  ///< null if it knows no tests
  Step (*test)(const Site&, const std::string& name, TimeLimit, const process::Environment& extra) = nullptr;
  /// The argument that gives a feature its value; empty for none. Null if features reach the build in another way.
  std::string (*argument)(const std::string& feature, bool selected) = nullptr;
  bool reuses_trees = false;
};

std::span<const Preset> presets();
Strings preset_names();
/// Ignores letter case. Null if there is none.
const Preset* find_preset(std::string_view name);

/// The settings' own arguments, then those of each feature.
Strings preset_arguments(const Site& site);

/// The commands of one build, as one step. After the first that does not pass, the others are left out.
class BuildSteps {
 public:
  BuildSteps(const Site& site, TimeLimit time_limit) : site_(site), time_limit_(time_limit) {}

  void run(Strings command, const process::Environment& extra = {});
  /// Fails the build with these lines, unless there are none.
  void fail_with(const std::string& lines);

  [[nodiscard]] bool passed() const { return whole_.passed(); }
  [[nodiscard]] const Step& step() const { return whole_; }
  /// Even after a failure, whose verdict then stands.
  void add(const Step& part);

 private:
  const Site& site_;
  TimeLimit time_limit_;
  Step whole_{.ending = "exit status 0"};
};

/// A step whose standard output is data.
struct Reply {
  Step step;
  std::string text;
};

Reply ask(process::Process process, const std::stop_token& stop);

}  // namespace faultline
