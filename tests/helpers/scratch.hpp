#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::testing {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which a test writes files and runs commands.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Makes the folders on the way. Returns the file's path.
  std::filesystem::path write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs a shell script here, with the built faultline on the PATH.
  Outcome shell(const std::string& script) const;
  Outcome faultline(const std::vector<std::string>& arguments) const;

 private:
  std::filesystem::path path_;
};

}  // namespace faultline::testing
