#pragma once

#include <filesystem>

#include "process/slurm/slurm_settings.hpp"

namespace faultline::project {

class SettingsTable;

/// Reads [slurm]. Throws InputError.
process::SlurmSettings read_slurm_table(const SettingsTable& table);

/// From the folder's faultline.toml, whose other tables are not looked at; the defaults if there is none.
process::SlurmSettings slurm_settings_in(const std::filesystem::path& folder);

}  // namespace faultline::project
