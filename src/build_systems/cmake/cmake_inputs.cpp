#include "build_systems/cmake/cmake_inputs.hpp"

#include <sstream>

#include "build_systems/overrides.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// The files whose change makes CMake run again, as either generator lists them.
void add_regeneration_inputs(const std::filesystem::path& tree, Strings& files) {
  static const Pattern rule(R"((?m)^build build\.ninja[^:\n]*: RERUN_CMAKE (.*))");
  static const Pattern word(R"((?:\$.|[^ $])+)");
  static const Pattern escape(R"(\$(.))");
  static const Pattern quoted(R"x((?m)^  "(/.*)"$)x");
  const std::string ninja = trace::content_of(tree / "build.ninja").value_or("");
  // The rule is near the end of a file that may be very long.
  const std::size_t start = ninja.rfind("\nbuild build.ninja");
  const std::string_view inputs = start == std::string::npos ? "" : rule.capture(std::string_view(ninja).substr(start));
  for (const Pattern::Match& match : word.find_all(inputs))
    files.push_back((tree / escape.replace(std::string(match[0]), R"(\1)")).lexically_normal());
  const std::string make = trace::content_of(tree / "CMakeFiles/Makefile.cmake").value_or("");
  for (const Pattern::Match& match : quoted.find_all(make)) files.emplace_back(match[1]);
}

/// CMake writes its cache even if it then fails.
void add_cached_paths(const std::filesystem::path& tree, Strings& files) {
  static const Pattern found(R"(.*:FILEPATH|CMAKE_TOOLCHAIN_FILE:.*|.*INCLUDE_(DIR|PATH).*:PATH)");
  static const Pattern searched(
      R"((CMAKE_(PREFIX|MODULE|LIBRARY|INCLUDE|PROGRAM)_PATH|\w+_ROOT):(UNINITIALIZED|PATH|STRING))");
  for (const auto& [entry, value] : read_assignments(tree / "CMakeCache.txt")) {
    if (found.matches_all_of(entry) && value.starts_with('/')) files.push_back(value);
    std::istringstream folders(searched.matches_all_of(entry) ? value : "");
    for (std::string folder; std::getline(folders, folder, ';');) {
      if (!folder.starts_with('/')) continue;
      for (const char* inner : {"", "/bin", "/include", "/lib", "/lib/cmake", "/share"})
        files.push_back(folder + inner);
    }
  }
}

}  // namespace

Strings files_read_by_cmake(const BuildContext& context) {
  Strings files;
  add_regeneration_inputs(context.folder, files);
  add_cached_paths(context.folder, files);
  // The names in a folder of the project's own are watched already, apart from those that a hunt adds.
  std::erase_if(files, [&](const std::string& file) {
    std::error_code absent;
    return project::lies_in(file, context.folder) ||
           (project::lies_in(file, context.project.folder) && !std::filesystem::is_regular_file(file, absent));
  });
  return files;
}

}  // namespace faultline::build_systems
