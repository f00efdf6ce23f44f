#include "runner/local/project_sources.hpp"

#include "build_systems/build_system.hpp"
#include "project/fingerprint.hpp"
#include "project/header_options.hpp"
#include "project/project_files.hpp"
#include "runner/local/build_trees.hpp"
#include "support/text_file.hpp"

namespace faultline::runner {

namespace fs = std::filesystem;

ProjectSources::ProjectSources(const project::Project& project, fs::path state, fs::path workplace)
    : project_(project),
      state_(std::move(state)),
      workplace_(std::move(workplace)),
      has_commands_(!project.build.command.empty() || !project.build.composer.empty() || !project.test.run.empty() ||
                    project.test.behavior),
      commands_get_copies_(fs::exists(writer_mark()) || !project.build.headers.empty()),
      stamps_(current_stamps()) {
  for (const auto& [file, stamp] : stamps_) files_.insert(file);
}

project::FileStamps ProjectSources::current_stamps() const {
  return project::stamps_of(project_.folder, project::input_files(project_, state_));
}

bool ProjectSources::prepare() {
  remove_tree(snapshot());
  project::copy_project(project_, snapshot(), state_);
  project::FileStamps now = current_stamps();
  const bool is_same = now == stamps_;
  stamps_ = std::move(now);
  return is_same;
}

PlacedBuild ProjectSources::place(const fs::path& tree, const Configuration& configuration,
                                  const fs::path& configuration_file, const std::stop_token& stop, bool own_copy) {
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  const bool gets_copy = own_copy || (has_commands_ && commands_get_copies_);
  const bool in_sources = system != nullptr && system->builds_in_sources;
  const bool edits_copy = !project_.build.headers.empty() && !in_sources;
  std::unique_ptr<const project::Project> seen;
  if (gets_copy || edits_copy || (system != nullptr && system->may_write_to_sources)) {
    seen = std::make_unique<project::Project>(project::project_below(project_, copy_beside(tree)));
  } else if (system != nullptr) {
    seen = std::make_unique<project::Project>(project::project_below(project_, snapshot()));
  }
  // A build among its sources finds the rest of the project around it, as it does at the user's.
  build_systems::BuildContext context(seen ? *seen : project_, configuration,
                                      in_sources ? project::project_below(project_, tree).build.source : tree,
                                      configuration_file, stop);
  context.copied_from = &project_;
  context.workplace = workplace_;
  const bool sees_original = has_commands_ && !gets_copy;
  if (sees_original) context.environment["FAULTLINE_SOURCE"] = project_.folder;
  return {std::move(seen), std::move(context), sees_original};
}

void ProjectSources::supply(const fs::path& tree, const PlacedBuild& build, bool is_new) const {
  const build_systems::BuildSystem* system = build_systems::system_of(project_);
  if (is_new && system != nullptr && system->builds_in_sources) project::restore_copy(snapshot(), tree);
  if (build.project && project::lies_in(build.project->folder, copy_beside(tree)))
    project::restore_copy(snapshot(), copy_beside(tree));
  if (project_.build.headers.empty()) return;
  const build_systems::BuildContext& context = build.context;
  const bool in_sources = system != nullptr && system->builds_in_sources;
  if (in_sources) project::copy_sources(context.project.build.source, context.folder);
  project::write_headers(project_, context.configuration, in_sources ? context.folder : context.project.build.source);
}

bool ProjectSources::has_changed() {
  if (!commands_get_copies_ && current_stamps() != stamps_) commands_get_copies_ = true;
  return commands_get_copies_;
}

project::FileStamps ProjectSources::stamps_in(const PlacedBuild& build) const {
  if (!has_commands_ || build.sees_original || !fs::exists(build.project->folder)) return {};
  return project::stamps_of(build.project->folder, project::project_files(*build.project, state_));
}

void ProjectSources::note_writes(const std::set<fs::path>& files) {
  const std::scoped_lock lock(mutex_);
  if (written_.empty() && !files.empty()) write_file(writer_mark(), "");
  written_.insert(files.begin(), files.end());
}

Strings ProjectSources::undo_writes() {
  const fs::path kept = project::project_below(project_, snapshot()).folder;
  Strings edited;
  for (const fs::path& file :
       fs::exists(kept) ? project::changed_files(stamps_, current_stamps()) : std::set<fs::path>()) {
    if (!written_.contains(file)) {
      edited.push_back(file);
    } else if (fs::exists(kept / file)) {
      fs::create_directories((project_.folder / file).parent_path());
      project::copy_file_with_time(kept / file, project_.folder / file);
    } else if (!stamps_.contains(file)) {
      // A folder goes with its last file, unless the user had it.
      std::error_code not_empty;
      for (fs::path made = file; !fs::exists(kept / made) && fs::remove(project_.folder / made, not_empty);)
        made = made.parent_path();
    }
  }
  stamps_ = current_stamps();
  return edited;
}

}  // namespace faultline::runner
