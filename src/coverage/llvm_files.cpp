#include "coverage/llvm_files.hpp"

#include <md5.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <optional>

#include "coverage/byte_reader.hpp"

namespace faultline::coverage::llvm {
namespace {

constexpr const char* damaged = "the coverage file is damaged";
constexpr std::size_t word_size = 8;

std::uint64_t read_fixed(ByteReader& bytes, std::size_t size = word_size) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.take(size).data(), size);
  return number;
}

/// Seven bits to a byte, least significant first.
std::uint64_t read_leb128(ByteReader& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = read_fixed(bytes, 1);
    number |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return number;
  }
  bytes.refuse(damaged);
}

/// Entries start at multiples of eight bytes.
void skip_padding(ByteReader& bytes, std::size_t whole_size) {
  bytes.take(std::min(bytes.left(), (word_size - (whole_size - bytes.left()) % word_size) % word_size));
}

std::uint64_t hash_of(std::string_view bytes) {
  MD5_CTX state;
  std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
  MD5Init(&state);
  MD5Update(&state, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  MD5Final(digest.data(), &state);
  std::uint64_t hash = 0;
  std::memcpy(&hash, digest.data(), sizeof hash);
  return hash;
}

/// The first is the folder from which the others start.
std::vector<std::string> read_file_names(ByteReader bytes) {
  const std::uint64_t count = read_leb128(bytes);
  read_leb128(bytes);
  if (read_leb128(bytes) != 0) bytes.refuse("its coverage mapping is compressed, so it was not built for faultline");
  std::vector<std::string> names;
  while (names.size() < count) {
    const std::filesystem::path name = bytes.take(read_leb128(bytes));
    names.push_back(names.empty() ? name : names.front() / name);
  }
  return names;
}

/// Returns the counter of a region of code. Those of other kinds carry further numbers.
std::optional<std::uint64_t> read_region_head(ByteReader& bytes) {
  constexpr std::uint64_t is_expansion = 4;
  constexpr std::array further_numbers{0, 0, 0, 0, 2, 2, 5};
  const std::uint64_t head = read_leb128(bytes);
  if ((head & 3U) != 0 || head == 0) return head;
  if ((head & is_expansion) != 0) return std::nullopt;
  if (head >> 3U >= further_numbers.size()) bytes.refuse(damaged);
  for (int left = further_numbers[head >> 3U]; left > 0; --left) read_leb128(bytes);
  return std::nullopt;
}

Function read_function(ByteReader bytes, const std::vector<std::string>& names) {
  constexpr std::uint64_t is_gap = 1U << 31U;
  Function function;
  for (std::uint64_t left = read_leb128(bytes); left > 0; --left) {
    const std::uint64_t index = read_leb128(bytes);
    if (index >= names.size()) bytes.refuse(damaged);
    function.files.push_back(names[index]);
  }
  for (std::uint64_t left = read_leb128(bytes); left > 0; --left) {
    const std::uint64_t first = read_leb128(bytes);
    function.expressions.emplace_back(first, read_leb128(bytes));
  }
  for (std::size_t file = 0; file < function.files.size(); ++file) {
    std::size_t line = 0;
    for (std::uint64_t left = read_leb128(bytes); left > 0; --left) {
      const std::optional<std::uint64_t> counter = read_region_head(bytes);
      line += read_leb128(bytes);
      read_leb128(bytes);
      const std::uint64_t further_lines = read_leb128(bytes);
      if ((read_leb128(bytes) & is_gap) == 0 && counter)
        function.regions.push_back({file, line, line + further_lines, *counter});
    }
  }
  return function;
}

}  // namespace

