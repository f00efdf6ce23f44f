#pragma once

// In a dry run, the project's units are recorded and not compiled. Each output becomes a placeholder, so that the build
// goes on to its end. Checks, small generated sources and whatever is written outside the tree are done for real.
//
// The plan is a file of lines. The first is the start of all paths in the tree. "NAME SIZE" is one of the project's
// units, and a path is an output that must be real, since the build runs it. A placeholder of a program adds its path
// to the file PLAN.ran when it is started.

#include <stdbool.h>

#include "command_line.h"

/// Returns false, and writes nothing, if the command has to run.
bool leave_placeholders(const char* plan_file, const struct CommandLine* line, const char* folder);
