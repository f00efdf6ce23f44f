#include "suites/product_program.hpp"

#include <filesystem>

#include "formats/spectra/source_files.hpp"

namespace faultline::suites {

source::Program read_program(const SourcePaths& paths, source::SourceParser& parser, const Warn& warn) {
  std::vector<source::ParsedSource> sources;
  for (SourceText& text : paths.root.empty() ? std::vector<SourceText>() : formats::read_source_files(paths, warn)) {
    text.name = (std::filesystem::path(paths.root) / text.name).string();
    sources.push_back(is_preprocessed(text.name) ? parser.parse_preprocessed(text) : parser.parse(text));
  }
  return source::Program(sources);
}

}  // namespace faultline::suites
