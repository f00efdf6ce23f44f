#include "project/fingerprint.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include "model/notation.hpp"
#include "project/behavior_tests.hpp"
#include "project/preset.hpp"
#include "project/project_files.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

class Hash {
 public:
  /// Each part seeds the next, so that their boundaries count.
  Hash& add(std::string_view part) {
    value_ = XXH3_64bits_withSeed(part.data(), part.size(), value_);
    return *this;
  }

  template <typename Parts>
  Hash& add_all(const Parts& parts) {
    for (const std::string& part : parts) add(part);
    return add("");
  }

  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", value_); }

 private:
  std::uint64_t value_ = 0;
};

std::string hash_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1U << 16U> block;
  Hash hash;
  while (file.read(block.data(), block.size()).gcount() > 0)
    hash.add({block.data(), static_cast<std::size_t>(file.gcount())});
  std::error_code gone;
  const bool executable = (std::filesystem::status(path, gone).permissions() & std::filesystem::perms::owner_exec) !=
                          std::filesystem::perms::none;
  return hash.add(executable ? "x" : "").text();
}

}  // namespace

Fingerprint take_fingerprint(const Project& project, const std::filesystem::path& state) {
  Fingerprint print;
  const std::array<std::filesystem::path, 4> no_inputs{project.folder / project_file_name, project.model.file,
                                                       "/dev/stdout", "/dev/stderr"};
  std::set<std::filesystem::path> skipped;
  std::error_code unresolved;
  for (const std::filesystem::path& file : no_inputs) skipped.insert(std::filesystem::canonical(file, unresolved));
  for (const std::filesystem::path& file : project_files(project, state)) {
    if (!skipped.contains(project.folder / file)) print.inputs[file.string()] = hash_of_file(project.folder / file);
  }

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
  if (build.preset != nullptr) {
    print.inputs["[the build system]"] =
        Hash().add(build.preset->name).add(build.composer).add_all(build.folders).add_all(build.classpath).text();
  }
  for (const auto& [literal, effect] : project.mappings) {
    Hash hash = Hash().add_all(effect.arguments).add_all(effect.flags);
    for (const auto& [name, value] : effect.environment) hash.add(name).add(value);
    print.inputs[fmt::format("[the mapping of {}]", to_text(project.model, literal))] = hash.text();
  }
  for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS", "JAVA_HOME",
                           "CLASSPATH", "CONFIG_", "CONFIG_SITE"}) {
    if (const char* value = std::getenv(name))
      print.inputs[fmt::format("[the variable {}]", name)] = Hash().add(value).text();
  }

  Hash all;
  for (const auto& [name, hash] : print.inputs) all.add(name).add(hash);
  print.build = all.text();
  Hash tests =
      Hash().add(project.test.list).add(project.test.run).add(fmt::to_string(project.test.timeout.value_or(0)));
  if (const auto& behavior = project.test.behavior) {
    tests.add(behavior->play);
    for (const ActionTest& test : behavior->suite) tests.add(test.name);
  }
  print.test = tests.add_all(project.test.skip).add(project.test.any() ? "tests" : "").text();
  return print;
}

std::string changed_inputs(const std::map<std::string, std::string>& before, const Fingerprint& now) {
  std::vector<std::pair<std::string, std::string>> differences;
  std::ranges::set_symmetric_difference(before, now.inputs, std::back_inserter(differences));
  std::set<std::string> changed;
  for (const auto& [name, hash] : differences)
    changed.insert(name.starts_with('[') ? name.substr(1, name.size() - 2) : name);
  return some_of({changed.begin(), changed.end()}, ", ", 1);
}

}  // namespace faultline
