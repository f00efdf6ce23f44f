#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// The commands of one build, as one step. After the first that does not pass, the others are left out.
class BuildSteps {
 public:
  BuildSteps(const BuildContext& context, TimeLimit time_limit) : context_(context), time_limit_(time_limit) {}

  void run(Strings command, const process::Environment& extra = {});
  /// Runs a command that installs, with `install_folder` as DESTDIR, and removes that again. Does nothing in a dry run,
  /// or if the settings forbid it.
  void install(Strings command);
  /// Fails the build with these diagnostics, unless there are none.
  void fail_with(std::vector<toolchain::Diagnostic> diagnostics);
  /// Even after a failure, whose verdict then stands.
  void add(const toolchain::Step& part);

  [[nodiscard]] bool passed() const { return whole_.passed(); }
  [[nodiscard]] const toolchain::Step& step() const { return whole_; }

 private:
  const BuildContext& context_;
  TimeLimit time_limit_;
  toolchain::Step whole_;
};

std::filesystem::path install_folder(const BuildContext& context);

/// The settings' own arguments, then those of each feature.
Strings system_arguments(const BuildContext& context);

}  // namespace faultline::build_systems
