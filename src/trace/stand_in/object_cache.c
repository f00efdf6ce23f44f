#include "object_cache.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "tools.h"

enum { most_misses = 4 };

bool has_other_files(const char* word) {
  static const char* const starts[] = {"--coverage",
                                       "-fprofile",
                                       "-ftest-coverage",
                                       "-fauto-profile",
                                       "-gsplit-dwarf",
                                       "-save-temps",
                                       "-fdump",
                                       "-fplugin",
                                       "-fmodule",
                                       "-fstack-usage",
                                       "-fcallgraph",
                                       "-fsanitize-",
                                       "-ftime",
                                       "-fopt-info",
                                       "-fsave",
                                       "-specs",
                                       "--specs",
                                       "-B",
                                       "-Wa,",
                                       "-X",
                                       "-x",
                                       "-S",
                                       "-include-pch",
                                       "-Winvalid-pch",
                                       "-MJ",
                                       "--serialize",
                                       "-aux-info",
                                       "-Wunused-macros",
                                       "-fsyntax-only",
                                       "--output",
                                       "-g3",
                                       "-ggdb3"};
  for (size_t i = 0; i < sizeof starts / sizeof *starts; ++i) {
    if (starts_with(word, starts[i])) return true;
  }
  return false;
}

static const char* path_for(const char* cache, struct Bytes key) {
  const XXH128_hash_t hash = XXH3_128bits(key.data, key.size);
  return formatted("%s/%016llx%016llx", cache, (unsigned long long)hash.high64, (unsigned long long)hash.low64);
}

bool prepare_lookup(const char* cache, const struct CommandLine* line, struct Words* words, struct CacheEntry* entry) {
  if (line->question || line->makes_text || line->links || line->verbose || line->reads_stdin || !line->output ||
      line->sources.count != 1 || line->preprocessed != 1 || (line->writes_rules && !line->any_rules))
    return false;
  const char* source = line->sources.items[0];
  const char* ending = strrchr(source, '.');
  if (!ending || (ending[1] != 'c' && ending[1] != 'C')) return false;
  const char* name =
      formatted("%s %s", base_name(source), *line->output == '/' ? base_name(line->output) : line->output);
  entry->misses = path_for(cache, (struct Bytes){(char*)name, strlen(name)});
  const struct Bytes misses = read_file(entry->misses);
  if (misses.size >= most_misses && !strchr(misses.data, 'h')) return false;

  bool names_target = false;
  bool names_file = false;
  for (size_t i = 0; i < line->arguments.count; ++i) {
    const char* word = line->arguments.items[i];
    if (has_other_files(word)) return false;
    names_target |= starts_with(word, "-MT") || starts_with(word, "-MQ") || starts_with(word, "-Wp,-M");
    names_file |= starts_with(word, "-MF") || starts_with(word, "-Wp,-M");
    if (strcmp(word, "-o") == 0) ++i;
    if (!starts_with(word, "-o") && strcmp(word, "-c") != 0) add_word(words, word);
  }
  if (line->writes_rules && !names_target) add_words(words, (struct Words){(const char*[]){"-MQ", line->output}, 2});
  if (line->writes_rules && !names_file) add_words(words, (struct Words){(const char*[]){"-MF", line->any_rules}, 2});
  add_words(words, (struct Words){(const char*[]){"-E", "-fno-working-directory", "-Werror"}, 3});
  return true;
}

void name_entry(const char* cache, const char* tool, struct Words arguments, struct Bytes text,
                struct CacheEntry* entry) {
  // The assembler reads these by itself.
  if (!text.data || memmem(text.data, text.size, ".incbin", 7) || memmem(text.data, text.size, ".include", 8)) return;
  add_bytes(&text, tool, strlen(tool) + 1);
  for (size_t i = 0; i < arguments.count; ++i) {
    const char* word = arguments.items[i];
    const bool is_spent = word[0] == '-' && word[1] && strchr("DUIM", word[1]);
    if (!is_spent && !starts_with(word, "-Wp,-M")) add_bytes(&text, word, strlen(word) + 1);
  }
  entry->path = path_for(cache, text);
}

static void write_whole(const char* path, int flags, struct Bytes bytes) {
  const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  write_all(file, bytes);
  close(file);
}

/// An entry is what the compile printed, a null byte, and the object.
bool fetch_object(const struct CacheEntry* entry, const char* output, struct Bytes* printed) {
  const struct Bytes kept = entry->path ? read_file(entry->path) : (struct Bytes){0};
  write_whole(entry->misses, O_APPEND, (struct Bytes){kept.data ? "h" : "m", 1});
  if (!kept.data) return false;
  *printed = (struct Bytes){kept.data, strlen(kept.data)};
  const struct Bytes object = {kept.data + printed->size + 1, kept.size - printed->size - 1};
  unlink(output);
  write_whole(output, O_TRUNC, object);
  struct stat status;
  return stat(output, &status) == 0 && (size_t)status.st_size == object.size;
}

void keep_object(const struct CacheEntry* entry, const char* output, struct Bytes printed) {
  const struct Bytes object = read_file(output);
  if (!object.data) return;
  struct Bytes kept = {0};
  add_bytes(&kept, printed.data ? printed.data : "", (printed.data ? strlen(printed.data) : 0) + 1);
  add_bytes(&kept, object.data, object.size);
  const char* draft = formatted("%s.%d", entry->path, getpid());
  write_whole(draft, O_TRUNC, kept);
  struct stat status;
  if (stat(draft, &status) != 0 || (size_t)status.st_size != kept.size || rename(draft, entry->path) != 0)
    unlink(draft);
}
