// Knows tools by their names. Nothing here allocates, so a child of vfork may call it.
#pragma once

#include <stdbool.h>

enum Role { role_none, role_compiler, role_linker, role_archiver, role_launcher };

const char* base_name(const char* path);
bool starts_with(const char* text, const char* start);

/// Sees through a target's prefix and a version, as in arm-none-eabi-gcc-12.2.
enum Role role_of(const char* path);

bool is_program(const char* path);

/// Writes the next program of this name in the list of folders to `found`, of PATH_MAX bytes, and moves `folders` on.
bool next_on_path(const char** folders, const char* name, char* found);

/// The PATH, or the C library's default for it.
const char* search_path(void);

/// Copies a value of LD_PRELOAD without our library. `rest` has room for the whole value.
void without_our_library(const char* libraries, char* rest);
