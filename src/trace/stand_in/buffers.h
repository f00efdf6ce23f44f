// Growing lists of words and of bytes. The stand-in lives for one command, so it frees nothing.
#pragma once

#include <stddef.h>

/// `items` ends with a null pointer once it has a word.
struct Words {
  const char** items;
  size_t count;
};

/// `data` ends with a null byte once anything was appended.
struct Bytes {
  char* data;
  size_t size;
};

void add_word(struct Words* words, const char* word);
void add_words(struct Words* words, struct Words more);
void add_bytes(struct Bytes* bytes, const void* data, size_t size);

/// From the start of the file. `data` is null if it is empty or cannot be read.
struct Bytes read_descriptor(int file);
struct Bytes read_file(const char* path);
void write_all(int file, struct Bytes bytes);

__attribute__((format(printf, 1, 2))) char* formatted(const char* format, ...);
