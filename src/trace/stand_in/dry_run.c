#include "dry_run.h"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol.h"
#include "tools.h"

static const char mark[] = "faultline-placeholder";

static bool has_line(const char* plan, const char* line) { return strstr(plan, formatted("\n%s\n", line)) != NULL; }

/// A generated source may be that of a check, unless it is large.
static bool is_project_unit(const char* plan, const char* file) {
  enum { largest_check = 16 << 10 };
  struct stat status;
  if (stat(file, &status) != 0) return false;
  return has_line(plan, formatted("%s %lld", base_name(file), (long long)status.st_size)) ||
         (status.st_size > largest_check && strncmp(base_name(file), "conftest", 8) != 0 &&
          strncmp(base_name(file), "CMake", 5) != 0);
}

/// An archive of placeholders has the mark too.
static bool holds_placeholder(const char* path) {
  static char start[1 << 16];
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const ssize_t size = file < 0 ? 0 : read(file, start, sizeof start);
  close(file);
  return size > 0 && memmem(start, size, mark, strlen(mark)) != NULL;
}

/// With the links in its folder resolved; null if that folder is not there.
static const char* full_path(const char* file, const char* folder) {
  const char* whole = *file == '/' ? file : formatted("%s/%s", folder, file);
  const char* real = realpath(formatted("%.*s", (int)(base_name(whole) - whole), whole), NULL);
  return real ? formatted("%s/%s", real, base_name(whole)) : NULL;
}

static bool lies_in_tree(const char* plan, const char* path) {
  return path && !strchr(path, '\n') && strncmp(path, plan, strcspn(plan, "\n")) == 0;
}

static void write_new_file(const char* path, const void* data, size_t size) {
  unlink(path);
  const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0777);
  write_all(file, (struct Bytes){(char*)data, size});
  close(file);
}

/// An object without code, which `ar`, `nm` and `objcopy` take as any other.
static void write_object(const char* path) {
  struct Object {
    ElfW(Ehdr) header;
    ElfW(Shdr) sections[2];
    char names[1 + sizeof mark];
  } object = {0};
  const int self = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (read(self, &object.header, sizeof object.header) < 0) return;
  close(self);
  object.header.e_type = ET_REL;
  object.header.e_entry = object.header.e_phoff = object.header.e_phnum = 0;
  object.header.e_shoff = offsetof(struct Object, sections);
  object.header.e_shnum = 2;
  object.header.e_shstrndx = 1;
  object.sections[1] = (ElfW(Shdr)){
      .sh_name = 1, .sh_type = SHT_STRTAB, .sh_offset = offsetof(struct Object, names), .sh_size = sizeof object.names};
  memcpy(object.names + 1, mark, sizeof mark);
  write_new_file(path, &object, sizeof object);
}

static void write_program(const char* path) {
  const char* script = formatted(
      "#!/bin/sh\n#%s\n#%s\nsed -n '3s/^#//p' \"$0\" >>\"${" TRACE_DRY_RUN ":-$0}.ran\"\nexit 1\n", mark, path);
  write_new_file(path, script, strlen(script));
}

static bool has_argument(const struct CommandLine* line, const char* wanted) {
  for (size_t i = 0; i < line->arguments.count; ++i) {
    if (strcmp(line->arguments.items[i], wanted) == 0) return true;
  }
  return false;
}

bool leave_placeholders(const char* plan_file, const struct CommandLine* line, const char* folder) {
  const char* plan = read_file(plan_file).data;
  if (!plan || line->question || line->makes_text || has_argument(line, "-S")) return false;
  bool is_the_projects = false;
  for (size_t i = 0; i < line->sources.count; ++i) is_the_projects |= is_project_unit(plan, line->sources.items[i]);
  for (size_t i = 0; line->links && !is_the_projects && i < line->other_files.count; ++i)
    is_the_projects = holds_placeholder(line->other_files.items[i]);
  if (!is_the_projects) return false;

  struct Words outputs = {0};
  for (size_t i = 0; i < (line->output ? 1 : line->sources.count); ++i) {
    const char* source = line->output ? "" : base_name(line->sources.items[i]);
    const char* dot = strrchr(source, '.');
    const char* output =
        full_path(line->output ? line->output : formatted("%.*s.o", dot ? (int)(dot - source) : 0, source), folder);
    if (!lies_in_tree(plan, output) || has_line(plan, output)) return false;
    add_word(&outputs, output);
  }
  const bool is_program = line->links && !line->partial && !has_argument(line, "-shared");
  for (size_t i = 0; i < outputs.count; ++i) (is_program ? write_program : write_object)(outputs.items[i]);
  if (line->any_rules && line->output && line->sources.count > 0 &&
      lies_in_tree(plan, full_path(line->any_rules, folder))) {
    const char* rule = formatted("%s: %s\n", line->output, line->sources.items[0]);
    write_new_file(line->any_rules, rule, strlen(rule));
  }
  return true;
}
