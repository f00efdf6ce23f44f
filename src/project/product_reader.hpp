#pragma once

#include <stop_token>

#include "project/project.hpp"
#include "source/program.hpp"

namespace faultline::project {

/// What the files of `[source]` hold in one configuration.
struct ProductText {
  source::Program program;  ///< its files are named relative to the project
  /// The preprocessor read all of it. Otherwise the same text may be different code in two products.
  bool preprocessed = false;
};

/// Reads a project's sources as they are in each configuration, without building. Threads may share it.
///
/// C and C++ go through `cc -E` with the configuration's defines. Where that fails, as when the build generates a
/// header, the text counts as written, without the branches that the features rule out. Java counts as it stands.
class ProductReader {
 public:
  /// Keeps a reference to the project.
  ProductReader(const Project& project, const std::filesystem::path& state, const Warn& warn);

  /// Throws Stopped.
  ProductText read(const Configuration& configuration, const std::stop_token& stop);

  /// The concrete features that no source names. They can act only through the build, or at run time.
  [[nodiscard]] const Bits& unnamed_features() const { return unnamed_features_; }

 private:
  std::optional<source::ParsedSource> preprocess(const std::string& file, const Configuration& configuration,
                                                 const std::stop_token& stop);

  const Project& project_;
  source::SourceParser parser_;
  std::vector<SourceText> files_;
  std::vector<std::string> include_flags_;
  Bits unnamed_features_;
};

}  // namespace faultline::project
