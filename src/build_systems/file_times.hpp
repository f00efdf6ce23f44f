#pragma once

#include <map>

#include "build_systems/left_overs.hpp"

namespace faultline::build_systems {

/// Make and Ninja go by the times of files. This makes those follow the content from one build of a tree to the next,
/// although generated files are removed and written again in between.
class FileTimes {
 public:
  /// The file in the tree that remembers the last build.
  static constexpr const char* note_name = "faultline-times";

  /// Make it before the configure step. It watches the `folders`, of which the first is the tree.
  FileTimes(std::vector<std::filesystem::path> folders, MayStay is_unwatched);

  /// Without a note, nothing that the last build compiled can be trusted.
  [[nodiscard]] bool knows_last_build() const { return !last_.empty(); }
  /// Gives each file with the last build's content that build's time, and any other a newer one. Drops the note.
  void settle() const;
  /// A header that the last build lacked may hide another of its name, which no build tool notices.
  [[nodiscard]] bool sees_new_header() const;
  /// After the compiler has run, whatever its result.
  void note() const;

 private:
  struct State {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type::rep time = 0;
    std::string hash;  ///< "-" if the content was not read
  };

  [[nodiscard]] std::map<std::string, State> states() const;
  /// Null unless the file is untouched since the last build.
  [[nodiscard]] const State* unchanged(const std::string& file, const State& now) const;

  std::vector<std::filesystem::path> folders_;
  MayStay is_unwatched_;
  std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
  std::map<std::string, State> last_;
};

}  // namespace faultline::build_systems
