#include "coverage/gcov_files.hpp"

#include <algorithm>
#include <cstring>

#include "coverage/byte_reader.hpp"
#include "support/text_file.hpp"

namespace faultline::coverage::gcov {
namespace {

constexpr std::uint32_t notes_magic = 0x67636E6F;   // "gcno"
constexpr std::uint32_t counts_magic = 0x67636461;  // "gcda"
constexpr std::uint32_t end_tag = 0;
constexpr std::uint32_t function_tag = 0x01000000;
constexpr std::uint32_t blocks_tag = 0x01410000;
constexpr std::uint32_t arcs_tag = 0x01430000;
constexpr std::uint32_t lines_tag = 0x01450000;
constexpr std::uint32_t arc_counts_tag = 0x01A10000;
constexpr std::uint32_t on_tree_flag = 1;
constexpr std::uint32_t fake_flag = 2;
constexpr std::size_t word_size = 4;

std::uint32_t read_word(ByteReader& bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.take(word_size).data(), word_size);
  return word;
}

/// What depends on the version of gcc that wrote a file, or that clang imitates.
struct Dialect {
  int version = 0;
  std::uint32_t stamp = 0;

  [[nodiscard]] std::size_t size_of(std::uint32_t length) const { return version >= 12 ? length : length * word_size; }

  std::string read_string(ByteReader& bytes) const {
    const std::string_view padded = bytes.take(size_of(read_word(bytes)));
    return std::string(padded.substr(0, padded.find('\0')));
  }
};

Dialect read_header(ByteReader& bytes, std::uint32_t magic) {
  if (read_word(bytes) != magic) bytes.refuse("this is not a coverage file of gcc or clang");
  const std::uint32_t version = read_word(bytes);  // "408*" for 4.8, "B22*" for 12.2
  const auto first = static_cast<char>(version >> 24U);
  const auto second = static_cast<char>(version >> 16U);
  const Dialect dialect{first >= 'A' ? 10 * (first - 'A') + (second - '0') : first - '0', read_word(bytes)};
  if (dialect.version >= 12) read_word(bytes);  // a checksum
  return dialect;
}

class NotesReader {
 public:
  explicit NotesReader(ByteReader& bytes) : dialect_(read_header(bytes, notes_magic)), file_size_(bytes.left()) {
    notes_.stamp = dialect_.stamp;
    if (dialect_.version >= 9) notes_.compiled_in = dialect_.read_string(bytes);
    if (dialect_.version >= 8) read_word(bytes);  // a flag for reports
    while (bytes.left() > 0 && !notes_.by_clang) {
      const std::uint32_t tag = read_word(bytes);
      ByteReader record = bytes.part(dialect_.size_of(read_word(bytes)));
      read_record(tag, record);
    }
  }

  Notes take() { return std::move(notes_); }

 private:
  void read_record(std::uint32_t tag, ByteReader& record) {
    if (tag == end_tag) notes_.by_clang = true;  // gcc's notes just stop
    if (tag == function_tag) read_function(record);
    if (!in_function_) return;
    if (tag == blocks_tag) read_blocks(record);
    if (tag == arcs_tag) read_arcs(record);
    if (tag == lines_tag) read_lines(record);
  }

  void read_function(ByteReader& record) {
    const std::uint32_t id = read_word(record);
    record.take(2 * word_size);  // checksums
    dialect_.read_string(record);
    in_function_ = dialect_.version < 8 || read_word(record) == 0;
    if (in_function_) notes_.functions.push_back({.id = id});
  }

  void read_blocks(ByteReader& record) {
    const std::size_t count = dialect_.version >= 8 ? read_word(record) : record.left() / word_size;
    if (count < 2 || count > file_size_ || !function().blocks.empty()) record.refuse("the coverage file is damaged");
    file_size_ -= count;
    function().blocks.resize(count);
  }

  std::uint32_t read_block(ByteReader& record) {
    const std::uint32_t block = read_word(record);
    if (block >= function().blocks.size()) record.refuse("the coverage file is damaged");
    return block;
  }

  void read_arcs(ByteReader& record) {
    const std::uint32_t from = read_block(record);
    while (record.left() > 0) {
      const std::uint32_t to = read_block(record);
      const std::uint32_t flags = read_word(record);
      function().arcs.push_back({from, to, (flags & on_tree_flag) == 0, (flags & fake_flag) != 0});
    }
  }

  void read_lines(ByteReader& record) {
    std::vector<Line>& lines = function().blocks[read_block(record)];
    while (record.left() > 0) {
      if (const std::uint32_t number = read_word(record); number != 0) {
        if (notes_.files.empty()) record.refuse("the coverage file is damaged");
        lines.push_back({file_, number});
        continue;
      }
      const std::string name = dialect_.read_string(record);
      if (name.empty()) return;
      file_ = static_cast<std::uint32_t>(std::ranges::find(notes_.files, name) - notes_.files.begin());
      if (file_ == notes_.files.size()) notes_.files.push_back(name);
    }
  }

  Function& function() { return notes_.functions.back(); }

  Dialect dialect_;
  std::size_t file_size_;  ///< bounds the blocks still to come, each of which takes room in the file
  Notes notes_;
  bool in_function_ = false;
  std::uint32_t file_ = 0;
};

}  // namespace

Notes read_notes(const std::filesystem::path& path) {
  const std::string content = read_bytes(path);
  ByteReader bytes(content, path.string());
  return NotesReader(bytes).take();
}

Counts read_counts(const std::filesystem::path& path) {
  const std::string content = read_bytes(path);
  ByteReader bytes(content, path.string());
  const Dialect dialect = read_header(bytes, counts_magic);
  Counts counts{.stamp = dialect.stamp};
  std::uint32_t function = 0;
  for (std::uint32_t tag = read_word(bytes); tag != end_tag; tag = read_word(bytes)) {
    const std::uint32_t length = read_word(bytes);
    if (static_cast<std::int32_t>(length) <= 0) continue;  // a negative length stands for that many zeros
    ByteReader record = bytes.part(dialect.size_of(length));
    if (tag == function_tag) function = read_word(record);
    if (tag != arc_counts_tag) continue;
    std::vector<std::int64_t> numbers;
    while (record.left() > 0) {
      const std::uint64_t low = read_word(record);
      numbers.push_back(static_cast<std::int64_t>(low | std::uint64_t{read_word(record)} << 32U));
    }
    if (std::ranges::any_of(numbers, [](std::int64_t number) { return number != 0; })) {
      counts.of_function[function] = std::move(numbers);
    }
  }
  return counts;
}

}  // namespace faultline::coverage::gcov
