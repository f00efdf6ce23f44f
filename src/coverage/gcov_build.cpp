#include "coverage/gcov_build.hpp"

#include <algorithm>

#include "coverage/gcov_flow.hpp"

namespace faultline::coverage {
namespace {

namespace fs = std::filesystem;

/// clang records neither an absolute name nor where it ran, but it writes its notes there or further down.
fs::path absolute_source(const std::string& name, const gcov::Notes& notes, const fs::path& notes_path) {
  if (notes.compiled_in.is_absolute()) return notes.compiled_in / name;
  fs::path folder = notes_path.parent_path();
  while (folder.has_relative_path() && !fs::exists(folder / name)) folder = folder.parent_path();
  return folder / name;
}

GcovBuild::Unit read_unit(const fs::path& path, ProductSources& sources) {
  GcovBuild::Unit unit{gcov::read_notes(path)};
  for (const std::string& name : unit.notes.files) {
    unit.files.push_back(sources.find(absolute_source(name, unit.notes, path)));
  }
  unit.statements.resize(unit.files.size());
  for (const gcov::Function& function : unit.notes.functions) {
    for (const std::vector<gcov::Line>& block : function.blocks) {
      for (const auto [file, number] : block) {
        if (!unit.files[file] || unit.statements[file].contains(number)) continue;
        if (const auto index = sources.statement(*unit.files[file], number)) unit.statements[file][number] = *index;
      }
    }
  }
  return unit;
}

/// One unit's counters in one test.
struct UnitRun {
  const GcovBuild::Unit* unit;
  std::map<std::size_t, gcov::Flow> flows;  ///< by index, of the functions that ran

  [[nodiscard]] gcov::Flow flow(std::size_t function) const {
    const auto found = flows.find(function);
    return found != flows.end() ? found->second : gcov::Flow(unit->notes.functions[function], {}, unit->notes.by_clang);
  }
};

UnitRun read_run(const GcovBuild::Unit& unit, const fs::path& path) {
  const gcov::Counts counts = gcov::read_counts(path);
  const auto foreign = [&] {
    return InputError(Place{.file = path.string()}, "these counters come from another compilation than the notes",
                      "two sources of one name may share a notes file: compile them apart, with -c and -o");
  };
  if (counts.stamp != unit.notes.stamp) throw foreign();
  UnitRun run{&unit};
  for (std::size_t index = 0; index < unit.notes.functions.size(); ++index) {
    const gcov::Function& function = unit.notes.functions[index];
    const auto found = counts.of_function.find(function.id);
    if (found == counts.of_function.end()) continue;
    if (std::ranges::count_if(function.arcs, &gcov::Arc::counted) != std::ssize(found->second)) throw foreign();
    run.flows.emplace(index, gcov::Flow(function, found->second, unit.notes.by_clang));
  }
  return run;
}

struct StopCandidate {
  UnitRun* run;
  std::size_t function;
  gcov::Flow::Stop stop;
};

void add_candidates(UnitRun& run, const gcov::Line& line, std::vector<StopCandidate>& candidates) {
  const std::vector<gcov::Function>& functions = run.unit->notes.functions;
  for (std::size_t function = 0; function < functions.size(); ++function) {
    for (std::uint32_t block = 0; block < functions[function].blocks.size(); ++block) {
      if (std::ranges::count(functions[function].blocks[block], line) > 0) {
        candidates.push_back({&run, function, {block, line}});
      }
    }
  }
}

/// A line may have several blocks, in several functions. The frame stopped in the one that fits the counters best.
void enter_stop(std::vector<UnitRun>& runs, ProductSources::FileId file, std::uint32_t line) {
  std::vector<StopCandidate> candidates;
  for (UnitRun& run : runs) {
    for (std::uint32_t own = 0; own < run.unit->files.size(); ++own) {
      if (run.unit->files[own] == file) add_candidates(run, {own, line}, candidates);
    }
  }
  if (candidates.empty()) return;
  const StopCandidate best = std::ranges::min(candidates, {}, [](const StopCandidate& candidate) {
    return candidate.run->flow(candidate.function).doubt_about(candidate.stop);
  });
  best.run->flows.try_emplace(best.function, best.run->flow(best.function)).first->second.add(best.stop);
}

void add_covered(const UnitRun& run, std::vector<std::uint32_t>& covered) {
  for (const auto& [function, flow] : run.flows) {
    for (const auto [file, number] : flow.executed_lines()) {
      const auto found = run.unit->statements[file].find(number);
      if (found != run.unit->statements[file].end()) covered.push_back(found->second);
    }
  }
}

}  // namespace

GcovBuild::GcovBuild(ProductSources& sources, Warn warn) : sources_(&sources), warn_(std::move(warn)) {
  for (const fs::path& notes : sources.built_files(".gcno")) unit_at(notes);
}

const GcovBuild::Unit* GcovBuild::unit_at(const fs::path& notes) {
  const auto [entry, is_new] = units_.try_emplace(notes);
  try {
    if (is_new) entry->second = read_unit(notes, *sources_);
  } catch (const InputError& error) {
    warn_(error.notice());
  }
  return entry->second ? &*entry->second : nullptr;
}

TestCoverage GcovBuild::read_test(const fs::path& counters, const std::vector<Ending>& endings) {
  std::vector<UnitRun> runs;
  std::error_code none_written;
  for (const auto& entry : fs::recursive_directory_iterator(counters, none_written)) {
    if (entry.path().extension() != ".gcda") continue;
    const Unit* unit = unit_at(("/" / entry.path().lexically_relative(counters)).replace_extension(".gcno"));
    try {
      if (unit != nullptr) runs.push_back(read_run(*unit, entry.path()));
    } catch (const InputError& error) {
      warn_(error.notice());
    }
  }

  TestCoverage coverage;
  for (const Ending& ending : endings) {
    const bool gives_stack = ending.signal != 0 && coverage.stack.empty();
    for (const Frame& frame : ending.frames) {
      const auto file = sources_->find(frame.file);
      if (!file) continue;
      enter_stop(runs, *file, frame.line);
      const auto origin = sources_->origin(*file, frame.line);
      if (origin && gives_stack) coverage.stack.push_back(*origin);
    }
  }
  for (const UnitRun& run : runs) add_covered(run, coverage.covered);
  return coverage;
}

}  // namespace faultline::coverage
