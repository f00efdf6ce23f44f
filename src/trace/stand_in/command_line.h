// Reads a tool's arguments just far enough to know what it makes, from what, and whether it already lists what it
// reads.
#pragma once

#include <stdbool.h>

#include "buffers.h"
#include "tools.h"

struct CommandLine {
  struct Words arguments;  // with response files expanded
  struct Words response_files;
  struct Words sources;
  struct Words other_files;    // objects, libraries and whatever else is not an option
  struct Words for_listing;    // the arguments without those that make the compiler write files
  const char* output;          // null if none is named
  const char* compiler_rules;  // the project's own dependency file, if it has the system's headers too
  const char* any_rules;       // likewise, with or without them
  const char* linker_rules;    // the same for the linker
  size_t preprocessed;         // how many of the sources can include files
  bool links;
  bool partial;       // -r
  bool makes_text;    // -E, -M or -MM
  bool writes_rules;  // the project asks for a dependency file of any kind
  bool verbose;       // it prints its commands, which the build may parse
  bool reads_stdin;
  bool question;  // a configure check, or a command with no input
};

struct CommandLine read_command_line(enum Role role, char* const* arguments, const char* folder);
