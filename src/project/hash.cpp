#include "project/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <fstream>
#include <set>

namespace faultline::project {

Hash& Hash::add(std::string_view part) {
  value_ = XXH3_64bits_withSeed(part.data(), part.size(), value_);
  return *this;
}

std::string Hash::text() const { return fmt::format("{:016x}", value_); }

std::string hash_of_file(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code gone;
  const fs::file_status status = fs::status(path, gone);
  if (fs::is_directory(status)) {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, gone)) names.insert(entry.path().filename());
    return Hash().add_all(names).text();
  }
  if (!fs::is_regular_file(status)) return "absent";
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1U << 16U> block;
  Hash hash;
  while (file.read(block.data(), block.size()).gcount() > 0)
    hash.add({block.data(), static_cast<std::size_t>(file.gcount())});
  return hash.add((status.permissions() & fs::perms::owner_exec) == fs::perms::none ? "" : "x").text();
}

}  // namespace faultline::project
