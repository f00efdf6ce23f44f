#include "command_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// Whether the word is in a list that has a space before and after each entry.
static bool among(const char* word, const char* list) {
  const size_t length = strlen(word);
  if (length == 0 || strchr(word, ' ')) return false;
  for (const char* at = strstr(list, word); at; at = strstr(at + 1, word)) {
    if (at[-1] == ' ' && at[length] == ' ') return true;
  }
  return false;
}

static bool is(const char* word, const char* other) { return strcmp(word, other) == 0; }

/// Cuts the next word out of a response file in place, with GCC's rules for quotes and backslashes.
static char* next_word(char** text) {
  char* from = *text;
  while (isspace((unsigned char)*from)) ++from;
  if (!*from) return NULL;
  char* word = from;
  char* to = from;
  for (char quote = 0; *from && (quote || !isspace((unsigned char)*from)); ++from) {
    if (*from == '\\' && from[1]) {
      *to++ = *++from;
    } else if (*from == quote) {
      quote = 0;
    } else if (!quote && (*from == '"' || *from == '\'')) {
      quote = *from;
    } else {
      *to++ = *from;
    }
  }
  *text = *from ? from + 1 : from;
  *to = '\0';
  return word;
}

static void expand(struct CommandLine* line, const char* argument) {
  enum { most_response_files = 256 };  // one may name itself
  char* text =
      *argument == '@' && line->response_files.count < most_response_files ? read_file(argument + 1).data : NULL;
  if (!text) {
    add_word(&line->arguments, argument);
    return;
  }
  add_word(&line->response_files, argument + 1);
  for (const char* word; (word = next_word(&text));) expand(line, word);
}

static bool takes_value(enum Role role, const char* option) {
  if (role == role_linker)
    return among(option, " -o -L -l -T -m -e -u -z -h -y -soname -rpath -Map --dependency-file ");
  return among(option,
               " -o -x -D -U -I -L -l -T -u -z -e -A -B -F -G -MF -MT -MQ -MJ -include -imacros -isystem -iquote"
               " -idirafter -iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib -include-pch -Xlinker"
               " -Xassembler -Xpreprocessor -Xclang -mllvm -target -arch -aux-info -dumpbase -dumpbase-ext -dumpdir"
               " -specs -wrapper --param --sysroot --output --serialize-diagnostics ");
}

/// What the options say, where the meaning of one depends on others.
struct Seen {
  const char* language;    // -x
  const char* rules_file;  // -MF
  bool all_rules;          // -MD
  bool some_rules;         // -MMD
  bool stops_early;
  bool names_library;
  size_t headers;
};

static void read_file_name(struct CommandLine* line, struct Seen* seen, enum Role role, const char* file) {
  const char* dot = strrchr(base_name(file), '.');
  const char* ending = dot ? dot + 1 : "";
  const char* language = seen->language;
  const bool header = language ? strstr(language, "-header") != NULL : among(ending, " h hh hpp hxx H ");
  const bool plain = language ? is(language, "assembler") || strstr(language, "cpp-output") : among(ending, " s i ii ");
  const bool unit = language || is(file, "-") || among(ending, " c cc cp cpp cxx c++ C CPP cppm m mm S sx ");
  if (role != role_compiler || !(header || plain || unit)) {
    add_word(&line->other_files, file);
    return;
  }
  add_word(&line->sources, file);
  seen->headers += header;
  line->preprocessed += !plain;
  line->reads_stdin |= is(file, "-") || is(file, "/dev/stdin") || starts_with(file, "/dev/fd/");
}

static const char* up_to_comma(const char* text) { return formatted("%.*s", (int)strcspn(text, ","), text); }

/// Returns whether the option is about dependency files.
static bool read_rules_option(struct CommandLine* line, struct Seen* seen, const char* option, const char* value) {
  if (starts_with(option, "-Wp,-M")) {
    line->writes_rules = true;
    if (starts_with(option, "-Wp,-MD,")) line->compiler_rules = up_to_comma(option + strlen("-Wp,-MD,"));
    if (starts_with(option, "-Wp,-MMD,")) line->any_rules = up_to_comma(option + strlen("-Wp,-MMD,"));
    return true;
  }
  if (is(option, "-Xpreprocessor") && value && starts_with(value, "-M")) line->writes_rules = true;
  if (!starts_with(option, "-M") || starts_with(option, "-Map")) return false;
  line->writes_rules |= !starts_with(option, "-MJ");
  line->makes_text |= among(option, " -M -MM ");
  seen->all_rules |= is(option, "-MD");
  seen->some_rules |= is(option, "-MMD");
  if (starts_with(option, "-MF")) seen->rules_file = value ? value : option + strlen("-MF");
  return true;
}

static void read_linker_rules_option(struct CommandLine* line, const char* option, const char* value) {
  static const char name[] = "--dependency-file";
  const char* at = strstr(is(option, "-Xlinker") && value ? value : option, name);
  if (!at) return;
  at += strlen(name);
  line->linker_rules = *at ? up_to_comma(at + 1) : (is(option, name) && value ? value : "");
}

