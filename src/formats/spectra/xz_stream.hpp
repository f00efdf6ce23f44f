#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace faultline::formats {

/// The bytes of a file or of standard input ("-"), block by block, unpacked if xz compressed them.
class BlockReader {
 public:
  /// Throws InputError if the file cannot be opened.
  explicit BlockReader(const std::filesystem::path& path);
  BlockReader(const BlockReader&) = delete;
  BlockReader& operator=(const BlockReader&) = delete;
  ~BlockReader();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Empty at the end; valid until the next call. Throws InputError if the data is damaged or cut short.
  std::string_view next();

 private:
  struct State;
  std::string_view next_raw();
  std::string_view next_unpacked();

  std::string name_;
  std::unique_ptr<State> state_;
};

std::string compress_xz(std::string_view bytes);

}  // namespace faultline::formats
