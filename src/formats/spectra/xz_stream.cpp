#include "formats/spectra/xz_stream.hpp"

#include <fmt/core.h>
#include <lzma.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <utility>

#include "support/error.hpp"

namespace faultline::formats {

struct BlockReader::State {
  std::ifstream file;
  std::istream* input = &file;
  std::array<char, 1U << 16U> raw;
  std::array<char, 1U << 16U> unpacked;
  std::string_view first_block;  ///< read to tell the format, and not yet handed on
  bool compressed = false;
  lzma_ret status = LZMA_OK;
  lzma_stream decoder = LZMA_STREAM_INIT;
};

BlockReader::BlockReader(const std::filesystem::path& path)
    : name_(path == "-" ? "<stdin>" : path.string()), state_(std::make_unique<State>()) {
  if (path == "-") {
    state_->input = &std::cin;
  } else {
    state_->file.open(path, std::ios::binary);
  }
  state_->first_block = next_raw();
  state_->compressed = state_->first_block.starts_with(
      "\xFD"
      "7zXZ");
  constexpr std::uint64_t memory_limit = std::uint64_t{1} << 30U;
  if (state_->compressed) state_->status = lzma_stream_decoder(&state_->decoder, memory_limit, LZMA_CONCATENATED);
}

BlockReader::~BlockReader() { lzma_end(&state_->decoder); }

std::string_view BlockReader::next() { return state_->compressed ? next_unpacked() : next_raw(); }

std::string_view BlockReader::next_raw() {
  if (!state_->first_block.empty()) return std::exchange(state_->first_block, {});
  std::istream& input = *state_->input;
  input.read(state_->raw.data(), static_cast<std::streamsize>(state_->raw.size()));
  if (!input && !input.eof()) {
    throw InputError(fmt::format("cannot read '{}': {}", name_, std::strerror(errno)), "check the path");
  }
  return {state_->raw.data(), static_cast<std::size_t>(input.gcount())};
}

std::string_view BlockReader::next_unpacked() {
  lzma_stream& decoder = state_->decoder;
  decoder.next_out = reinterpret_cast<std::uint8_t*>(state_->unpacked.data());
  decoder.avail_out = state_->unpacked.size();
  while (state_->status == LZMA_OK && decoder.avail_out > 0) {
    if (decoder.avail_in == 0) {
      const std::string_view block = next_raw();
      decoder.next_in = reinterpret_cast<const std::uint8_t*>(block.data());
      decoder.avail_in = block.size();
    }
    state_->status = lzma_code(&decoder, decoder.avail_in == 0 ? LZMA_FINISH : LZMA_RUN);
  }
  // Bytes that were unpacked before the damage are returned first; the next call throws.
  const std::size_t size = state_->unpacked.size() - decoder.avail_out;
  if (size == 0 && state_->status != LZMA_STREAM_END) {
    throw InputError({.file = name_}, "the compressed data is damaged or cut short", "copy or write the file again");
  }
  return {state_->unpacked.data(), size};
}

std::string compress_xz(std::string_view bytes) {
  constexpr std::uint32_t preset = 3;  // the last of the fast ones
  std::string packed(lzma_stream_buffer_bound(bytes.size()), '\0');
  std::size_t size = 0;
  if (lzma_easy_buffer_encode(preset, LZMA_CHECK_CRC64, nullptr, reinterpret_cast<const std::uint8_t*>(bytes.data()),
                              bytes.size(), reinterpret_cast<std::uint8_t*>(packed.data()), &size,
                              packed.size()) != LZMA_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

}  // namespace faultline::formats
