#include "project/slurm_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "project/project.hpp"
#include "project/settings_table.hpp"
#include "support/error.hpp"
#include "support/text_file.hpp"

namespace faultline::project {
namespace {

void check_sbatch_option(const std::string& option, const Place& place) {
  static constexpr std::array<std::string_view, 8> reserved{"--array",   "--clusters",  "--job-name", "--output",
                                                            "--requeue", "--test-only", "--wait",     "--wrap"};
  if (!option.starts_with("--") || option == "--" || option.find(' ') < option.find('=')) {
    throw InputError(place, fmt::format("'{}' is not one long option of sbatch", option),
                     "write each as a word of its own, such as '--gres=gpu:1'");
  }
  const std::string name = option.substr(0, option.find('='));
  // sbatch also takes the start of an option's name, such as --cluster.
  const auto* meant = std::ranges::find_if(reserved, [&](std::string_view whole) { return whole.starts_with(name); });
  if (meant != reserved.end()) {
    throw InputError(place, fmt::format("faultline cannot follow its jobs with {}", name),
                     *meant == "--clusters" ? "set SLURM_CLUSTERS in the environment instead" : "remove that option");
  }
}

}  // namespace

process::SlurmSettings read_slurm_table(const SettingsTable& table) {
  table.allow({"partition", "account", "qos", "time", "memory", "cpus", "options", "jobs", "attempts", "scratch"});
  process::SlurmSettings settings;
  for (const auto& [key, option] : {std::pair{"partition", "partition"},
                                    {"account", "account"},
                                    {"qos", "qos"},
                                    {"time", "time"},
                                    {"memory", "mem"}}) {
    if (table.has(key)) settings.options.push_back(fmt::format("--{}={}", option, table.text(key)));
  }
  if (const auto cpus = table.count("cpus")) settings.options.push_back(fmt::format("--cpus-per-task={}", *cpus));
  for (const std::string& option : table.texts("options")) {
    check_sbatch_option(option, table.place("options"));
    settings.options.push_back(option);
  }
  settings.jobs = table.count("jobs").value_or(settings.jobs);
  settings.attempts = table.count("attempts").value_or(settings.attempts);
  settings.scratch = table.text("scratch");
  if (table.has("scratch") && !settings.scratch.starts_with('/') && !settings.scratch.starts_with('$')) {
    throw InputError(table.place("scratch"), "'scratch' must be an absolute path, or a variable that holds one",
                     "write scratch = '/tmp' or scratch = '$TMPDIR'");
  }
  return settings;
}

process::SlurmSettings slurm_settings_in(const std::filesystem::path& folder) {
  const std::filesystem::path file = (folder / project_file_name).lexically_normal();
  if (!std::filesystem::exists(file)) return {};
  const SourceText source = read_text(file);
  const toml::table document = parse_settings(source);
  return read_slurm_table(SettingsTable(source, &document, "").table("slurm"));
}

}  // namespace faultline::project
