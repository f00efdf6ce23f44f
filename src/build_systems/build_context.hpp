#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "process/judge.hpp"
#include "project/project.hpp"
#include "support/strings.hpp"
#include "toolchain/output_reader.hpp"
#include "trace/folders.hpp"
#include "trace/outside_files.hpp"
#include "trace/tracer.hpp"

namespace faultline::build_systems {

using TimeLimit = std::optional<double>;

struct Listing {
  toolchain::Step step;
  Strings tests;
};

/// What the builds of one hunt share in order to be traced. Threads may share it.
struct Tracing {
  explicit Tracing(const std::filesystem::path& folder) : tracer(folder), checks(folder.string() + ".checks") {}

  trace::Tracer tracer;
  /// For the answers of configure steps. Those name the tracer's tools, so they hold wherever it is used.
  std::filesystem::path checks;
  trace::OutsideFiles outside_files;
  /// False once a build has passed without a compiler that the trace knows. Flags then go as part of `CC`.
  std::atomic<bool> delivers_flags = true;

  /// A check that ran outside any build may be remembered by a later one, whose verdict then depends on what it read.
  void keep_probes(const trace::BuildTrace& trace);
  /// Moves those that were kept into the trace.
  void hand_over_probes(trace::BuildTrace& trace);

  void note_compiled(const trace::BuildTrace& trace, const trace::Folders& folders);
  /// The project's C and C++ units in those traces.
  [[nodiscard]] std::set<std::string> compiled_units();

 private:
  std::set<std::string> compiled_;
  std::mutex mutex_;
  std::vector<trace::Action> probes_;
};

struct TracedBuild {
  toolchain::Step step;
  /// If it passed, all that the tree is made of. If it failed, only what ran this time.
  trace::BuildTrace trace;
  /// By the name of an action: the signatures of the symbols that it leaves undefined although it passed.
  std::map<std::string, Strings> unresolved;

  [[nodiscard]] bool has_compiled() const;
};

/// One configuration of a project in one folder: where its commands run. Each step throws Stopped on a stop request.
struct BuildContext {
  /// Writes the configuration to `configuration_file`, and makes `build_folder`.
  BuildContext(const project::Project& of, Configuration product, std::filesystem::path build_folder,
               const std::filesystem::path& configuration_file, std::stop_token token);

  const project::Project& project;
  Configuration configuration;
  std::filesystem::path folder;
  process::Environment environment;
  std::stop_token stop;
  bool echo = false;
  bool tree_is_reused = false;  ///< it holds what the build of another configuration left

  bool may_remember_checks = false;    ///< it may take the answers that the configure steps of others got
  bool only_checks = false;            ///< the build need make nothing: it is a check or a dry run
  std::filesystem::path object_cache;  ///< empty if every unit has to be compiled
  Tracing* tracing = nullptr;          ///< null for a build that is not traced
  /// If `project` is a copy: the user's own, and the folder below which all copies and build trees lie.
  const project::Project* copied_from = nullptr;
  std::filesystem::path workplace;

  // The project's steps. A failure comes with its diagnostics.
  [[nodiscard]] toolchain::Step build(TimeLimit time_limit) const { return traced_build(time_limit, {}).step; }
  /// `earlier` is the trace of what the tree holds already.
  [[nodiscard]] TracedBuild traced_build(TimeLimit time_limit, const trace::BuildTrace& earlier) const;
  /// For an environment that asks for a dry run. Its outputs are not looked at.
  [[nodiscard]] TracedBuild dry_build(TimeLimit time_limit) const;
  /// Traces the commands that `work` runs in the context that it is given.
  [[nodiscard]] trace::BuildTrace trace_of(const std::function<void(const BuildContext&)>& work) const;
  [[nodiscard]] Listing list_tests(TimeLimit time_limit) const;
  [[nodiscard]] toolchain::Step run_test(const std::string& name, TimeLimit time_limit,
                                         const process::Environment& extra = {}) const;

  /// Runs a command here, and judges it.
  [[nodiscard]] toolchain::Step run(Strings arguments, TimeLimit time_limit,
                                    const process::Environment& extra = {}) const;
  /// A process that runs here.
  [[nodiscard]] process::Process process(Strings arguments, TimeLimit time_limit,
                                         const process::Environment& extra = {}) const;

  /// Whether the trace gives the compiler the build system's `compiler_flags`.
  [[nodiscard]] bool delivers_flags() const { return tracing != nullptr && tracing->delivers_flags && !untraceable_; }
  /// Makes paths relative to the build or the project.
  [[nodiscard]] toolchain::OutputReader reader() const;
  [[nodiscard]] trace::Folders folders() const { return {project.build.source, folder}; }
  [[nodiscard]] const project::Project& original() const { return copied_from == nullptr ? project : *copied_from; }
  /// Where the user keeps a file that the build read; empty for one that is only ours.
  [[nodiscard]] std::filesystem::path original_path(const std::filesystem::path& file) const;
  /// Relative to the user's project; to the build's folder if it was made there; and else unchanged.
  [[nodiscard]] std::string name_in_project(const std::string& path) const;

 private:
  [[nodiscard]] std::filesystem::path records() const { return folder.string() + ".trace"; }
  [[nodiscard]] Strings flags_to_deliver() const;
  [[nodiscard]] TracedBuild build_once(TimeLimit time_limit, bool untraceable) const;

  bool building_ = false;
  bool untraceable_ = false;
};

/// The variables that make tools write their messages in English, by whose wording errors are recognised. The rest of
/// the user's locale stays.
process::Environment english_messages();

/// The flags that `[feature]` tables give this configuration, and those for coverage.
Strings mapped_flags(const BuildContext& context);

/// The mapped flags that a configure step's checks get too. A check would fail for a mere warning, and only the trace
/// can keep a standard of C from C++.
Strings flags_for_checks(const BuildContext& context);

}  // namespace faultline::build_systems
