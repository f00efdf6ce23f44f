#include "evaluation/project_copy.hpp"

#include <fmt/core.h>

#include "project/project_files.hpp"
#include "support/text_file.hpp"

namespace faultline::evaluation {
namespace {

namespace fs = std::filesystem;

/// Deletes only a folder that an earlier evaluation has marked as its own.
fs::path emptied_folder(const store::StateFolder& state) {
  fs::path folder = state.path() / "seeded-bugs";
  const fs::path mark = folder / ".faultline-evaluate";
  if (fs::exists(folder) && !fs::exists(mark)) {
    throw InputError(fmt::format("'{}' holds other files", folder.string()), "give --state a folder of its own");
  }
  fs::remove_all(folder);
  fs::create_directories(folder);
  write_file(mark, "");
  return folder;
}

}  // namespace

ProjectCopy::ProjectCopy(const project::Project& project, const store::StateFolder& state, std::stop_token token,
                         Warn warning)
    : stop(std::move(token)),
      warn(std::move(warning)),
      limits(project.build.timeout, project.test.timeout),
      original_(&project),
      lock_(state.claim()),
      folder_(emptied_folder(state)),
      copy_(project),
      tools_(state.path()),
      tracing_(std::make_unique<build_systems::Tracing>(folder_ / "builds" / "tracer")) {
  copy_.ignore.clear();  // a build may need them all the same
  files_ = project::project_files(copy_, state.path());
  copy_.folder = folder_ / "source";
  copy_.build.source = copy_.folder / project.build.source.lexically_relative(project.folder);
  for (const fs::path& file : files_) {
    if (*file.begin() == "..") {
      throw InputError("bugs are seeded in a copy of the project, but its sources lie outside it",
                       "move faultline.toml into the folder of the sources, or above it");
    }
    fs::create_directories((copy_.folder / file).parent_path());
    fs::copy_file(project.folder / file, copy_.folder / file);
    // Build tools regenerate what looks older than its inputs.
    fs::last_write_time(copy_.folder / file, fs::last_write_time(project.folder / file));
  }
}

ProjectCopy::~ProjectCopy() {
  std::error_code left_for_next_time;
  fs::remove_all(builds(), left_for_next_time);
  fs::remove_all(copy_.folder, left_for_next_time);
}

build_systems::BuildContext ProjectCopy::context(const std::string& name, const Configuration& configuration) const {
  build_systems::BuildContext made(copy_, configuration, builds() / name / "build", builds() / name / "selected.txt",
                                   stop);
  made.tracing = tracing_.get();
  return made;
}

}  // namespace faultline::evaluation
