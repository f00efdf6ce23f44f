#include "suites/product_program.hpp"

#include <filesystem>

#include "formats/source_files.hpp"

namespace faultline {

Program read_program(const SourcePaths& paths, SourceParser& parser, const Warn& warn) {
  std::vector<ParsedSource> sources;
  for (SourceText& text : paths.root.empty() ? std::vector<SourceText>() : read_source_files(paths, warn)) {
    text.name = (std::filesystem::path(paths.root) / text.name).string();
    sources.push_back(is_preprocessed(text.name) ? parser.parse_preprocessed(text) : parser.parse(text));
  }
  return Program(sources);
}

}  // namespace faultline
