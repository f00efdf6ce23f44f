#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace faultline::project {

/// A hash of several texts that is the same on every machine and in every release.
class Hash {
 public:
  /// Each part seeds the next, so that their boundaries count.
  Hash& add(std::string_view part);

  template <typename Parts>
  Hash& add_all(const Parts& parts) {
    for (const std::string& part : parts) add(part);
    return add("");
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }
  [[nodiscard]] std::string text() const;

 private:
  std::uint64_t value_ = 0;
};

/// Of the content behind the path and whether it may be run; of the names in it for a folder. What is absent has a
/// hash too.
std::string hash_of_file(const std::filesystem::path& path);

}  // namespace faultline::project
