#include "trace/folders.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "support/descriptor.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::trace {

Folders::Folders(const std::filesystem::path& source, const std::filesystem::path& build) {
  const std::vector<std::string> sources = spellings_of(source);
  const std::vector<std::string> builds = spellings_of(build);
  source_ = sources.back();
  in_source_ = source_ == builds.back();
  for (const std::string& path : builds) roots_.push_back({path, true});
  for (const std::string& path : sources) roots_.push_back({path, in_source_});
  std::ranges::stable_sort(roots_, std::greater(), [](const Root& root) { return root.path.size(); });
}

const Folders::Root* Folders::root_of(std::string_view file) const {
  for (const Root& root : roots_) {
    if (lies_in(file, root.path)) return &root;
  }
  return nullptr;
}

std::string Folders::relative(std::string_view file) const {
  const Root* root = root_of(file);
  return std::string(root ? file.substr(root->path.size() + 1) : file);
}

bool Folders::is_generated(const std::string& file) const {
  const Root* root = root_of(file);
  if (!root || !root->is_build) return false;
  if (in_source_) return true;
  const std::optional<std::string> original = content_of(source_ + "/" + relative(file));
  return !original || original != content_of(file);
}

std::string Folders::without_paths(std::string text) const {
  for (const Root& root : roots_) {
    if (root.path.empty()) continue;
    std::string rest;
    std::size_t done = 0;
    for (std::size_t at = text.find(root.path); at != std::string::npos; at = text.find(root.path, at)) {
      const std::size_t start = std::exchange(at, at + root.path.size());
      if (at < text.size() && is_word_character(text[at])) continue;
      rest.append(text, done, start - done).append(root.is_build ? "<build>" : "<source>");
      done = at;
    }
    text.replace(0, done, rest);
  }
  return text;
}

std::vector<std::string> spellings_of(const std::filesystem::path& folder) {
  const std::filesystem::path given = std::filesystem::absolute(folder);
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(given, error);
  std::vector<std::string> spellings;
  for (std::string path : {given.lexically_normal().string(), (error ? given : real).string()}) {
    if (path.ends_with('/')) path.pop_back();
    if (spellings.empty() || spellings.back() != path) spellings.push_back(std::move(path));
  }
  return spellings;
}

bool lies_in(std::string_view file, std::string_view folder) {
  return file.size() > folder.size() && file[folder.size()] == '/' && file.starts_with(folder);
}

std::optional<std::string> content_of(const std::string& file) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (fstat(opened.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > largest_text_file) return std::nullopt;
  std::string content(size, '\0');
  if (read(opened.get(), content.data(), size) != status.st_size) return std::nullopt;
  return content;
}

bool file_exists(const std::string& file) { return access(file.c_str(), F_OK) == 0; }

std::string_view base_name(std::string_view file) { return file.substr(file.rfind('/') + 1); }

}  // namespace faultline::trace
