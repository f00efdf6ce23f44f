#include "localization/slicer_factory.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <mutex>
#include <set>

#include "source/parsing/parser.hpp"

namespace faultline::localization {
namespace {

class SlicerFactory {
 public:
  SlicerFactory(ReadSources read, Warn warn) : read_(std::move(read)), warn_(std::move(warn)), parser_(warn_once_) {}

  std::optional<StatementSlicer> make(const Spectra& spectra, const Product& product) {
    const SourcePaths& sources = sources_of(spectra, product);
    if (sources.code.empty()) return std::nullopt;
    std::vector<SourceText> texts = read_(sources, warn_once_);
    if (texts.empty()) return std::nullopt;
    const source::Program program = parse(texts, sources.root);
    if (std::erase_if(texts, [](const SourceText& text) { return is_preprocessed(text.name); }) > 0) {
      std::set<std::string> files;
      for (const ComposedLine& line : product_lines(spectra, product)) files.insert(line.place.file);
      texts = read_({sources.root, {files.begin(), files.end()}}, warn_once_);
    }
    StatementSlicer slicer(program, texts, spectra, product);
    if (slicer.known().any()) return slicer;
    warn_once_({fmt::format("the sources in '{}' hold none of the statements of the spectra", sources.root),
                "check that they are those that were tested"});
    return std::nullopt;
  }

 private:
  /// C as written, with its macros unexpanded, has a few lines that do not parse in nearly every file.
  static constexpr std::size_t most_warnings = 3;

  source::Program parse(const std::vector<SourceText>& texts, const std::filesystem::path& root) {
    const source::RenameFile below_root = [&](const std::string& name) {
      const std::filesystem::path path = std::filesystem::path(name).lexically_normal();
      return (path.is_absolute() ? path.lexically_proximate(root) : path).string();
    };
    std::vector<source::ParsedSource> parsed;
    parsed.reserve(texts.size());
    for (const SourceText& text : texts) {
      parsed.push_back(is_preprocessed(text.name) ? parser_.parse_preprocessed(text, below_root) : parser_.parse(text));
    }
    return source::Program(parsed);
  }

  ReadSources read_;
  Warn warn_;
  std::mutex mutex_;
  std::set<std::string> warned_;
  Warn warn_once_ = [this](const Notice& problem) {
    const std::scoped_lock lock(mutex_);
    if (warned_.size() > most_warnings || !warned_.insert(render(problem)).second) return;
    warn_(warned_.size() <= most_warnings ? problem : Notice{"further problems with the sources are not shown"});
  };
  source::SourceParser parser_;
};

}  // namespace

SlicerOf slicers_from(ReadSources read, Warn warn) {
  const auto factory = std::make_shared<SlicerFactory>(std::move(read), std::move(warn));
  return [factory](const Spectra& spectra, const Product& product) { return factory->make(spectra, product); };
}

}  // namespace faultline::localization
