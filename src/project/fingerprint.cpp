#include "project/fingerprint.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/notation.hpp"
#include "project/behavior_tests.hpp"
#include "project/hash.hpp"
#include "project/machine.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

/// Variables are sought in what a build or a test may run: not in documents, or the settings of CI.
bool may_read_variables(const std::filesystem::path& project, const std::filesystem::path& file) {
  static const Pattern inert(R"(^\.|\.(md|rst|html|ya?ml|json|xml|tex|po|csv)$|^(docs?|debian)/|Jenkinsfile)");
  constexpr std::uintmax_t largest = std::uintmax_t{1} << 20U;
  std::error_code gone;
  return !inert.occurs_in(file.string()) && std::filesystem::file_size(project / file, gone) <= largest &&
         access((project / file).c_str(), R_OK) == 0;
}

}  // namespace

std::vector<std::filesystem::path> input_files(const Project& project, const std::filesystem::path& state) {
  const std::array<std::filesystem::path, 4> no_inputs{project.folder / project_file_name, project.model.file,
                                                       "/dev/stdout", "/dev/stderr"};
  std::set<std::filesystem::path> skipped;
  std::error_code unresolved;
  for (const std::filesystem::path& file : no_inputs) skipped.insert(std::filesystem::canonical(file, unresolved));
  std::vector<std::filesystem::path> files = project_files(project, state);
  std::erase_if(files, [&](const std::filesystem::path& file) { return skipped.contains(project.folder / file); });
  return files;
}

Fingerprint take_fingerprint(const Project& project, const std::filesystem::path& state) {
  Fingerprint print;
  std::set<std::string> variables;
  for (const std::filesystem::path& file : input_files(project, state)) {
    print.inputs[file.string()] = hash_of_file(project.folder / file);
    if (may_read_variables(project.folder, file)) add_variables_named_in(read_bytes(project.folder / file), variables);
  }
  print.machine = machine_inputs(project, variables);
  print.files_read_configuration = variables.contains("FAULTLINE_CONFIG") || variables.contains("FAULTLINE_DEFINES") ||
                                   variables.contains("FAULTLINE_CMAKE_ARGS");

  std::set<std::string> features;
  for (const Feature& feature : project.model.features())
    features.insert(feature.name + (feature.abstract ? "\nabstract" : ""));
  print.inputs["[the list of features]"] = Hash().add_all(features).text();
  const BuildSettings& build = project.build;
  print.inputs["[the build settings]"] = Hash()
                                             .add(build.command)
                                             .add(build.source.lexically_relative(project.folder).string())
                                             .add_all(build.arguments)
                                             .add_all(build.targets)
                                             .add(fmt::to_string(build.timeout.value_or(0)))
                                             .text();
  if (!build.system.empty()) {
    print.inputs["[the build system]"] = Hash()
                                             .add(build.system)
                                             .add(build.composer)
                                             .add_all(build.folders)
                                             .add_all(build.classpath)
                                             .add(build.installs ? "install" : "")
                                             .text();
  }
  if (!build.headers.empty())
    print.inputs["[the configuration headers]"] = Hash().add_all(build.headers).add_all(build.undefine).text();
  for (const auto& [literal, effect] : project.mappings) {
    Hash hash = Hash().add_all(effect.arguments).add_all(effect.flags);
    for (const auto& [name, value] : effect.environment) hash.add(name).add(value);
    print.inputs[fmt::format("[the mapping of {}]", to_text(project.model, literal))] = hash.text();
  }
  Hash all;
  for (const auto& [name, hash] : print.inputs) all.add(name).add(hash);
  for (const auto& [name, hash] : print.machine) all.add(name).add(hash);
  print.build = all.text();
  Hash rules;
  for (const auto& [name, hash] : print.inputs) {
    if (!is_document(name)) rules.add(name).add(is_c_or_cpp_source(name) ? "" : hash);
  }
  for (const auto& [name, hash] : print.machine) rules.add(name).add(hash);
  print.rules = rules.text();
  Hash tests =
      Hash().add(project.test.list).add(project.test.run).add(fmt::to_string(project.test.timeout.value_or(0)));
  if (const auto& behavior = project.test.behavior) {
    tests.add(behavior->play);
    for (const ActionTest& test : behavior->suite) tests.add(test.name);
  }
  for (const Literal literal : project.test.needs) tests.add(to_text(project.model, literal));
  print.test = tests.add_all(project.test.skip).add(project.test.any() ? "tests" : "").text();
  return print;
}

std::vector<std::string> changed_inputs(const Inputs& before, const Inputs& now) {
  std::vector<std::pair<std::string, std::string>> differences;
  std::ranges::set_symmetric_difference(before, now, std::back_inserter(differences));
  std::set<std::string> changed;
  for (const auto& [name, hash] : differences)
    changed.insert(name.starts_with('[') ? name.substr(1, name.size() - 2) : name);
  return {changed.begin(), changed.end()};
}

}  // namespace faultline::project
