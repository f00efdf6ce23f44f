// Runs one compiler, linker or archiver in its place, and appends a record of what happened. The tool lists what it
// read in a dependency file: the project's own if that is complete, else one of ours. Where neither will do, as after a
// failure, the preprocessor is asked once more. The tool runs untraced, so nothing behind it is recorded twice.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command_line.h"
#include "dry_run.h"
#include "object_cache.h"
#include "protocol.h"

struct Call {
  const char* path;  // what the build wanted to start
  char** words;      // its arguments, from the zeroth
  char** arguments;  // those meant for the tool
  const char* launcher;
  const char* program;
  const char* tool;
  enum Role role;
};

struct Result {
  int status;
  struct Bytes printed;
  struct Bytes compiler_rules;
  struct Bytes linker_rules;
};

static const char* resolved(const char* path) {
  const char* real = realpath(path, NULL);
  return real ? real : path;
}

/// The compiler that a launcher will take: the first of this name that is not a launcher again.
static const char* behind_launcher(const char* name) {
  if (strchr(name, '/') && role_of(resolved(name)) != role_launcher) return name;
  const char* folders = getenv("CCACHE_PATH") ? getenv("CCACHE_PATH") : search_path();
  for (char found[PATH_MAX]; next_on_path(&folders, base_name(name), found);) {
    if (role_of(resolved(found)) != role_launcher) return formatted("%s", found);
  }
  return NULL;
}

/// The role is that of the file behind all links, so that a `cc` of an unknown make gets no options of GCC's.
static struct Call identify(char** words) {
  struct Call call = {.path = words[0], .words = words + 1, .arguments = words + 2, .program = words[0]};
  call.tool = resolved(call.path);
  if (role_of(call.tool) == role_launcher) {
    call.launcher = call.tool;
    const char* name = call.path;
    while (name && role_of(name) == role_launcher) name = *call.arguments ? *call.arguments++ : NULL;
    call.program = name ? behind_launcher(name) : NULL;
    if (!call.program) return call;
    call.tool = resolved(call.program);
  }
  call.role = role_of(call.tool);
  const char* name = base_name(call.program);
  const char* real_name = base_name(call.tool);
  const bool unknown_cc = call.role == role_compiler && strstr(real_name, "cc") && !strstr(real_name, "gcc");
  const bool other_mode = strstr(name, "clang-cl") || strstr(name, "clang-cpp") || strstr(name, "ranlib") ||
                          (*call.arguments && starts_with(*call.arguments, "-cc1"));
  if (unknown_cc || other_mode) call.role = role_none;
  return call;
}

static bool is_script(const char* path) {
  char start[4] = {0};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool script = read(file, start, sizeof start) >= 0 && memcmp(start, "\177ELF", sizeof start) != 0;
  close(file);
  return script;
}

static void stop_tracing(void) {
  unsetenv(TRACE_RECORDS);
  const char* libraries = getenv("LD_PRELOAD");
  if (!libraries) return;
  char* rest = formatted("%s", libraries);
  without_our_library(libraries, rest);
  if (*rest) {
    setenv("LD_PRELOAD", rest, 1);
  } else {
    unsetenv("LD_PRELOAD");
  }
}

/// Unlike execv, execvp hands a script without a first line to the shell, as the build's own shell would.
__attribute__((noreturn)) static void become(const char* path, char* const* words) {
  execvp(strchr(path, '/') ? path : formatted("./%s", path), words);
  const int error = errno;
  fprintf(stderr, "%s: %s\n", path, strerror(error));
  _exit(error == ENOENT ? 127 : 126);
}

/// Returns the status. What the program writes to the descriptor `kept` goes to `text`; with standard output kept,
/// its errors are dropped.
static int run(const char* path, struct Words words, int kept, struct Bytes* text) {
  const int memory = memfd_create("printed", MFD_CLOEXEC);
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // Appending keeps the text whole if the tool opens /dev/stderr anew.
    fcntl(memory, F_SETFL, O_APPEND);
    dup2(memory, kept);
    if (kept == STDOUT_FILENO) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    become(path, (char* const*)words.items);
  }
  int status = W_EXITCODE(126, 0);
  if (child < 0) perror(path);
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  *text = read_descriptor(memory);
  close(memory);
  return status;
}

/// A standard of C is not given to a compile of C++, nor the other way round.
static void add_flags(struct Words* flags, const char* variable, bool is_cpp) {
  const char* value = getenv(variable);
  char* rest = formatted("%s", value ? value : "");
  for (const char* flag; (flag = strsep(&rest, TRACE_FLAG_END));) {
    const bool is_foreign = strncmp(flag, "-std=", 5) == 0 && (strstr(flag, "++") != NULL) != is_cpp;
    if (*flag && !is_foreign) add_word(flags, flag);
  }
}

