#include "tools.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol.h"

const char* base_name(const char* path) {
  const char* slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool starts_with(const char* text, const char* start) { return strncmp(text, start, strlen(start)) == 0; }

static bool ends_at(const char* text, size_t length, const char* end) {
  const size_t size = strlen(end);
  return length >= size && memcmp(text + length - size, end, size) == 0;
}

enum Role role_of(const char* path) {
  static const struct {
    char name[8];
    enum Role role;
  } known[] = {
      {"cc", role_compiler},      {"c++", role_compiler},     {"gcc", role_compiler},   {"g++", role_compiler},
      {"clang", role_compiler},   {"clang++", role_compiler}, {"ld", role_linker},      {"ld.bfd", role_linker},
      {"ld.gold", role_linker},   {"ld.lld", role_linker},    {"ld.mold", role_linker}, {"lld", role_linker},
      {"mold", role_linker},      {"gold", role_linker},      {"ar", role_archiver},    {"ccache", role_launcher},
      {"sccache", role_launcher}, {"distcc", role_launcher},  {"icecc", role_launcher},
  };
  const char* name = base_name(path);
  size_t length = strlen(name);
  if (ends_at(name, length, "-posix") || ends_at(name, length, "-win32")) length -= strlen("-posix");
  while (length > 0 && strchr("0123456789.-", name[length - 1])) --length;
  for (size_t i = 0; i < sizeof known / sizeof *known; ++i) {
    const size_t size = strlen(known[i].name);
    if (ends_at(name, length, known[i].name) && (size == length || name[length - size - 1] == '-'))
      return known[i].role;
  }
  return role_none;
}

bool is_program(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool next_on_path(const char** folders, const char* name, char* found) {
  const size_t size = strlen(name) + 1;
  while (*folders) {
    const char* folder = *folders;
    const size_t length = strcspn(folder, ":");
    *folders = folder[length] ? folder + length + 1 : NULL;
    if (length + size + 2 > PATH_MAX) continue;
    char* end = length > 0 ? mempcpy(found, folder, length) : mempcpy(found, ".", 1);
    *end = '/';
    memcpy(end + 1, name, size);
    if (is_program(found)) return true;
  }
  return false;
}

const char* search_path(void) {
  const char* folders = getenv("PATH");
  return folders ? folders : "/bin:/usr/bin";
}

void without_our_library(const char* libraries, char* rest) {
  char* end = rest;
  while (*libraries) {
    const size_t length = strcspn(libraries, ": ");
    if (length > 0 && !ends_at(libraries, length, "/" TRACE_LIBRARY_NAME)) {
      if (end != rest) *end++ = ':';
      end = mempcpy(end, libraries, length);
    }
    libraries += libraries[length] ? length + 1 : length;
  }
  *end = '\0';
}
