#include "hunt/merging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "project/fingerprint.hpp"
#include "store/store.hpp"
#include "support/error.hpp"

namespace faultline {
namespace {

namespace fs = std::filesystem;

struct OtherState {
  StateFolder folder;
  std::vector<Run> runs;
  Store::Notes always_clean;
};

OtherState read_other_state(const Project& project, const fs::path& path, const Fingerprint& now) {
  const StateFolder folder(project.folder, path);
  if (!fs::exists(folder.store())) {
    throw InputError(fmt::format("there is no hunt in '{}'", path.string()),
                     "name each shard's state folder, the one with store.sqlite");
  }
  Store store(folder.store(), project.model);
  if (const std::string changed = changed_inputs(store.notes("inputs"), now); !changed.empty()) {
    throw InputError(fmt::format("the hunt in '{}' ran on other sources: they differ in {}", path.string(), changed),
                     "merge in a checkout like that of the shards, or add what differs to 'ignore' in faultline.toml");
  }
  std::vector<Run> runs = store.load({now.build, now.test});
  std::erase_if(runs, [](const Run& run) { return !run.build; });
  return {folder, std::move(runs), store.notes("always clean")};
}

/// Two runs of one product are two verdicts, but a copy of a run is none. Only a copy has the same durations.
auto identity_of(const Run& run) {
  std::vector<double> seconds{run.build.value_or(Step()).seconds};
  for (const TestResult& result : run.results) seconds.push_back(result.step.seconds);
  return std::pair(run.configuration, seconds);
}

}  // namespace

Merge merge_states(const Project& project, const StateFolder& state, std::span<const fs::path> others) {
  const Descriptor lock = state.claim();
  const Fingerprint now = take_fingerprint(project, state.path());
  std::vector<OtherState> sources;
  sources.reserve(others.size());
  for (const fs::path& path : others) sources.push_back(read_other_state(project, path, now));

  Store store(state.store(), project.model);
  const RunKey key{now.build, now.test};
  std::set<decltype(identity_of(Run()))> present;
  for (const Run& run : store.load(key)) present.insert(identity_of(run));
  Merge merge;
  for (OtherState& source : sources) {
    merge.known += std::erase_if(source.runs, [&](const Run& run) { return !present.insert(identity_of(run)).second; });
    merge.added += source.runs.size();
    const std::vector<std::int64_t> ids = store.adopt(source.runs, key);
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const fs::path logs = source.folder.run(source.runs[at].id);
      fs::create_directories(state.run(ids[at]));
      if (fs::exists(logs))
        fs::copy(logs, state.run(ids[at]), fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
    if (source.always_clean.contains(key.build)) store.set_notes("always clean", source.always_clean);
  }
  store.set_notes("inputs", now.inputs);
  state.remove_reports();
  return merge;
}

}  // namespace faultline