/// The last two bits of a counter say whether it is zero, a real one, a difference or a sum.
Counters Function::counts(const Counters& counters) const {
  std::map<std::uint64_t, std::uint64_t> values{{0, 0}};
  Counters all;
  for (const Region& region : regions) {
    std::vector<std::uint64_t> open{region.counter};
    // More than that are open only if the expressions form a circle.
    while (!open.empty() && open.size() <= 2 * expressions.size() + 1) {
      const std::uint64_t next = open.back();
      const std::uint64_t index = next >> 2U;
      if ((next & 2U) == 0 || index >= expressions.size()) {
        values[next] = (next & 3U) == 1 && index < counters.size() ? counters[index] : 0;
      } else if (const auto [left, right] = expressions[index]; !values.contains(left) || !values.contains(right)) {
        open.push_back(values.contains(left) ? right : left);
        continue;
      } else {
        values[next] = (next & 1U) == 0 ? values[left] - values[right] : values[left] + values[right];
      }
      open.pop_back();
    }
    all.push_back(static_cast<std::int64_t>(values[region.counter]));
  }
  return all;
}

void read_mappings(std::span<const std::string_view> tables, std::span<const std::string_view> records,
                   const std::string& file, std::map<FunctionId, Function>& functions) {
  std::map<std::uint64_t, std::vector<std::string>> names;
  for (const std::string_view section : tables) {
    for (ByteReader bytes(section, file); bytes.left() > 0; skip_padding(bytes, section.size())) {
      const std::uint64_t size = read_fixed(bytes) >> 32U;
      bytes.take(word_size);
      const std::string_view table = bytes.take(size);
      names[hash_of(table)] = read_file_names({table, file});
    }
  }
  for (const std::string_view section : records) {
    for (ByteReader bytes(section, file); bytes.left() > 0; skip_padding(bytes, section.size())) {
      const std::uint64_t name = read_fixed(bytes);
      const std::uint64_t size = read_fixed(bytes, 4);
      const FunctionId id{name, read_fixed(bytes)};
      const auto table = names.find(read_fixed(bytes));
      const ByteReader mapping = bytes.part(size);
      if (table != names.end() && !functions.contains(id)) functions[id] = read_function(mapping, table->second);
    }
  }
}

std::map<FunctionId, Counters> read_profile(std::string_view content, const std::string& file) {
  constexpr std::uint64_t magic = 0xFF6C70726F667281;
  ByteReader bytes(content, file);
  if (read_fixed(bytes) != magic) bytes.refuse("this is not a raw profile of LLVM");
  const std::uint64_t version = read_fixed(bytes) & 0xFFFFFFFFU;
  if (version < 8 || version > 10) bytes.refuse("faultline cannot read the raw profiles of this version of LLVM");
  std::vector<std::uint64_t> header(version == 8 ? 9 : version == 9 ? 12 : 14);
  for (std::uint64_t& field : header) field = read_fixed(bytes);
  const std::size_t record_size = version == 8 ? 48 : 64;
  bytes.take(header[0]);
  if (header[1] > bytes.left() || header[3] > bytes.left()) bytes.refuse(damaged);
  ByteReader records = bytes.part(header[1] * record_size);
  bytes.take(header[2]);
  const std::string_view all = bytes.take(header[3] * word_size);

  std::map<FunctionId, Counters> functions;
  // Each record says how far its counters lay from itself in memory, and the header how far the first of each did.
  for (std::uint64_t distance = header[version == 8 ? 6 : 8]; records.left() > 0; distance -= record_size) {
    ByteReader record = records.part(record_size);
    const std::uint64_t name = read_fixed(record);
    const FunctionId id{name, read_fixed(record)};
    ByteReader counters(all, file);
    counters.take(read_fixed(record) - distance);
    record.take((version == 8 ? 2 : 3) * word_size);
    const std::string_view own = counters.take(read_fixed(record, 4) * word_size);
    if (own.find_first_not_of('\0') == std::string_view::npos) continue;
    Counters& values = functions[id] = Counters(own.size() / word_size);
    std::memcpy(values.data(), own.data(), own.size());
  }
  return functions;
}

}  // namespace faultline::coverage::llvm
