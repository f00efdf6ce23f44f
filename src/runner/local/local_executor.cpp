#include "runner/local/local_executor.hpp"

#include <fmt/core.h>

#include "build_systems/build_facts.hpp"
#include "build_systems/build_system.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "project/hash.hpp"
#include "project/variables.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "runner/coverage/measurement.hpp"
#include "runner/local/exhaustion.hpp"
#include "runner/local/local_lab.hpp"
#include "runner/local/local_workbench.hpp"
#include "runner/local/run_log.hpp"
#include "support/wording.hpp"
#include "trace/records.hpp"

namespace faultline::runner {

class LocalExecutor::LocalWorkspace final : public Workspace {
 public:
  LocalWorkspace(LocalExecutor& executor, const store::Run& run, BuildTrees::Tree tree, const std::stop_token& stop)
      : executor_(executor),
        tree_(std::move(tree)),
        placed_(executor.place(tree_.folder, run, stop)),
        log_(executor.workplace_.log(run.id)),
        stamps_(executor.sources_.stamps_in(placed_)),
        must_be_clean_(run.clean) {}

  [[nodiscard]] bool is_built() const override { return tree_.built; }
  [[nodiscard]] bool is_clean() const override { return tree_.clean; }

  Build build(double time_limit) override {
    executor_.sources_.supply(tree_.folder, placed_, tree_.is_new);
    stamps_ = executor_.sources_.stamps_in(placed_);
    trace::BuildTrace earlier = swap_trace({});
    if (tree_.is_new) earlier = {};
    placed_.context.tree_is_reused = !tree_.is_new;
    placed_.context.may_remember_checks = !tree_.clean;
    if (!must_be_clean_) placed_.context.object_cache = executor_.trees_.folder() / "objects.cache";

    build_systems::TracedBuild built = placed_.context.traced_build(time_limit, earlier);
    require_same_sources();
    executor_.tracing_->hand_over_probes(built.trace);
    executor_.tracing_->note_compiled(built.trace, placed_.context.folders());
    Build result{.facts = build_systems::facts_of(placed_.context, built, executor_.sources_.files())};
    result.step = log_.record("build", std::move(built.step));
    refuse_starved_build(result.step, placed_.context.folder);
    if (result.step.passed()) executor_.trees_.mark_built(tree_, placed_.context.configuration);
    if (tree_.shared)
      swap_trace(result.step.passed() ? std::move(built.trace)
                                      : trace::merge(std::move(earlier), std::move(built.trace)));
    return result;
  }

  build_systems::Listing list_tests(double time_limit) override {
    build_systems::Listing listing = placed_.context.list_tests(time_limit);
    const project::TestSettings& tests = executor_.project_.test;
    if (!tests.list.empty() || tests.by_preset) listing.step = log_.record("list tests", std::move(listing.step));
    refuse_starved_test(listing.step, placed_.context.folder);
    return listing;
  }

  toolchain::Step run_test(const std::string& name, double time_limit) override {
    if (watched_) watched_->take_inputs();
    toolchain::Step step = log_.record("test " + name, placed_.context.run_test(name, time_limit));
    refuse_starved_test(step, placed_.context.folder);
    auto inputs = watched_ ? watched_->take_inputs() : std::nullopt;
    if (step.failed() && inputs) step.opened = made_by_the_build(*inputs);
    // A test that opens nothing of the build gets its options in some other way.
    if (step.passed() && inputs && inputs->size() > 1 && !has_failed_) executor_.passed_.add(name, std::move(*inputs));
    has_failed_ |= !step.passed();
    return step;
  }

  bool has_passed_before(const std::string& name) override {
    if (!watched_) {
      const build_systems::BuildSystem* system = build_systems::system_of(executor_.project_);
      const project::Effect mapped = project::effect_of(executor_.project_.mappings, placed_.context.configuration);
      project::Hash context = project::Hash().add_all(mapped.arguments).add_all(mapped.flags);
      for (const auto& [variable, value] : mapped.environment) context.add(variable).add(value);
      std::vector<std::filesystem::path> folders{tree_.folder};
      if (std::filesystem::exists(ProjectSources::copy_beside(tree_.folder)))
        folders.push_back(ProjectSources::copy_beside(tree_.folder));
      watched_.emplace(folders, system == nullptr ? Strings() : system->bookkeeping, context.text());
    }
    const bool has_passed = executor_.passed_.has_passed_in(name, *watched_);
    if (has_passed) log_.record("test " + name + ", not run since it has passed with the same program and inputs", {});
    return has_passed;
  }

