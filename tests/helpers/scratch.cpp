#include "helpers/scratch.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "helpers/places.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"

namespace faultline::testing {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "faultline-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
  path_ = std::filesystem::path(pattern) / "work";
  std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, content);
  return file;
}

std::string Scratch::read(const std::string& name) const { return read_bytes(path_ / name); }

Outcome Scratch::shell(const std::string& script) const {
  const std::string line =
      fmt::format("cd {} && PATH={}:$PATH bash -c {} </dev/null >../out 2>../err", shell_word(path_.string()),
                  shell_word(faultline_binary().parent_path().string()), shell_word(script));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): as a user would
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

Outcome Scratch::faultline(const std::vector<std::string>& arguments) const {
  std::string script = "faultline";
  for (const std::string& argument : arguments) script += " " + shell_word(argument);
  return shell(script);
}

}  // namespace faultline::testing
