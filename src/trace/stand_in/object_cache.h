#pragma once

// Keeps objects by what the preprocessor makes of their units, so that no unit is compiled twice for the same input,
// whatever flags or headers brought that input about. A key holds the compiler, its other arguments and all of the
// preprocessor's output. Asking costs a run of the preprocessor, so a unit that has only ever missed stops asking.

#include <stdbool.h>

#include "command_line.h"

struct CacheEntry {
  const char* path;  // null if the command is not one to keep
  const char* misses;
};

/// Whether the argument makes the compiler read or write what the preprocessor does not show.
bool has_other_files(const char* word);

/// Whether the command makes one object and nothing else, and is still worth a look. If so, `words` become the
/// arguments with which the preprocessor prints the unit and writes the project's dependency file.
bool prepare_lookup(const char* cache, const struct CommandLine* line, struct Words* words, struct CacheEntry* entry);

/// `text` is what the preprocessor printed.
void name_entry(const char* cache, const char* tool, struct Words arguments, struct Bytes text,
                struct CacheEntry* entry);

/// Writes the object, and gives what its compile printed. Returns false for a miss.
bool fetch_object(const struct CacheEntry* entry, const char* output, struct Bytes* printed);
void keep_object(const struct CacheEntry* entry, const char* output, struct Bytes printed);
