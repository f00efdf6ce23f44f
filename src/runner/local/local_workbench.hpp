#pragma once

#include <fstream>
#include "runner/executor.hpp"
#include "runner/local/kept_surveys.hpp"
#include "runner/local/project_sources.hpp"
#include "store/state_folder.hpp"
#include "trace/dry_run.hpp"

namespace faultline::runner {

/// Carries out a scan's surveys and replays in one tree of their own.
class LocalWorkbench final : public scanning::Workbench {
 public:
  /// Keeps references to the first three. The `state` gets the surveys, and a log of each dry run and replay.
  LocalWorkbench(const project::Project& project, ProjectSources& sources, build_systems::Tracing& tracing,
                 std::filesystem::path tree, const store::StateFolder& state, WorkbenchOptions options);
  LocalWorkbench(const LocalWorkbench&) = delete;
  LocalWorkbench& operator=(const LocalWorkbench&) = delete;
  ~LocalWorkbench() override;

  scanning::Survey survey(const Configuration& product) override;
  toolchain::Step configure(const Configuration& product) override;
  std::vector<scanning::Compiled> replay(std::span<const scanning::Compile> compiles,
                                         const std::map<std::string, std::optional<std::string>>& generated) override;
  scanning::CompilerTraits ask_compiler(const scanning::UnitCall& unit, const Strings& flags) override;
  std::optional<scanning::FileText> open(const std::string& path) override;
  scanning::BuildLines build_lines() override;
  [[nodiscard]] std::string name_of(const std::string& path) const override;
  [[nodiscard]] bool is_part_of_tool(const scanning::UnitCall& unit) const override {
    return dry_runs_.is_real(unit.output.substr(0, unit.output.rfind(' ' + unit.source)));
  }
  [[nodiscard]] std::string name_in_tree(const std::string& path) const override;
  [[nodiscard]] bool options_are_macros() const override;
  [[nodiscard]] std::set<std::string> units_of_builds() const override { return tracing_.compiled_units(); }

 private:
  /// A generated file as the last survey left it.
  struct Original {
    std::optional<std::string> text;
    std::filesystem::file_time_type time;
  };

  toolchain::Step run_dry(const Configuration& product);
  [[nodiscard]] std::map<std::string, std::string> generated_files() const;
  void put_back_originals();
  [[nodiscard]] process::Process compiler_process(const scanning::UnitCall& unit, const Strings& flags) const;
  [[nodiscard]] scanning::Compiled compile(const scanning::Compile& compile, const std::filesystem::path& object,
                                           const std::stop_token& stop) const;

  const project::Project& project_;
  ProjectSources& sources_;
  build_systems::Tracing& tracing_;
  std::filesystem::path tree_;
  WorkbenchOptions options_;
  std::ofstream log_;
  trace::DryRuns dry_runs_;
  KeptSurveys kept_;
  std::optional<PlacedBuild> placed_;  ///< of the last survey
  trace::BuildTrace trace_;            ///< likewise
  std::map<std::string, Original> originals_;
  std::map<Strings, scanning::CompilerTraits> traits_;
};

}  // namespace faultline::runner