static struct Words flags_for(const struct Call* call, const struct CommandLine* line) {
  struct Words flags = {0};
  if (call->role != role_compiler || line->question) return flags;
  const char* extension = line->sources.count > 0 ? strrchr(line->sources.items[0], '.') : NULL;
  const char* name = strrchr(call->program, '/');
  const bool is_cpp = strstr(name ? name : call->program, "++") || (extension && strcmp(extension, ".c") != 0);
  if (line->sources.count > 0) add_flags(&flags, TRACE_COMPILE_FLAGS, is_cpp);
  // A partial link would take in a run-time library that the last link adds again.
  if (line->links && !line->partial) add_flags(&flags, TRACE_LINK_FLAGS, is_cpp);
  return flags;
}

/// With -MG, the list goes on after a missing header, and names it.
static struct Bytes ask_preprocessor(const struct Call* call, const struct CommandLine* line, struct Words flags) {
  struct Words words = {0};
  add_word(&words, call->program);
  add_words(&words, line->for_listing);
  add_words(&words, flags);
  add_words(&words, (struct Words){(const char*[]){"-M", "-MG", "-w"}, 3});
  unsetenv("DEPENDENCIES_OUTPUT");
  unsetenv("SUNPRO_DEPENDENCIES");
  struct Bytes rules;
  run(call->program, words, STDOUT_FILENO, &rules);
  return rules;
}

static struct Bytes take_file(const char* path) {
  const struct Bytes bytes = read_file(path);
  unlink(path);
  return bytes;
}

/// A name beside the records, or null if the tool could not write there.
static const char* scratch_name(const char* records, const char* ending) {
  const char* folder = formatted("%.*s.", (int)(base_name(records) - records), records);
  return access(folder, W_OK) == 0 ? formatted("%s.%d.%s", records, getpid(), ending) : NULL;
}

static void run_linker(const struct Call* call, struct Words words, const char* rules, struct Result* result) {
  const size_t count = words.count;
  if (call->role == role_compiler) add_word(&words, "-Xlinker");
  add_word(&words, formatted("--dependency-file=%s", rules));
  result->status = run(call->path, words, STDERR_FILENO, &result->printed);
  result->linker_rules = take_file(rules);
  // GNU ld knows the option from 2.35 on.
  if (result->status != 0 && result->printed.data && strstr(result->printed.data, "-dependency-file")) {
    words.items[words.count = count] = NULL;
    result->status = run(call->path, words, STDERR_FILENO, &result->printed);
  }
}

/// Returns whether the cache had the object. The preprocessor has then written the dependency files. Any message of its
/// own makes it fail, and leaves the unit to the compiler.
static bool look_up(const struct Call* call, const struct CommandLine* line, struct Words added,
                    struct CacheEntry* entry, struct Bytes* printed) {
  const char* cache = getenv(TRACE_OBJECT_CACHE);
  struct Words words = {0};
  add_word(&words, call->program);
  if (!cache || call->launcher || call->role != role_compiler || !prepare_lookup(cache, line, &words, entry))
    return false;
  add_words(&words, added);
  struct Words arguments = {0};
  add_words(&arguments, line->arguments);
  for (size_t i = 0; i < added.count && strcmp(added.items[i], "-MD") != 0; ++i) {
    if (has_other_files(added.items[i])) return false;
    add_word(&arguments, added.items[i]);
  }
  struct Bytes text;
  if (run(call->program, words, STDOUT_FILENO, &text) == 0) name_entry(cache, call->program, arguments, text, entry);
  return fetch_object(entry, line->output, printed);
}

static struct Result run_tool(const struct Call* call, const struct CommandLine* line, struct Words flags,
                              const char* records) {
  struct Words words = {0};
  for (char** word = call->words; *word; ++word) add_word(&words, *word);
  const size_t given = words.count;
  add_words(&words, flags);
  // With -Werror, clang refuses a macro for a file that it only assembles.
  if (flags.count > 0 && strstr(base_name(call->tool), "clang")) add_word(&words, "-Qunused-arguments");

  // Each source of a command would overwrite the dependency file of the one before.
  const bool one_unit = line->preprocessed == 1;
  const char* our_rules = one_unit && !line->writes_rules && !line->verbose ? scratch_name(records, "d") : NULL;
  if (our_rules) add_words(&words, (struct Words){(const char*[]){"-MD", "-MF", our_rules}, 3});
  const char* link_rules = line->links && !line->linker_rules && !line->verbose ? scratch_name(records, "l") : NULL;

  struct Result result = {0};
  struct CacheEntry entry = {0};
  if (link_rules) {
    run_linker(call, words, link_rules, &result);
  } else if (!look_up(call, line, (struct Words){words.items + given, words.count - given}, &entry, &result.printed)) {
    result.status = run(call->path, words, STDERR_FILENO, &result.printed);
    if (entry.path && result.status == 0) keep_object(&entry, line->output, result.printed);
    if (line->linker_rules && result.status == 0) result.linker_rules = read_file(line->linker_rules);
  }
  write_all(STDERR_FILENO, result.printed);

  if (our_rules) {
    result.compiler_rules = take_file(our_rules);
  } else if (one_unit && line->compiler_rules && result.status == 0) {  // after a failure it may be an old one
    result.compiler_rules = read_file(line->compiler_rules);
  }
  if (!result.compiler_rules.data && line->preprocessed > 0 && !line->reads_stdin && !WIFSIGNALED(result.status)) {
    result.compiler_rules = ask_preprocessor(call, line, flags);
  }
  return result;
}

