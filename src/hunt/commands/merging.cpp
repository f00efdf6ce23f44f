#include "hunt/commands/merging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "project/fingerprint.hpp"
#include "runner/scheduler.hpp"
#include "store/store.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

namespace fs = std::filesystem;

struct OtherState {
  store::StateFolder folder;
  std::vector<store::Run> runs;
  std::string build_key;  ///< the same as ours only if its machine was like this one
};

OtherState read_other_state(const project::Project& project, const fs::path& path, const project::Fingerprint& now) {
  const store::StateFolder folder(project.folder, path);
  if (!fs::exists(folder.store())) {
    throw InputError(fmt::format("there is no hunt in '{}'", path.string()),
                     "name each shard's state folder, the one with store.sqlite");
  }
  store::Store store(folder.store(), project.model);
  const std::string key = runner::InputNotes::last_key(store);
  if (const std::string changed = some_of(runner::InputNotes(store, key).differences_to_project(now), ", ", 1);
      !changed.empty()) {
    throw InputError(fmt::format("the hunt in '{}' ran on other sources: they differ in {}", path.string(), changed),
                     "merge in a checkout like that of the shards, or add what differs to 'ignore' in faultline.toml");
  }
  std::vector<store::Run> runs = store.load({key, now.test});
  std::erase_if(runs, [](const store::Run& run) { return !run.build; });
  return {folder, std::move(runs), key};
}

/// Two runs of one product are two verdicts, but a copy of a run is none. Only a copy has the same durations.
auto identity_of(const store::Run& run) {
  std::vector<double> seconds{run.build.value_or(toolchain::Step()).seconds};
  for (const store::TestResult& result : run.results) seconds.push_back(result.step.seconds);
  return std::pair(run.configuration, seconds);
}

}  // namespace

Merge merge_states(const project::Project& project, const store::StateFolder& state, std::span<const fs::path> others) {
  const Descriptor lock = state.claim();
  const project::Fingerprint now = project::take_fingerprint(project, state.path());
  std::vector<OtherState> sources;
  sources.reserve(others.size());
  for (const fs::path& path : others) sources.push_back(read_other_state(project, path, now));

  store::Store store(state.store(), project.model);

  std::set<decltype(identity_of(store::Run()))> present;

  Merge merge;
  for (OtherState& source : sources) {
    const store::RunKey key{source.build_key, now.test};
    for (const store::Run& run : store.load(key)) present.insert(identity_of(run));
    if (key.build != now.build) merge.from_other_machines.push_back(source.folder.path());
    store::Store other(source.folder.store(), project.model);
    runner::InputNotes(store, key.build).add_outside_files_of(runner::InputNotes(other, key.build));
    runner::store_precautions(store, key.build, runner::stored_precautions(other, key.build));
    merge.known +=
        std::erase_if(source.runs, [&](const store::Run& run) { return !present.insert(identity_of(run)).second; });
    merge.added += source.runs.size();
    const std::vector<std::int64_t> ids = store.adopt(source.runs, key);
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const fs::path logs = source.folder.run(source.runs[at].id);
      fs::create_directories(state.run(ids[at]));
      if (fs::exists(logs))
        fs::copy(logs, state.run(ids[at]), fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
  }
  runner::InputNotes(store, now.build).replace_fingerprint(now);
  state.remove_reports();
  return merge;
}

}  // namespace faultline::hunt