  void release(bool tests_are_left) override {
    require_same_sources();
    executor_.sources_.note_writes(project::changed_files(stamps_, executor_.sources_.stamps_in(placed_)));
    tests_are_left ? executor_.trees_.set_aside(tree_) : executor_.trees_.give_back(tree_);
  }

 private:
  [[nodiscard]] Strings made_by_the_build(const std::map<std::string, std::string>& inputs) const {
    const trace::Folders folders = placed_.context.folders();
    Strings made;
    for (const auto& [name, hash] : inputs) {
      if (name.empty()) continue;
      const std::string path = watched_->path_of(name);
      if (folders.is_generated(path) || !trace::content_of(placed_.context.original_path(path)))
        made.push_back(folders.relative(path));
    }
    return made;
  }

  trace::BuildTrace swap_trace(trace::BuildTrace trace) {
    if (!tree_.shared) return {};
    const std::scoped_lock lock(executor_.mutex_);
    return std::exchange(executor_.traces_[tree_.folder], std::move(trace));
  }

  void require_same_sources() {
    if (!placed_.sees_original || !executor_.sources_.has_changed()) return;
    executor_.trees_.discard(tree_);
    throw SourcesChanged();
  }

  LocalExecutor& executor_;
  BuildTrees::Tree tree_;
  PlacedBuild placed_;
  RunLog log_;
  project::FileStamps stamps_;
  bool must_be_clean_;
  std::optional<WatchedTree> watched_;
  bool has_failed_ = false;
};

LocalExecutor::LocalExecutor(const project::Project& project, const store::StateFolder& state,
                             const store::StateFolder& workplace, const std::string& build_key, Warn warn,
                             std::shared_ptr<build_systems::Tracing> borrowed)
    : project_(project),
      state_(state),
      workplace_(workplace),
      warn_(std::move(warn)),
      trees_(project, workplace.builds(), build_key),
      sources_(project, state.path(), workplace.builds() / build_key),
      borrowed_(std::move(borrowed)) {}

LocalExecutor::~LocalExecutor() {
  try {
    undo_writes();
  } catch (const std::exception& failure) {
    warn_({std::string("cannot undo what the commands wrote to the project: ") + failure.what(), "check its files"});
  }
}

void LocalExecutor::undo_writes() {
  const Strings edited = tracing_ ? sources_.undo_writes() : Strings();
  if (edited.empty()) return;
  warn_(
      {"changed during the hunt: " + some_of(edited), "the verdicts are those of the files as they were at its start"});
}

bool LocalExecutor::prepare() {
  if (tracing_) return true;
  const bool is_same = sources_.prepare();
  tracing_ = borrowed_ ? borrowed_ : std::make_shared<build_systems::Tracing>(trees_.folder() / "tracer.tools");
  return is_same;
}

void LocalExecutor::remove_trees() {
  undo_writes();
  tracing_.reset();
  trees_.remove_all();
}

bool LocalExecutor::reuses_trees() const { return build_systems::reuses_build_trees(project_); }

PlacedBuild LocalExecutor::place(const std::filesystem::path& tree, const store::Run& run,
                                 const std::stop_token& stop) {
  std::filesystem::create_directories(workplace_.run(run.id));
  PlacedBuild placed = sources_.place(tree, run.configuration, workplace_.configuration(run.id), stop);
  placed.context.tracing = tracing_.get();
  return placed;
}

std::unique_ptr<Workspace> LocalExecutor::open(const store::Run& run, std::optional<std::size_t> worker,
                                               const std::stop_token& stop) {
  return std::make_unique<LocalWorkspace>(*this, run, trees_.take(run, worker), stop);
}

std::unique_ptr<scanning::Workbench> LocalExecutor::open_workbench(const WorkbenchOptions& options) {
  return std::make_unique<LocalWorkbench>(project_, sources_, *tracing_, trees_.folder() / "survey.tree", state_,
                                          options);
}

std::unique_ptr<experiments::Lab> LocalExecutor::open_lab(const Configuration& product, const TimeLimits& limits,
                                                          const std::function<void()>& on_compile,
                                                          const std::stop_token& stop) {
  const std::filesystem::path folder = trees_.folder() / fmt::format("{}.lab", ++labs_);
  remove_tree(folder);
  std::filesystem::create_directories(folder);
  PlacedBuild placed = sources_.place(folder / "build", product, folder / "configuration.txt", stop, true);
  placed.context.tracing = tracing_.get();
  placed.context.may_remember_checks = true;
  sources_.supply(folder / "build", placed, true);
  build_systems::TracedBuild built = placed.context.traced_build(limits.for_build(), {});
  if (!built.step.passed() || !built.has_compiled()) return nullptr;
  Strings tests = placed.context.list_tests(limits.for_build()).tests;
  return std::make_unique<LocalLab>(folder, std::move(placed), std::move(built.trace), std::move(tests), limits,
                                    on_compile);
}

bool LocalExecutor::can_scan() const {
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  return system == nullptr || !system->reports_its_compiles;
}

bool LocalExecutor::can_check() const {
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  return system != nullptr && system->can_check && reuses_trees();
}

toolchain::Step LocalExecutor::check(const Configuration& product, std::size_t worker, double time_limit,
                                     const std::stop_token& stop) {
  const std::filesystem::path tree =
      trees_.folder() / fmt::format("check-{}-{}.tree", worker, build_systems::tree_kind(project_, product));
  const bool is_new = !std::filesystem::exists(tree);
  PlacedBuild placed = sources_.place(tree, product, tree.string() + ".txt", stop);
  placed.context.tree_is_reused = !is_new;
  placed.context.only_checks = true;
  sources_.supply(tree, placed, is_new);
  toolchain::Step step = placed.context.build(time_limit);
  refuse_starved_build(step, tree);
  return step;
}

bool LocalExecutor::has_defaults() const {
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  return system != nullptr && system->defaults != nullptr;
}

Interaction LocalExecutor::find_defaults(const std::stop_token& stop) {
  const std::filesystem::path tree = trees_.folder() / "defaults.tree";
  remove_build(tree);
  PlacedBuild placed = sources_.place(tree, Configuration(project_.model.size()), tree.string() + ".txt", stop);
  placed.context.tracing = tracing_.get();
  placed.context.may_remember_checks = true;
  sources_.supply(tree, placed, true);
  Interaction defaults;
  tracing_->keep_probes(placed.context.trace_of([&](const build_systems::BuildContext& context) {
    defaults = build_systems::system_of(project_)->defaults(context);
  }));
  remove_build(tree);
  return defaults;
}

const coverage::CoverageTools& LocalExecutor::coverage_tools() {
  const std::scoped_lock lock(mutex_);
  if (coverage_tools_) return *coverage_tools_;
  // gcov expands "%p" in a path; LD_PRELOAD splits one at a colon, and the options of a Java agent at a comma.
  if (workplace_.path().string().find_first_of("%:;,=$\"") != std::string::npos) plain_folder_.emplace();
  return coverage_tools_.emplace(plain_folder_ ? plain_folder_->path() : workplace_.path());
}

Measurement LocalExecutor::measure(const CoverageRequest& request, const Spectra& blank, const TimeLimits& limits,
                                   const std::stop_token& stop) {
  const store::Run& run = *request.run;
  const coverage::CoverageTools& tools = coverage_tools();
  const std::filesystem::path folder =
      (plain_folder_ ? plain_folder_->path() : trees_.folder()) / fmt::format("{}.coverage", run.id);
  remove_tree(folder);
  PlacedBuild placed = place(folder / "build", run, stop);
  sources_.supply(folder / "build", placed, true);
  instrument(placed.context);
  placed.context.environment.merge(coverage::rust_environment(tools));
  if (request.is_sanitized) placed.context.environment["FAULTLINE_CFLAGS"] += " -fsanitize=address";
  placed.context.may_remember_checks = true;
  const toolchain::Step built =
      RunLog(workplace_.log(run.id))
          .record("build with coverage", placed.context.build(coverage_slowdown * limits.for_build()));
  refuse_starved_build(built, placed.context.folder);
  if (!built.passed() && request.is_sanitized) return {.spectra = formats::spectra_line(blank)};
  if (!built.passed()) {
    return {.spectra = formats::spectra_line(blank),
            .warnings = {{"a configuration that builds does not build with coverage: " + toolchain::signature_of(built),
                          "pass $FAULTLINE_CFLAGS to the linker as well as to the compiler"}}};
  }
  Measurement measurement =
      measure_tests(placed.context, request, blank, tools, limits, state_.run(run.id) / "composed");
  remove_tree(folder);
  return measurement;
}

}  // namespace faultline::runner