static void put_bytes(struct Bytes* record, enum TraceField field, const char* data, size_t size) {
  const char tag = (char)field;
  const uint32_t length = size;
  add_bytes(record, &tag, 1);
  add_bytes(record, &length, sizeof length);
  add_bytes(record, data, size);
}

static void put(struct Bytes* record, enum TraceField field, const char* text) {
  if (text) put_bytes(record, field, text, strlen(text));
}

static void put_all(struct Bytes* record, enum TraceField field, struct Words words) {
  for (size_t i = 0; i < words.count; ++i) put(record, field, words.items[i]);
}

static struct Bytes begin_record(const struct Call* call, const char* folder) {
  struct Bytes record = {0};
  put(&record, field_folder, folder);
  put(&record, field_launcher, call->launcher);
  put(&record, field_program, call->program);
  put(&record, field_tool, call->tool);
  return record;
}

static void put_action(struct Bytes* record, const struct Call* call, const struct CommandLine* line) {
  static const char* const steering[] = {"CPATH",         "C_INCLUDE_PATH",  "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                                         "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH"};
  if (line->links) put(record, field_link, "");
  if (call->role == role_archiver) put(record, field_archive, "");
  if (line->question || line->makes_text) put(record, field_probe, "");
  put_all(record, field_argument, line->arguments);
  put_all(record, field_source, line->sources);
  for (size_t i = 0; i < line->sources.count; ++i) {
    if (access(line->sources.items[i], F_OK) != 0) put(record, field_absent, "");
  }
  put(record, field_output, line->output);
  put_all(record, field_input, line->other_files);
  put_all(record, field_input, line->response_files);
  for (size_t i = 0; i < sizeof steering / sizeof *steering; ++i) {
    const char* value = getenv(steering[i]);
    if (value) put(record, field_variable, formatted("%s=%s", steering[i], value));
  }
}

static void put_result(struct Bytes* record, const struct Result* result) {
  const size_t most_printed = 1 << 20;
  put(record, field_status, formatted("%d", result->status));
  put(record, field_compiler_rules, result->compiler_rules.data);
  put(record, field_linker_rules, result->linker_rules.data);
  put_bytes(record, field_printed, result->printed.data,
            result->printed.size < most_printed ? result->printed.size : most_printed);
}

/// The lock is for network file systems, where appending is not atomic.
static void append_record(const char* records, struct Bytes fields) {
  struct Bytes record = {0};
  put_bytes(&record, field_record, fields.data, fields.size);
  const int file = open(records, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return;
  flock(file, LOCK_EX);
  write_all(file, record);
  close(file);
}

static int end_as(int status) {
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  prctl(PR_SET_DUMPABLE, 0);
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  return 128 + WTERMSIG(status);
}

int main(int count, char** words) {
  if (count < 3) {
    fputs("faultline starts this program in place of a compiler; it is of no use by hand\n", stderr);
    return 2;
  }
  const struct Call call = identify(words + 1);
  const char* records = getenv(TRACE_RECORDS);
  const char* folder = getcwd(NULL, 0);
  // A script stays traced, so that the compiler that it calls is recorded with the arguments that it really gets.
  const bool wrapper = !call.launcher && is_script(call.path);
  if (!wrapper) stop_tracing();
  if (!records || !folder) become(call.path, call.words);

  struct Bytes record = begin_record(&call, folder);
  if (wrapper || call.role == role_none) {
    put(&record, field_probe, "");
    append_record(records, record);
    become(call.path, call.words);
  }

  signal(SIGCHLD, SIG_DFL);
  const struct CommandLine line = read_command_line(call.role, call.arguments, folder);
  const struct Words flags = flags_for(&call, &line);
  put_action(&record, &call, &line);
  put_all(&record, field_delivered, flags);
  const char* plan = call.role == role_archiver ? NULL : getenv(TRACE_DRY_RUN);
  const bool is_left_out = plan && leave_placeholders(plan, &line, folder);
  const struct Result result = is_left_out ? (struct Result){0} : run_tool(&call, &line, flags, records);
  put_result(&record, &result);
  append_record(records, record);
  return end_as(result.status);
}
