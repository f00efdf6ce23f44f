#include "loadable.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "tools.h"

enum { most_segments = 32, most_entries = 64, longest_name = 128 };

static const char* own_loader;

void note_own_kind(void) {
  const ElfW(Phdr)* segments = (const ElfW(Phdr)*)getauxval(AT_PHDR);  // NOLINT(performance-no-int-to-ptr)
  const size_t count = getauxval(AT_PHNUM);
  const char* base = NULL;
  for (size_t i = 0; i < count; ++i) {
    if (segments[i].p_type == PT_PHDR) base = (const char*)segments - segments[i].p_vaddr;
    if (segments[i].p_type == PT_INTERP && base) own_loader = base_name(base + segments[i].p_vaddr);
  }
}

static const char* name_at(int file, size_t offset, char* name) {
  const ssize_t size = pread(file, name, longest_name - 1, (off_t)offset);
  name[size > 0 ? size : 0] = '\0';
  return name;
}

static size_t offset_of(size_t address, const ElfW(Phdr) * segments, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (segments[i].p_type == PT_LOAD && address - segments[i].p_vaddr < segments[i].p_filesz) {
      return address - segments[i].p_vaddr + segments[i].p_offset;
    }
  }
  return 0;
}

/// Compilers put a sanitizer's library before all others, so the first one tells.
static bool needs_sanitizer(int file, size_t dynamic, const ElfW(Phdr) * segments, size_t count) {
  ElfW(Dyn) entries[most_entries];
  const ssize_t size = pread(file, entries, sizeof entries, (off_t)dynamic);
  const ElfW(Dyn)* first = NULL;
  size_t names = 0;
  for (ssize_t i = 0; i < size / (ssize_t)sizeof *entries && entries[i].d_tag != DT_NULL; ++i) {
    if (entries[i].d_tag == DT_NEEDED && !first) first = &entries[i];
    if (entries[i].d_tag == DT_STRTAB) names = offset_of(entries[i].d_un.d_ptr, segments, count);
  }
  if (!first || names == 0) return false;
  char name[longest_name];
  name_at(file, names + first->d_un.d_val, name);
  return strstr(name, "san.so") || strstr(name, "libclang_rt.");
}

static bool would_disturb(int file) {
  ElfW(Ehdr) header;
  if (pread(file, &header, sizeof header, 0) != sizeof header) return false;
  if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return false;
  if (header.e_ident[EI_CLASS] != (sizeof(void*) == 8 ? ELFCLASS64 : ELFCLASS32)) return true;

  ElfW(Phdr) segments[most_segments];
  const size_t count = header.e_phnum < most_segments ? header.e_phnum : most_segments;
  const size_t size = count * sizeof *segments;
  if (pread(file, segments, size, (off_t)header.e_phoff) != (ssize_t)size) return false;
  for (size_t i = 0; i < count; ++i) {
    char loader[longest_name];
    if (segments[i].p_type == PT_INTERP && own_loader &&
        strcmp(base_name(name_at(file, segments[i].p_offset, loader)), own_loader) != 0) {
      return true;
    }
    if (segments[i].p_type == PT_DYNAMIC && needs_sanitizer(file, segments[i].p_offset, segments, count)) return true;
  }
  return false;
}

bool preload_would_disturb(const char* program) {
  const int file = open(program, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return false;
  const bool disturbs = would_disturb(file);
  close(file);
  return disturbs;
}
