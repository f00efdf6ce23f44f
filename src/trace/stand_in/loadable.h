// Tells which programs a preloaded library would disturb. The loader complains if a program is for another word size
// or C library, and AddressSanitizer's library refuses to start unless it is loaded first.
#pragma once

#include <stdbool.h>

/// Remembers what kind of program this process is. Call it first.
void note_own_kind(void);

/// Allocates nothing, so a child of vfork may call it.
bool preload_would_disturb(const char* program);
