#include "formats/spectra/source_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "spectra/language.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {

std::vector<SourceText> read_source_files(const SourcePaths& sources, const Warn& warn) {
  const std::filesystem::path root = sources.root;
  std::error_code error;
  if (!std::filesystem::is_directory(root, error)) {
    warn({fmt::format("the sources are no longer in '{}'", sources.root), "say where they are with --sources"});
    return {};
  }
  std::set<std::string> names;
  for (const std::vector<std::string>* entries : {&sources.code, &sources.tests}) {
    for (const std::string& entry : *entries) {
      if (!std::filesystem::is_directory(root / entry, error)) names.insert(entry);
      for (const std::filesystem::path& file : list_files_below(root / entry)) {
        names.insert(file.lexically_normal().lexically_relative(root.lexically_normal()).string());
      }
    }
  }
  std::vector<SourceText> texts;
  for (const std::string& name : names) {
    try {
      if (language_of(name)) texts.push_back({name, read_text(root / name).text});
    } catch (const InputError& unreadable) {
      warn(unreadable.notice());
    }
  }
  return texts;
}

}  // namespace faultline::formats
