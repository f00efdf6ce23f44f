#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/spectra/origin_marks.hpp"
#include "spectra/spectra.hpp"
#include "support/error.hpp"

namespace faultline::coverage {

/// Where a product was built, and from what.
struct BuildPlace {
  std::filesystem::path project;
  std::filesystem::path folder;  ///< in which the build and test commands run
  /// Says which files, relative to the project, hold statements. Without it all do.
  std::function<bool(const std::string&)> is_code;
  /// The selected features. They only choose among Java files of one name in folders named after features.
  std::vector<std::string> features;
};

/// Traces the files that a compiler read back to the project's own: they may be those themselves, copies in the build
/// folder, or composed from features.
class ProductSources {
 public:
  using FileId = std::size_t;

  ProductSources(BuildPlace place, Warn warn);

  [[nodiscard]] const BuildPlace& place() const { return place_; }
  [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
  [[nodiscard]] const std::vector<ComposedLine>& composed() const { return composed_; }

  /// The regular files in the build folder with this extension, sorted.
  [[nodiscard]] std::vector<std::filesystem::path> built_files(const std::string& extension) const;

  /// `path` is absolute. Nothing for a generated file or one from outside the project.
  std::optional<FileId> find(const std::filesystem::path& path);
  /// The source of a class, from its package's folders and its file name, such as "bank/Account.java".
  std::optional<FileId> find_java(const std::filesystem::path& ending);

  /// Nothing for a line that a composer made up.
  [[nodiscard]] std::optional<FileLine> origin(FileId file, std::size_t line) const;
  /// Enters the line among the statements, if it is code of the project.
  std::optional<std::uint32_t> statement(FileId file, std::size_t line);

 private:
  struct File {
    std::filesystem::path path;
    bool composed = false;
    std::vector<formats::OriginMark> marks;  ///< one that was not composed has a single mark, for its first line

    /// Null for a generated line.
    [[nodiscard]] const formats::OriginMark* mark_for(std::size_t line) const;
  };
  using FilesByName = std::multimap<std::string, std::filesystem::path>;

  File trace(const std::filesystem::path& path);
  std::string original_of_copy(const std::filesystem::path& copy);
  const FilesByName& project_files();

  BuildPlace place_;
  Warn warn_;
  std::map<std::filesystem::path, std::optional<FileId>> found_;
  std::vector<File> files_;
  std::optional<FilesByName> project_files_;
  std::optional<FilesByName> built_java_files_;
  std::vector<Statement> statements_;
  std::unordered_map<std::string, std::uint32_t> index_of_statement_;
  std::vector<ComposedLine> composed_;
};

}  // namespace faultline::coverage
