// Loaded into every process of a build, this replaces the functions that start programs. A compiler, linker or archiver
// is started through the stand-in, however the build names it. A program that this library would disturb is started
// without it. Callers may be children of vfork, so all memory is on the stack.
#include <dlfcn.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "loadable.h"
#include "protocol.h"
#include "tools.h"

#define EXPORTED __attribute__((visibility("default")))

typedef int Exec(const char*, char* const*, char* const*);
typedef int Spawn(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*, char* const*,
                  char* const*);

/// How a caller asked for a program.
struct Start {
  bool searches;  // the PATH
  bool spawns;
  pid_t* child;
  const posix_spawn_file_actions_t* actions;
  const posix_spawnattr_t* attributes;
};

static Exec* real_execve;
static Exec* real_execvpe;
static Spawn* real_spawn;
static Spawn* real_spawnp;

static void prepare(void) {
  if (real_spawnp) return;
  note_own_kind();
  real_execve = (Exec*)dlsym(RTLD_NEXT, "execve");
  real_execvpe = (Exec*)dlsym(RTLD_NEXT, "execvpe");
  real_spawn = (Spawn*)dlsym(RTLD_NEXT, "posix_spawn");
  real_spawnp = (Spawn*)dlsym(RTLD_NEXT, "posix_spawnp");
}

static size_t count_of(char* const* words) {
  size_t count = 0;
  while (words && words[count]) ++count;
  return count;
}

static const char* value_in(char* const* variables, const char* name_and_sign) {
  for (; variables && *variables; ++variables) {
    if (starts_with(*variables, name_and_sign)) return *variables + strlen(name_and_sign);
  }
  return NULL;
}

static int start_as_asked(const struct Start* how, const char* file, char* const* arguments, char* const* variables) {
  if (!how->spawns) return (how->searches ? real_execvpe : real_execve)(file, arguments, variables);
  return (how->searches ? real_spawnp : real_spawn)(how->child, file, how->actions, how->attributes, arguments,
                                                    variables);
}

/// The stand-in's path, if these variables ask for a trace.
static const char* stand_in_for(char* const* variables) {
  const char* stand_in = value_in(variables, TRACE_STAND_IN "=");
  return stand_in && value_in(variables, TRACE_RECORDS "=") && is_program(stand_in) ? stand_in : NULL;
}

static int start_stand_in(const struct Start* how, const char* stand_in, const char* program, char* const* arguments,
                          char* const* variables) {
  const size_t count = count_of(arguments);
  char* longer[count + 3];
  longer[0] = (char*)stand_in;
  longer[1] = (char*)program;
  for (size_t i = 0; i <= count; ++i) longer[i + 2] = arguments[i];
  return start_as_asked(how, stand_in, longer, variables);
}

static int start_without_us(const struct Start* how, const char* file, char* const* arguments, char* const* variables) {
  static const char name[] = "LD_PRELOAD=";
  const char* libraries = value_in(variables, name);
  if (!libraries) return start_as_asked(how, file, arguments, variables);
  char setting[sizeof name + strlen(libraries)];
  char* value = stpcpy(setting, name);
  without_our_library(libraries, value);

  char* kept[count_of(variables) + 1];
  size_t count = 0;
  for (; *variables; ++variables) {
    if (!starts_with(*variables, name)) kept[count++] = *variables;
  }
  if (*value) kept[count++] = setting;
  kept[count] = NULL;
  return start_as_asked(how, file, arguments, kept);
}

static int start(const struct Start* how, const char* file, char* const* arguments, char* const* variables) {
  prepare();
  char found[PATH_MAX];
  const char* program = file;
  if (how->searches && !strchr(file, '/')) {
    const char* folders = search_path();
    if (!next_on_path(&folders, file, found)) return start_as_asked(how, file, arguments, variables);
    program = found;
  }
  if (role_of(program) != role_none && count_of(arguments) > 0 && is_program(program)) {
    const char* stand_in = stand_in_for(variables);
    if (stand_in) return start_stand_in(how, stand_in, program, arguments, variables);
  }
  return (preload_would_disturb(program) ? start_without_us : start_as_asked)(how, file, arguments, variables);
}

/// Catches a tool that got past the functions below: one behind a link of another name, or started by a static program.
__attribute__((constructor)) static void on_load(int count, char** arguments, char** variables) {
  prepare();
  char self[PATH_MAX];
  const ssize_t length = readlink("/proc/self/exe", self, sizeof self - 1);
  if (length <= 0 || count == 0) return;
  self[length] = '\0';
  if (role_of(self) == role_none) return;
  const char* stand_in = stand_in_for(variables);
  const char* program = (const char*)getauxval(AT_EXECFN);  // NOLINT(performance-no-int-to-ptr)
  if (stand_in && program && is_program(program)) {
    start_stand_in(&(struct Start){0}, stand_in, program, arguments, variables);
  }
}

EXPORTED int execve(const char* file, char* const arguments[], char* const variables[]) {
  return start(&(struct Start){0}, file, arguments, variables);
}

EXPORTED int execv(const char* file, char* const arguments[]) {
  return start(&(struct Start){0}, file, arguments, environ);
}

EXPORTED int execvpe(const char* file, char* const arguments[], char* const variables[]) {
  return start(&(struct Start){.searches = true}, file, arguments, variables);
}

EXPORTED int execvp(const char* file, char* const arguments[]) {
  return start(&(struct Start){.searches = true}, file, arguments, environ);
}

EXPORTED int posix_spawn(pid_t* child, const char* file, const posix_spawn_file_actions_t* actions,
                         const posix_spawnattr_t* attributes, char* const arguments[], char* const variables[]) {
  return start(&(struct Start){false, true, child, actions, attributes}, file, arguments, variables);
}

EXPORTED int posix_spawnp(pid_t* child, const char* file, const posix_spawn_file_actions_t* actions,
                          const posix_spawnattr_t* attributes, char* const arguments[], char* const variables[]) {
  return start(&(struct Start){true, true, child, actions, attributes}, file, arguments, variables);
}

static int start_listed(bool searches, bool variables_follow, const char* file, const char* first, va_list rest) {
  va_list counted;
  va_copy(counted, rest);
  size_t count = 1;
  while (va_arg(counted, char*)) ++count;
  va_end(counted);

  char* arguments[count + 1];
  arguments[0] = (char*)first;
  for (size_t i = 1; i <= count; ++i) arguments[i] = va_arg(rest, char*);
  return start(&(struct Start){.searches = searches}, file, arguments,
               variables_follow ? va_arg(rest, char**) : environ);
}

#define LISTED(name, searches, variables_follow)                                    \
  EXPORTED int name(const char* file, const char* first, ...) {                     \
    va_list rest;                                                                   \
    va_start(rest, first);                                                          \
    const int result = start_listed(searches, variables_follow, file, first, rest); \
    va_end(rest);                                                                   \
    return result;                                                                  \
  }

LISTED(execl, false, false)
LISTED(execlp, true, false)
LISTED(execle, false, true)
