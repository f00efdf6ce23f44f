#include "coverage/jacoco_files.hpp"

#include <sstream>

#include "coverage/byte_reader.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::coverage::jacoco {
namespace {

constexpr std::uint64_t header_block = 0x01;
constexpr std::uint64_t session_block = 0x10;
constexpr std::uint64_t class_block = 0x11;
constexpr std::uint64_t magic_and_version = 0xC0C01007;

/// Most significant byte first, as Java's DataOutput writes.
std::uint64_t read_number(ByteReader& bytes, std::size_t size) {
  std::uint64_t number = 0;
  for (const char byte : bytes.take(size)) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

std::string read_name(ByteReader& bytes) { return std::string(bytes.take(read_number(bytes, 2))); }

/// Seven bits to a byte, least significant first.
std::size_t read_length(ByteReader& bytes) {
  std::size_t length = 0;
  for (unsigned shift = 0; shift < 35; shift += 7) {
    const std::uint64_t byte = read_number(bytes, 1);
    length |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return length;
  }
  bytes.refuse("the coverage file is damaged");
}

Hits read_class_hits(ByteReader& bytes) {
  Hits hits{.id = read_number(bytes, 8), .name = read_name(bytes)};
  const std::size_t count = read_length(bytes);
  const std::string_view bits = bytes.take((count + 7) / 8);
  for (std::size_t probe = 0; probe < count; ++probe) {
    if ((bits[probe / 8] >> (probe % 8) & 1) != 0) hits.probes.push_back(probe);
  }
  return hits;
}

std::string next_field(std::istream& row) {
  std::string field;
  std::getline(row, field, '\t');
  return field;
}

}  // namespace

std::vector<Class> read_probe_table(const std::filesystem::path& path, const Warn& warn) {
  std::vector<Class> classes;
  const std::string table = read_bytes(path);
  for (const std::string_view line : split_lines(table)) {
    std::istringstream row{std::string(line)};
    const std::string kind = next_field(row);
    if (kind == "class") {
      classes.push_back({std::stoull(next_field(row), nullptr, 16), next_field(row), next_field(row)});
    } else if (kind == "unreadable") {
      const std::string file = next_field(row);
      warn({"JaCoCo cannot read this class: " + next_field(row),
            "check that the build has finished writing it",
            {.file = file}});
    } else if (std::size_t probe = 0; kind == "probe" && row >> probe) {
      std::vector<std::vector<std::size_t>>& probes = classes.back().probes;
      if (probe >= probes.size()) probes.resize(probe + 1);
      for (std::size_t number = 0; row >> number;) probes[probe].push_back(number);
    }
  }
  return classes;
}

std::vector<Hits> read_hits(const std::filesystem::path& path, const Warn& warn) {
  std::vector<Hits> classes;
  try {
    const std::string content = read_bytes(path);
    ByteReader bytes(content, path.string());
    for (bool has_header = false; bytes.left() > 0; has_header = true) {
      const std::uint64_t block = read_number(bytes, 1);
      if (has_header && block == class_block) {
        classes.push_back(read_class_hits(bytes));
      } else if (has_header && block == session_block) {
        read_name(bytes);
        bytes.take(16);  // two times
      } else if (block != header_block || read_number(bytes, 4) != magic_and_version) {
        bytes.refuse(has_header ? "the coverage file is damaged" : "this is not a coverage file of JaCoCo");
      }
    }
  } catch (const InputError& error) {
    warn(error.notice());
  }
  return classes;
}

}  // namespace faultline::coverage::jacoco
