#include "runner/local/local_workbench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "build_systems/options/macro_options.hpp"
#include "build_systems/ownership.hpp"
#include "model/notation.hpp"
#include "process/judge.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "runner/local/build_trees.hpp"
#include "runner/local/exhaustion.hpp"
#include "runner/local/surveyed_calls.hpp"
#include "support/parallel.hpp"
#include "support/pattern.hpp"
#include "support/stopped.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "trace/mapped_file.hpp"
#include "trace/records.hpp"
#include "trace/symbol_tables.hpp"

namespace faultline::runner {
namespace {

std::vector<std::filesystem::path> units_of(const project::Project& project) {
  std::set<std::filesystem::path> units;
  for (const std::filesystem::path& folder : std::set{project.folder, project.build.source}) {
    for (const std::filesystem::path& file : project::files_in(folder)) {
      if (project::is_c_or_cpp_unit(file)) units.insert(folder / file);
    }
  }
  return {units.begin(), units.end()};
}

/// The regular files below the folder whose names fit.
Strings files_named(const std::filesystem::path& folder, const Pattern& name) {
  Strings files;
  std::error_code gone;
  for (std::filesystem::recursive_directory_iterator entry(folder, gone); entry != end(entry); entry.increment(gone)) {
    const std::string last = entry->path().filename();
    if (last == ".faultline" || last == ".git") entry.disable_recursion_pending();
    if (name.matches_all_of(last) && !entry->is_symlink(gone) && entry->is_regular_file(gone))
      files.push_back(entry->path());
  }
  return files;
}

void set_content(const std::string& path, const std::optional<std::string>& text) {
  if (trace::content_of(path) == text) return;
  std::filesystem::remove(path);
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  if (text) write_file(path, *text);
}

}  // namespace

LocalWorkbench::LocalWorkbench(const project::Project& project, ProjectSources& sources,
                               build_systems::Tracing& tracing, std::filesystem::path tree,
                               const store::StateFolder& state, WorkbenchOptions options)
    : project_(project),
      sources_(sources),
      tracing_(tracing),
      tree_(std::move(tree)),
      options_(std::move(options)),
      log_(state.scan_log()),
      dry_runs_(tree_, units_of(project)),
      kept_(state.surveys(), options_.rules_key, {tree_.parent_path(), project.folder}, project.model) {
  if (options_.reuses_surveys) kept_.load();
}

LocalWorkbench::~LocalWorkbench() {
  try {
    kept_.save();
  } catch (const std::exception& failure) {
    log_ << failure.what() << '\n';
  }
}

void LocalWorkbench::put_back_originals() {
  for (const auto& [path, original] : std::exchange(originals_, {})) {
    set_content(path, original.text);
    if (original.text) std::filesystem::last_write_time(path, original.time);
  }
}

toolchain::Step LocalWorkbench::run_dry(const Configuration& product) {
  const bool is_new =
      !placed_ || !build_systems::reuses_build_trees(project_) ||
      build_systems::tree_kind(project_, product) != build_systems::tree_kind(project_, placed_->context.configuration);
  put_back_originals();
  dry_runs_.remove_placeholders(trace_);
  if (is_new) remove_build(tree_);
  std::erase_if(trace_.actions, [](const trace::Action& action) { return action.probe; });
  placed_.emplace(sources_.place(tree_, product, tree_.string() + ".txt", options_.stop));
  build_systems::BuildContext& context = placed_->context;
  context.tracing = &tracing_;
  context.tree_is_reused = !is_new;
  context.may_remember_checks = context.only_checks = true;
  context.environment.merge(dry_runs_.prepare());
  sources_.supply(tree_, *placed_, is_new);
  const project::FileStamps stamps = sources_.stamps_in(*placed_);
  options_.on_dry_run();
  build_systems::TracedBuild built = context.dry_build(options_.time_limit);
  refuse_starved_build(built.step, tree_);
  if (placed_->sees_original && sources_.has_changed()) return run_dry(product);
  sources_.note_writes(project::changed_files(stamps, sources_.stamps_in(*placed_)));
  log_ << fmt::format("dry run, {:.1f} s, {}: {}\n", built.step.seconds, toolchain::ending_of(built.step),
                      fmt::join(selected_names(project_.model, product), " "))
       << std::flush;
  tracing_.keep_probes(built.trace);
  trace_ = trace::merge(std::move(trace_), std::move(built.trace));
  return std::move(built.step);
}

toolchain::Step LocalWorkbench::configure(const Configuration& product) {
  constexpr int most_layers_of_tools = 8;
  toolchain::Step step = run_dry(product);
  for (int layer = 0; layer < most_layers_of_tools && dry_runs_.note_tools(trace_); ++layer) step = run_dry(product);
  // A tool of the build is there before the project's own units are, so it tells nothing of how far the build got.
  const auto is_own_unit = [&](const trace::Action& action) {
    return action.is_real() && !action.sources.empty() && !dry_runs_.is_real(action.output);
  };
  if (std::ranges::any_of(trace_.actions, is_own_unit)) return {};
  build_systems::attribute_failures(step, placed_->context.project);
  return step;
}

scanning::Survey LocalWorkbench::survey(const Configuration& product) {
  if (std::optional<scanning::Survey> kept = kept_.find(product)) return std::move(*kept);
  scanning::Survey survey{product};
  if (!configure(product).passed()) return survey;
  add_calls(trace_, placed_->context.folders(), survey);
  survey.generated = generated_files();
  // A precompiled header would stand for the generated files of this product in the replays of all others.
  static const Pattern precompiled(R"(.*\.[gp]ch)");
  for (const std::string& file : files_named(tree_, precompiled)) std::filesystem::remove(file);
  kept_.add(survey);
  return survey;
}

std::map<std::string, std::string> LocalWorkbench::generated_files() const {
  static const Pattern source(R"(.*\.(h|hh|hpp|hxx|inc|inl|def|tbl|c|cc|cpp|cxx))");
  const build_systems::BuildContext& context = placed_->context;
  const trace::Folders folders = context.folders();
  std::map<std::string, std::string> files;
  for (const std::string& file : files_named(tree_, source)) {
    if (folders.is_generated(file)) files[file] = trace::content_of(file).value_or("");
  }
  for (const std::string& file : files_named(ProjectSources::copy_beside(tree_), source)) {
    std::error_code absent;
    if (std::filesystem::last_write_time(file) != std::filesystem::last_write_time(context.original_path(file), absent))
      files[file] = trace::content_of(file).value_or("");
  }
  return files;
}

process::Process LocalWorkbench::compiler_process(const scanning::UnitCall& unit, const Strings& flags) const {
  std::filesystem::create_directories(unit.folder);
  process::Process process{words_of_flags(flags), unit.folder, build_systems::english_messages(), options_.time_limit};
  process.arguments.insert(process.arguments.begin(), unit.program);
  process.environment.insert(unit.variables.begin(), unit.variables.end());
  return process;
}

scanning::Compiled LocalWorkbench::compile(const scanning::Compile& compile, const std::filesystem::path& object,
                                           const std::stop_token& stop) const {
  process::Process process = compiler_process(*compile.unit, compile.flags);
  const Strings output =
      compile.makes_object ? Strings{"-g0", "-fno-lto", "-c", "-o", object} : Strings{"-fsyntax-only"};
  process.arguments.insert(process.arguments.end(), output.begin(), output.end());
  process.arguments.push_back(compile.unit->spelled);
  toolchain::Step step = process::judge(process::run_process(process, stop));
  placed_->context.reader().explain_build(step);
  build_systems::attribute_failures(step, placed_->context.project);
  refuse_starved_build(step, tree_);
  scanning::Compiled result;
  for (toolchain::Diagnostic& message : step.diagnostics) {
    if (!message.signature.empty()) result.errors.push_back(std::move(message));
  }
  if (!step.passed() || !compile.makes_object) return result;
  const trace::MappedFile file(object);
  const trace::SymbolTable symbols = trace::symbols_of(file.bytes());
  for (const std::string_view name : symbols.needed) result.needed.insert(trace::demangled(std::string(name)));
  for (const std::string_view name : symbols.defined) result.defined.insert(trace::demangled(std::string(name)));
  return result;
}

std::vector<scanning::Compiled> LocalWorkbench::replay(
    std::span<const scanning::Compile> compiles, const std::map<std::string, std::optional<std::string>>& generated) {
  for (const auto& [path, text] : generated) {
    std::error_code absent;
    if (!originals_.contains(path))
      originals_[path] = {trace::content_of(path), std::filesystem::last_write_time(path, absent)};
    set_content(path, text);
  }
  std::vector<scanning::Compiled> results(compiles.size());
  run_in_parallel(compiles.size(), options_.jobs, options_.stop,
                  [&](std::size_t item, std::size_t worker, const std::stop_token& stop) {
                    results[item] = compile(compiles[item], fmt::format("{}.{}.o", tree_.string(), worker), stop);
                  });
  if (options_.stop.stop_requested()) throw Stopped();
  for (std::size_t at = 0; at < compiles.size(); ++at) {
    log_ << (compiles[at].makes_object ? "compile " : "check ") << compiles[at].unit->name << '\n';
    for (const toolchain::Diagnostic& error : results[at].errors) log_ << "  " << error.signature << '\n';
  }
  log_.flush();
  options_.on_replays(compiles.size());
  return results;
}

scanning::CompilerTraits LocalWorkbench::ask_compiler(const scanning::UnitCall& unit, const Strings& flags) {
  static const Pattern folder(R"((?m)^ (/\S.*)$)");
  process::Process process = compiler_process(unit, flags);
  process.arguments.insert(process.arguments.end(), {"-E", "-dM", "-v", "-x", unit.is_cpp ? "c++" : "c", "/dev/null"});
  process.capture_result = true;
  const auto [traits, is_new] = traits_.try_emplace(process.arguments);
  if (!is_new) return traits->second;
  const process::ProcessOutcome answer = process::run_process(process, options_.stop);
  traits->second.macros = answer.result;
  const std::size_t list = std::min(answer.output.find("search starts here"), answer.output.size());
  for (const Pattern::Match& match : folder.find_all(std::string_view(answer.output).substr(list)))
    traits->second.header_folders.push_back(trace::spellings_of(match[1]).back());
  return traits->second;
}

std::optional<scanning::FileText> LocalWorkbench::open(const std::string& path) {
  std::optional<std::string> text = trace::content_of(path);
  if (!text) return std::nullopt;
  const bool is_own = project::lies_in(path, tree_.parent_path()) || project::lies_in(path, project_.folder) ||
                      project::lies_in(path, project_.build.source);
  return scanning::FileText{.parts = {{std::move(*text)}}, .is_own = is_own};
}

scanning::BuildLines LocalWorkbench::build_lines() {
  static const Pattern build_file(
      R"((?i)(gnu)?makefile(\..*)?|kbuild(\..*)?|cmakelists\.txt|configure\.ac|meson\.build|.*\.(mk|cmake|sh))");
  scanning::BuildLines lines;
  std::set<std::size_t> seen;
  for (const std::filesystem::path& folder : {project_.build.source, tree_}) {
    for (const std::string& file : files_named(folder, build_file)) {
      const std::string text = trace::content_of(file).value_or("");
      if (seen.insert(std::hash<std::string>()(text)).second) scanning::add_build_lines(text, lines);
    }
  }
  static const Pattern kconfig_file(R"(Kconfig.*|Config\.in)");
  for (const std::string& file : files_named(tree_, kconfig_file))
    scanning::add_kconfig_lines(trace::content_of(file).value_or(""), lines);
  return lines;
}

std::string LocalWorkbench::name_of(const std::string& path) const { return placed_->context.name_in_project(path); }

std::string LocalWorkbench::name_in_tree(const std::string& path) const {
  return placed_->context.folders().relative(path);
}

bool LocalWorkbench::options_are_macros() const {
  const std::string& command = project_.build.command;
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  const bool passes_them_on =
      command.find("FAULTLINE_DEFINES") != std::string::npos && command.find("FAULTLINE_CONFIG") == std::string::npos &&
      command.find("FAULTLINE_CMAKE_ARGS") == std::string::npos && command.find("case ") == std::string::npos;
  const auto is_macro = [](const auto& entry) {
    const project::Effect& effect = entry.second;
    return project::chooses_compiler(effect) ||
           (effect.arguments.empty() && effect.environment.empty() && effect.flags.empty());
  };
  return std::ranges::all_of(project_.mappings, is_macro) && project_.header_features.empty() &&
         (system == nullptr ? passes_them_on : system->defaults == build_systems::no_macros);
}

}  // namespace faultline::runner
