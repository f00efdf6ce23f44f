#include "runner/local/local_lab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

#include "process/confinement.hpp"
#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "runner/local/build_trees.hpp"
#include "support/pattern.hpp"
#include "support/stopped.hpp"
#include "support/text_file.hpp"
#include "trace/dry_run.hpp"

namespace faultline::runner {
namespace {

bool names_file(const trace::Action& action, const std::string& word, const std::string& file) {
  return (std::filesystem::path(action.folder) / word).lexically_normal() ==
         std::filesystem::path(file).lexically_normal();
}

/// The project's warnings, its debugging information and its standard's strictness have no part in an experiment.
void loosen(Strings& arguments, bool is_rough, bool is_clang) {
  static const Pattern strict(R"(-w|-W[^,]*|--?pedantic.*|-g(?:gdb|dwarf)?[-\d]*|-fdiagnostics-color.*|-flto.*)");
  std::erase_if(arguments, [](const std::string& word) { return strict.matches_all_of(word); });
  arguments.emplace_back(is_clang ? "-ferror-limit=0" : "-fno-diagnostics-show-caret");
  arguments.emplace_back(is_rough ? "-O0" : "-w");
  // Forced inlining copies a function with all its mutants into each caller, which takes many times as long. The
  // system's headers spell the attribute with underscores, and keep it.
  if (is_rough) arguments.emplace_back("-Dalways_inline=unused");
}

}  // namespace

LocalLab::LocalLab(std::filesystem::path folder, PlacedBuild placed, trace::BuildTrace trace, Strings tests,
                   const TimeLimits& limits, std::function<void()> on_compile)
    : folder_(std::move(folder)),
      placed_(std::move(placed)),
      trace_(std::move(trace)),
      tests_(std::move(tests)),
      limits_(limits),
      on_compile_(std::move(on_compile)) {
  std::erase_if(trace_.actions, [&](const trace::Action& action) {
    return !action.is_real() || !action.succeeded() || !project::lies_in(action.output, folder_);
  });
  for (const trace::Action& action : trace_.actions) {
    outputs_.insert(action.output);
    for (const std::string& source : action.sources) add_unit(action, source);
  }
  std::filesystem::create_directories(folder_ / "temporary");
}

LocalLab::~LocalLab() {
  std::error_code left;
  std::filesystem::remove_all(folder_, left);
}

void LocalLab::add_unit(const trace::Action& action, const std::string& source) {
  const build_systems::BuildContext& context = placed_.context;
  experiments::Unit unit{.source = context.name_in_project(source)};
  unit.key = fmt::format("{} {}", context.folders().relative(action.output), unit.source);
  for (const std::string& input : action.inputs) {
    const bool is_another_source = input != source && std::ranges::count(action.sources, input) > 0;
    if (!input.starts_with(folder_.string()) || outputs_.contains(input) || is_another_source) continue;
    // A link in the copy may lead to the user's own files.
    std::error_code broken;
    const std::filesystem::path real = std::filesystem::canonical(input, broken);
    if (broken || !project::lies_in(real, std::filesystem::canonical(folder_))) continue;
    const auto [file, is_new] = sources_.try_emplace(*unit.files.insert(context.name_in_project(input)).first);
    if (is_new) file->second.original = file->second.now = trace::content_of(real).value_or("");
    file->second.paths.insert(real);
  }
  const bool links = action.kind == trace::Action::Kind::link;
  compiles_.push_back(
      {&action, source, links ? (folder_ / fmt::format("{}.o", units_.size())).string() : action.output});
  units_.push_back(std::move(unit));
}

std::optional<std::string> LocalLab::text_of(const std::string& file) const {
  return sources_.contains(file) ? std::optional(sources_.at(file).original) : std::nullopt;
}

std::string LocalLab::name_of(const experiments::Unit& unit, const std::string& path) const {
  const std::filesystem::path folder = compiles_[&unit - units_.data()].action->folder;
  std::string name = placed_.context.name_in_project((folder / path).lexically_normal());
  return unit.files.contains(name) ? name : "";
}

process::ProcessOutcome LocalLab::call(const trace::Action& action, Strings arguments) const {
  arguments.insert(arguments.begin(), action.program);
  process::Process process{std::move(arguments), action.folder, build_systems::english_messages(), limits_.for_build()};
  process.environment.insert(action.variables.begin(), action.variables.end());
  std::filesystem::create_directories(action.folder);
  process::ProcessOutcome outcome = process::run_process(process, placed_.context.stop);
  if (placed_.context.stop.stop_requested()) throw Stopped();
  return outcome;
}

Strings LocalLab::arguments_for(const Compile& compile, const std::string& source, const std::string& output) {
  const trace::Action& action = *compile.action;
  Strings arguments;
  for (std::string& word : trace::redirected_arguments(action, output)) {
    const auto is_named = [&](const std::string& file) { return names_file(action, word, file); };
    if (!arguments.empty() && arguments.back() == "-include" && source != compile.source) {
      arguments.pop_back();
    } else if (is_named(compile.source)) {
      arguments.push_back(source == compile.source ? word : source);
    } else if (word != "-c" && std::ranges::none_of(action.sources, is_named)) {
      arguments.push_back(std::move(word));
    }
  }
  arguments.insert(arguments.end(), action.delivered.begin(), action.delivered.end());
  return arguments;
}

std::string LocalLab::preprocess(const experiments::Unit& unit) {
  const Compile& compile = compiles_[&unit - units_.data()];
  const std::string output = folder_ / "preprocessed";
  Strings arguments = arguments_for(compile, compile.source, output);
  arguments.insert(arguments.end(), {"-E", "-dD", "-w"});
  return call(*compile.action, std::move(arguments)).exited_with(0) ? trace::content_of(output).value_or("") : "";
}

experiments::Built LocalLab::update_object(std::size_t unit, const std::string& version,
                                           const experiments::Change& change) {
  Compile& compile = compiles_[unit];
  const auto kept = [&](const std::string& of) { return folder_ / fmt::format("{}-{}.o", unit, of); };
  const bool exists = std::filesystem::exists(compile.object);
  if (exists && version == compile.version) return {true};
  if (exists) std::filesystem::rename(compile.object, kept(compile.version));
  compile.version = version;
  unlinked_.insert(compile.object);
  if (std::filesystem::exists(kept(version))) {
    std::filesystem::rename(kept(version), compile.object);
    return {true};
  }
  std::string source = compile.source;
  if (const auto text = change.units.find(units_[unit].key); text != change.units.end()) {
    source = folder_ / (source.ends_with(".c") ? "mixture.i" : "mixture.ii");
    write_file(source, text->second);
  }
  Strings arguments = arguments_for(compile, source, compile.object);
  arguments.emplace_back("-c");
  if (!version.empty()) loosen(arguments, change.is_rough, compile.action->tool.find("clang") != std::string::npos);
  on_compile_();
  process::ProcessOutcome outcome = call(*compile.action, std::move(arguments));
  return {outcome.exited_with(0), std::move(outcome.output)};
}

experiments::Built LocalLab::link(const trace::Action& action, bool is_rough) {
  static const Pattern linker(R"((?:.*-)?ld(?:\..*)?)");
  static const Pattern undefined(R"(undefined (?:reference to [`']|symbol: )(\w+))");
  Strings arguments = trace::redirected_arguments(action, action.output);
  // The build may have moved an object away, and one that compiles as it links leaves none.
  for (std::size_t unit = 0; unit < compiles_.size(); ++unit) {
    const Compile& compile = compiles_[unit];
    const auto is_object = [&](const std::string& word) {
      return word.ends_with(trace::base_name(compile.object)) && names_file(action, word, compile.object);
    };
    if (compile.action != &action && std::ranges::none_of(arguments, is_object)) continue;
    if (experiments::Built built = update_object(unit, compile.version, {}); !built.passed) return built;
    if (compile.action == &action)
      std::ranges::replace_if(
          arguments, [&](const std::string& word) { return names_file(action, word, compile.source); }, compile.object);
  }
  arguments.insert(arguments.end(), action.delivered.begin(), action.delivered.end());
  const bool is_driver =
      action.kind == trace::Action::Kind::link && !linker.matches_all_of(trace::base_name(action.program));
  if (is_rough && is_driver) arguments.emplace_back("-Wl,--no-demangle,-z,lazy");
  std::filesystem::remove(action.output);
  process::ProcessOutcome outcome = call(action, arguments);
  if (is_rough && is_driver && !outcome.exited_with(0)) {
    // Any address will do: a call of it ends the program.
    for (const Pattern::Match& name : undefined.find_all(outcome.output))
      arguments.push_back(fmt::format("-Wl,--defsym={}=__dso_handle", name[1]));
    outcome = call(action, std::move(arguments));
  }
  return {outcome.exited_with(0), std::move(outcome.output)};
}

experiments::Built LocalLab::link_again(bool is_rough) {
  for (const trace::Action& action : trace_.actions) {
    if (action.kind == trace::Action::Kind::compile) continue;
    Strings inputs = trace::own_inputs(action, outputs_);
    for (const Compile& compile : compiles_) {
      if (compile.action == &action) inputs.push_back(compile.object);
    }
    if (std::ranges::none_of(inputs, [&](const std::string& input) { return unlinked_.contains(input); })) continue;
    if (experiments::Built built = link(action, is_rough); !built.passed) return built;
    // The users of a shared library find the new one by themselves.
    if (std::ranges::count(action.arguments, "-shared") == 0) unlinked_.insert(action.output);
  }
  unlinked_.clear();
  return {true};
}

experiments::Built LocalLab::apply(const experiments::Change& change) {
  for (auto& [name, source] : sources_) {
    const std::string& text = change.files.contains(name) ? change.files.at(name) : source.original;
    if (text == source.now) continue;
    for (const std::string& path : source.paths) write_file(path, text);
    source.now = text;
  }
  experiments::Built all{true};
  for (std::size_t unit = 0; unit < units_.size(); ++unit) {
    Strings texts;
    if (change.units.contains(units_[unit].key)) texts.push_back(change.units.at(units_[unit].key));
    for (const auto& [name, text] : change.files) {
      if (units_[unit].files.contains(name)) texts.push_back(text);
    }
    const std::string version = texts.empty() ? "" : project::Hash().add_all(texts).text();
    const bool is_as_built = version.empty() && compiles_[unit].version.empty();
    // Only the schemata have a use for the errors of all units.
    if (is_as_built || (!all.passed && !change.is_rough)) continue;
    const experiments::Built built = update_object(unit, version, change);
    all = {all.passed && built.passed, all.messages + built.messages};
  }
  if (all.passed) all.passed = link_again(change.is_rough).passed;
  return all;
}

experiments::Outcome LocalLab::run(const std::string& test, const experiments::Cells& cells,
                                   std::optional<double> time_limit) {
  const std::filesystem::path file = folder_ / "cells";
  const std::size_t size = cells.size() * sizeof(std::uint32_t);
  process::Environment variables{{"TMPDIR", folder_ / "temporary"}};
  if (!cells.empty()) {
    std::ofstream(file, std::ios::binary | (std::filesystem::exists(file) ? std::ios::in : std::ios::out))
        .write(reinterpret_cast<const char*>(cells.data()), static_cast<std::streamsize>(size));
    variables[experiments::cells_variable] = file;
  }
  // Changed code may remove or overwrite what the project's own never would.
  const std::vector<std::filesystem::path> writable{folder_, "/tmp", "/var/tmp", "/dev"};
  toolchain::Step step;
  process::with_writes_confined(writable, [&] {
    step = placed_.context.run_test(test, std::min(time_limit.value_or(HUGE_VAL), limits_.for_test(test)), variables);
  });
  experiments::Outcome outcome{step.passed(), step.seconds, cells};
  const std::string bytes = cells.empty() ? "" : trace::content_of(file).value_or("");
  if (size > 0 && bytes.size() >= size) std::memcpy(outcome.cells.data(), bytes.data(), size);
  return outcome;
}

}  // namespace faultline::runner
