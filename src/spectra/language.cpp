#include "spectra/language.hpp"

#include <algorithm>
#include <array>

#include "support/wording.hpp"

namespace faultline {

std::optional<Language> language_of(std::string_view file_name) {
  const std::size_t dot = file_name.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string_view written = file_name.substr(dot + 1);
  if (written == "c" || written == "i") return Language::c;
  const std::string extension = lower_case(written);
  if (extension == "java") return Language::java;
  // As for gcc, a capital ".C" is C++.
  static constexpr std::array<std::string_view, 14> cpp{"c", "cc", "cp",  "cpp", "cxx", "c++", "ii",
                                                        "h", "hh", "hpp", "hxx", "inl", "ipp", "tcc"};
  if (std::ranges::find(cpp, extension) != cpp.end()) return Language::cpp;
  return std::nullopt;
}

}  // namespace faultline