/// Returns whether the option makes the compiler write a file.
static bool read_option(struct CommandLine* line, struct Seen* seen, const char* option, const char* value) {
  if (read_rules_option(line, seen, option, value)) return true;
  if (starts_with(option, "--output=")) {
    line->output = option + strlen("--output=");
    return true;
  }
  if (is(option, "--output") || (starts_with(option, "-o") && !starts_with(option, "-obj"))) {
    line->output = value ? value : option + strlen("-o");
    return true;
  }
  if (starts_with(option, "-x")) {
    const char* language = value ? value : option + strlen("-x");
    seen->language = is(language, "none") ? NULL : language;
  }
  read_linker_rules_option(line, option, value);
  seen->names_library |= starts_with(option, "-l");
  seen->stops_early |= among(option, " -c -S -fsyntax-only --precompile --analyze ");
  line->makes_text |= is(option, "-E");
  line->partial |= among(option, " -r -Wl,-r --relocatable ");
  line->verbose |= among(option, " -v --verbose ");
  line->question |=
      among(option, " -### --version --help -dumpversion -dumpmachine ") || starts_with(option, "-print-");
  return among(option, " -c -S -E --serialize-diagnostics -aux-info ") || strstr(option, "-save-temps");
}

static void read_driver_arguments(struct CommandLine* line, enum Role role) {
  struct Seen seen = {0};
  for (size_t i = 0; i < line->arguments.count; ++i) {
    const char* word = line->arguments.items[i];
    const char* value = NULL;
    if (word[0] != '-' || !word[1]) {
      read_file_name(line, &seen, role, word);
    } else {
      if (takes_value(role, word) && i + 1 < line->arguments.count) value = line->arguments.items[++i];
      if (read_option(line, &seen, word, value)) continue;
    }
    add_word(&line->for_listing, word);
    if (value) add_word(&line->for_listing, value);
  }

  const size_t files = line->sources.count + line->other_files.count;
  line->links = !seen.stops_early && !line->makes_text && (files > seen.headers || seen.names_library);
  line->question |= !line->links && line->sources.count == 0;
  if (line->links && !line->output) line->output = "a.out";
  const bool asks_for_rules = seen.all_rules || seen.some_rules;
  if (asks_for_rules && seen.rules_file) {
    line->compiler_rules = seen.rules_file;
  } else if (asks_for_rules && line->output && !line->links && !line->makes_text) {
    const char* dot = strrchr(base_name(line->output), '.');
    line->compiler_rules =
        formatted("%.*s.d", (int)(dot ? (size_t)(dot - line->output) : strlen(line->output)), line->output);
  }
  if (line->compiler_rules) line->any_rules = line->compiler_rules;
  if (seen.some_rules) line->compiler_rules = NULL;
  line->writes_rules |= getenv("DEPENDENCIES_OUTPUT") || getenv("SUNPRO_DEPENDENCIES");
}

/// As in `ar rcs ARCHIVE MEMBER...`. Only adding members makes an action.
static void read_archiver_arguments(struct CommandLine* line) {
  bool has_operation = false;
  bool adds = false;
  for (size_t i = 0; i < line->arguments.count; ++i) {
    const char* word = line->arguments.items[i];
    if (starts_with(word, "--")) {
      i += among(word, " --plugin --target ");
    } else if (!has_operation || word[0] == '-') {
      has_operation = true;
      adds |= strpbrk(word, "rq") != NULL;
    } else if (!line->output) {
      line->output = word;
    } else {
      add_word(&line->other_files, word);
    }
  }
  line->question = !adds || !line->output;
}

static bool is_check_file(const char* file) {
  return starts_with(base_name(file), "conftest") || starts_with(base_name(file), "libconftest") ||
         starts_with(file, "/dev/") || is(file, "-");
}

static bool is_check(const struct CommandLine* line, const char* folder) {
  static const char* const scratch_folders[] = {"/CMakeFiles/CMakeTmp", "/CMakeFiles/CMakeScratch/",
                                                "/CMakeFiles/_CMake", "/meson-private", "/conftest"};
  for (size_t i = 0; i < sizeof scratch_folders / sizeof *scratch_folders; ++i) {
    if (strstr(folder, scratch_folders[i])) return true;
  }
  if (strstr(folder, "/CMakeFiles/") && starts_with(base_name(folder), "CompilerId")) return true;
  for (size_t i = 0; i < line->sources.count; ++i) {
    if (is_check_file(line->sources.items[i])) return true;
  }
  if (line->other_files.count > 0 && is_check_file(line->other_files.items[0])) return true;
  // CMake names the target of a try_compile so, in whatever folder the project runs it.
  return line->output && (strstr(line->output, "cmTC_") || (!line->makes_text && is_check_file(line->output)));
}

struct CommandLine read_command_line(enum Role role, char* const* arguments, const char* folder) {
  struct CommandLine line = {0};
  for (; *arguments; ++arguments) expand(&line, *arguments);
  if (role == role_archiver) {
    read_archiver_arguments(&line);
  } else {
    read_driver_arguments(&line, role);
  }
  line.question |= is_check(&line, folder);
  return line;
}
