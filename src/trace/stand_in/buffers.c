#include "buffers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void* resized(void* memory, size_t size) {
  size_t room = 256;
  while (room < size) room *= 2;
  void* larger = realloc(memory, room);
  if (!larger) abort();
  return larger;
}

void add_word(struct Words* words, const char* word) {
  words->items = (const char**)resized((void*)words->items, (words->count + 2) * sizeof word);
  words->items[words->count++] = word;
  words->items[words->count] = NULL;
}

void add_words(struct Words* words, struct Words more) {
  for (size_t i = 0; i < more.count; ++i) add_word(words, more.items[i]);
}

void add_bytes(struct Bytes* bytes, const void* data, size_t size) {
  bytes->data = resized(bytes->data, bytes->size + size + 1);
  if (size > 0) memcpy(bytes->data + bytes->size, data, size);
  bytes->size += size;
  bytes->data[bytes->size] = '\0';
}

struct Bytes read_descriptor(int file) {
  struct Bytes bytes = {0};
  char block[1 << 14];
  for (ssize_t size; (size = pread(file, block, sizeof block, (off_t)bytes.size)) > 0;) add_bytes(&bytes, block, size);
  return bytes;
}

struct Bytes read_file(const char* path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return (struct Bytes){0};
  const struct Bytes bytes = read_descriptor(file);
  close(file);
  return bytes;
}

void write_all(int file, struct Bytes bytes) {
  for (size_t done = 0; done < bytes.size;) {
    const ssize_t size = write(file, bytes.data + done, bytes.size - done);
    if (size < 0 && errno != EINTR) return;
    if (size > 0) done += size;
  }
}

char* formatted(const char* format, ...) {
  va_list values;
  va_start(values, format);
  char* text = NULL;
  if (vasprintf(&text, format, values) < 0) abort();
  va_end(values);
  return text;
}
