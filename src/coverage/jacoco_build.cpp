#include "coverage/jacoco_build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "coverage/java_stack.hpp"

namespace faultline::coverage {
namespace {

/// A probe is hit after the lines it stands for, so an exception hides those since the last probe. They are the ones
/// up to `line` that all probes share which lead into it from an earlier line. Others begin within it, as after `?:`.
std::vector<std::size_t> lines_leading_to(std::size_t line, const jacoco::Class& compiled) {
  std::optional<std::vector<std::size_t>> shared;
  for (const std::vector<std::size_t>& lines : compiled.probes) {
    if (!std::ranges::binary_search(lines, line) || lines.front() == line) continue;
    if (!shared) shared = lines;
    std::erase_if(*shared,
                  [&](std::size_t other) { return other > line || !std::ranges::binary_search(lines, other); });
  }
  return shared.value_or(std::vector<std::size_t>{line});
}

}  // namespace

JacocoBuild::JacocoBuild(std::vector<jacoco::Class> classes, ProductSources& sources, Warn warn)
    : sources_(&sources), warn_(std::move(warn)) {
  std::map<std::filesystem::path, std::optional<ProductSources::FileId>> files;
  for (jacoco::Class& compiled : classes) {
    const auto [file, is_new] =
        files.try_emplace(std::filesystem::path(compiled.name).replace_filename(compiled.source));
    if (is_new) file->second = sources.find_java(file->first);
    if (!file->second) continue;
    Class known{std::move(compiled), *file->second};
    for (const std::vector<std::size_t>& lines : known.compiled.probes) {
      for (const std::size_t line : lines) {
        if (const auto index = sources.statement(known.file, line)) known.statements[line] = *index;
      }
    }
    std::string name = known.compiled.name;
    classes_.emplace(std::move(name), std::move(known));
  }
}

std::string JacocoBuild::includes() const {
  std::set<std::string> patterns;
  for (const auto& [name, known] : classes_) {
    if (known.statements.empty()) continue;
    const std::size_t slash = name.rfind('/');
    patterns.insert(name.substr(0, slash != std::string::npos ? slash + 1 : name.find('$')) + "*");
  }
  return fmt::to_string(fmt::join(patterns, ":"));
}

void JacocoBuild::Class::cover(const std::vector<std::size_t>& lines, TestCoverage& coverage) const {
  for (const std::size_t line : lines) {
    if (const auto found = statements.find(line); found != statements.end()) coverage.covered.push_back(found->second);
  }
}

TestCoverage JacocoBuild::read_test(const std::filesystem::path& hits, std::string_view output) const {
  TestCoverage coverage;
  for (const jacoco::Hits& hit : exists(hits) ? jacoco::read_hits(hits, warn_) : std::vector<jacoco::Hits>{}) {
    const auto [first, last] = classes_.equal_range(hit.name);
    if (first == last) continue;
    const auto known = std::find_if(first, last, [&](const auto& entry) { return entry.second.compiled.id == hit.id; });
    if (known == last) {
      warn_({fmt::format("the test ran another version of {} than the build made; its coverage is left out", hit.name),
             "compile in the build command only, and run no second coverage agent",
             {.file = hits.string()}});
      continue;
    }
    const std::vector<std::vector<std::size_t>>& probes = known->second.compiled.probes;
    for (const std::size_t probe : hit.probes) {
      if (probe < probes.size()) known->second.cover(probes[probe], coverage);
    }
  }

  for (const std::vector<JavaFrame>& stack : find_java_stacks(output)) {
    const bool gives_stack = coverage.stack.empty();
    for (const JavaFrame& frame : stack) {
      const auto known = classes_.find(frame.class_name);
      if (known == classes_.end()) continue;
      known->second.cover(lines_leading_to(frame.line, known->second.compiled), coverage);
      const auto origin = sources_->origin(known->second.file, frame.line);
      if (origin && gives_stack) coverage.stack.push_back(*origin);
    }
  }
  return coverage;
}

}  // namespace faultline::coverage
