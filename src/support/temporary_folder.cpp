#include "support/temporary_folder.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

#include "support/error.hpp"

namespace faultline {

TemporaryFolder::TemporaryFolder()
    : TemporaryFolder(std::filesystem::temp_directory_path() / "faultline-",
                      "set TMPDIR to a folder that you may write to") {}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& prefix, const std::string& fix) {
  std::string pattern = std::filesystem::absolute(prefix).string() + "XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    throw UnfinishedError(fmt::format("cannot make the folder '{}': {}", pattern, std::strerror(errno)), fix);
  path_ = std::filesystem::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace faultline
