#include "hunt/other_version.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "logic/product_search.hpp"

namespace faultline::hunt {
namespace {

project::Project fresh_copy(const project::Project& original, const std::filesystem::path& state,
                            const project::FileVersions& files, const std::filesystem::path& root) {
  runner::remove_tree(root);
  project::Project copy = project::copy_project_with(original, root, state, files);
  try {
    project::Project own = build_systems::load_project(copy.folder);
    // An absolute path in the settings would lead back to the user's files.
    if (own.build.source == original.build.source) own.build.source = copy.build.source;
    return own;
  } catch (const InputError&) {
    return copy;
  }
}

/// Its runs are few, and each is needed for the answer, so no budget ends them.
runner::RunOptions options_for_single_runs(const HuntOptions& options) {
  runner::Progress progress;
  progress.run = options.progress.run;
  progress.warn = options.progress.warn;
  return {.jobs = options.jobs,
          .on_slurm = options.on_slurm,
          .fresh = options.fresh,
          .stop = options.stop,
          .progress = progress};
}

}  // namespace

VersionFolder::VersionFolder(const project::Project& original, const std::filesystem::path& state,
                             const project::FileVersions& files, const std::filesystem::path& folder)
    : root_(folder / "project"), project_(fresh_copy(original, state, files, root_)), state_({}, folder / "state") {}

VersionFolder::~VersionFolder() {
  std::error_code stays;
  std::filesystem::remove_all(root_, stays);
}

OtherVersion::OtherVersion(const VersionFolder& folder, const FeatureModel& model, const HuntOptions& options)
    : project_(folder.project()),
      model_(model),
      lock_(folder.state().claim()),
      store_(folder.state().store(), project_.model),
      fingerprint_(project::take_fingerprint(project_, folder.state().path())),
      executor_(project_, folder.state(), folder.state(), fingerprint_.build, options.progress.warn, options.tracing),
      scheduler_(project_, fingerprint_, folder.state(), store_, executor_, options_for_single_runs(options)) {}

std::optional<Configuration> OtherVersion::counterpart(const Configuration& product,
                                                       const Interaction& interaction) const {
  Interaction required;
  Interaction wishes;
  for (const auto& [literals, own_literals] : {std::pair(interaction, &required), {product.literals(), &wishes}}) {
    for (const Literal literal : literals) {
      const std::optional<FeatureId> own = project_.model.find(model_[literal.feature()].name);
      if (own) own_literals->emplace_back(*own, literal.selected());
      if (!own && own_literals == &required && literal.selected()) return std::nullopt;
    }
  }
  return ProductSearch(encode(project_.model)).find(required, wishes, Configuration(project_.model.size()));
}

store::Run OtherVersion::run(const Configuration& product, const isolation::TestSelection& tests) {
  const auto serves = [&](const store::Run& run) {
    return run.configuration == product && run.finished &&
           (!run.build->passed() || !run.wanted || (tests && std::ranges::includes(*run.wanted, *tests)));
  };
  const runner::RunHistory& history = scheduler_.history();
  // A run is dropped and made again if the scheduler comes to doubt it.
  while (std::ranges::none_of(history.runs(), serves)) scheduler_.run({{.configuration = product, .wanted = tests}});
  return *std::ranges::find_if(history.runs(), serves);
}

}  // namespace faultline::hunt
