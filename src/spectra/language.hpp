#pragma once

#include <optional>
#include <string_view>

namespace faultline {

enum class Language { c, cpp, java };

/// By the file's extension. A ".h" file counts as C++, whose grammar also reads C headers.
std::optional<Language> language_of(std::string_view file_name);

/// Whether the file is the output of `cc -E`.
inline bool is_preprocessed(std::string_view file_name) {
  return file_name.ends_with(".i") || file_name.ends_with(".ii");
}

}  // namespace faultline
