#pragma once

#include "cli/command.hpp"

// Each is defined in the file of its name.
namespace faultline::cli {

Command audit_command();
Command check_command();
Command evaluate_command();
Command import_command();
Command locate_command();
Command init_command();
Command hunt_command();
Command scan_command();
Command mend_command();
Command run_command();
Command report_command();
Command merge_command();
/// Keeps a reference to the list, which may include it.
Command describe_command(const std::vector<Command>& commands);
Command isolate_command();
Command model_command();
Command sample_command();
Command reduce_command();
Command fts_command();
Command convert_command();
Command worker_command();

}  // namespace faultline::cli
