
#include "formats/spectra/rapid_json.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "formats/spectra/xz_stream.hpp"
#include "support/text_file.hpp"

namespace faultline::formats {
namespace {

/// RapidJSON's output stream, over a string.
struct AppendingStream {
  using Ch = char;
  std::string text;
  void Put(char c) { text.push_back(c); }  // NOLINT(readability-identifier-naming)
  void Flush() {}                          // NOLINT(readability-identifier-naming)
};

class SpectraLineWriter {
 public:
  explicit SpectraLineWriter(const Spectra& spectra) : spectra_(spectra), json_(out_) {}

  std::string line(const std::vector<SeededBug>& bugs) && {
    json_.StartObject();
    field("format", std::size_t{1});
    field("system", spectra_.system);
    field("version", spectra_.version);
    if (!bugs.empty()) field("bugs", bugs);
    field("features", spectra_.features);
    field("statements", spectra_.statements);
    write_places();
    if (!spectra_.faults.empty()) field("faults", spectra_.faults);
    if (!spectra_.sources.code.empty()) field("sources", spectra_.sources);
    field("products", spectra_.products);
    json_.EndObject();
    out_.Put('\n');
    return std::move(out_.text);
  }

 private:
  template <typename Value>
  void field(const char* name, const Value& value) {
    json_.Key(name);
    write(value);
  }

  template <typename Item>
  void write(const std::vector<Item>& items) {
    json_.StartArray();
    for (const Item& item : items) write(item);
    json_.EndArray();
  }

  void write(bool value) { json_.Bool(value); }
  void write(std::size_t number) { json_.Uint64(number); }
  void write(const std::string& text) { json_.String(text.data(), static_cast<rapidjson::SizeType>(text.size())); }
  void write(const Statement& statement) { write(statement.id); }
  void write(Literal literal) {
    write((literal.selected() ? "" : "!") + spectra_.features[index_of(literal.feature())]);
  }

  void write(const FileLine& place) {
    json_.StartObject();
    field("file", place.file);
    field("line", place.line);
    json_.EndObject();
  }

  void write(const ComposedLine& composed) {
    json_.StartObject();
    field("file", composed.place.file);
    field("line", composed.place.line);
    field("statement", composed.statement);
    json_.EndObject();
  }

  void write(const SeededBug& bug) {
    json_.StartObject();
    field("statement", bug.statement);
    field("mutation", bug.mutation);
    json_.EndObject();
  }

  void write(const KnownFault& fault) {
    json_.StartObject();
    field("signature", fault.signature);
    field("interaction", fault.interaction);
    json_.EndObject();
  }

  void write(const SourcePaths& sources) {
    json_.StartObject();
    field("root", sources.root);
    field("code", sources.code);
    field("tests", sources.tests);
    if (!sources.composed.empty()) field("composed", sources.composed);
    json_.EndObject();
  }

  void write(const TestRun& test) {
    json_.StartObject();
    field("name", test.name);
    field("passed", test.passed);
    if (!test.signature.empty()) field("signature", test.signature);
    if (!test.stack.empty()) field("stack", test.stack);
    field("covers", test.covers.indexes());
    json_.EndObject();
  }

  void write(const Product& product) {
    std::vector<std::string> selected;
    product.configuration.bits().for_each([&](std::size_t feature) { selected.push_back(spectra_.features[feature]); });
    json_.StartObject();
    field("name", product.name);
    field("selected", selected);
    field("verdict", std::string(product.failed ? "failed" : "passed"));
    if (!product.sources.code.empty()) field("sources", product.sources);
    field("contains", product.contains.indexes());
    field("tests", product.tests);
    json_.EndObject();
  }

  /// Writes nothing if a reader can derive all of it from the statements' identifiers.
  void write_places() {
    std::vector<FileLine> places;
    bool needed = false;
    for (const Statement& statement : spectra_.statements) {
      places.push_back(statement.place);
      needed = needed || statement.place != place_in_identifier(statement.id);
    }
    if (needed) field("places", places);
  }

  const Spectra& spectra_;
  AppendingStream out_;
  rapidjson::Writer<AppendingStream> json_;
};

}  // namespace

std::string spectra_line(const Spectra& spectra, const std::vector<SeededBug>& bugs) {
  return SpectraLineWriter(spectra).line(bugs);
}

void write_spectra_lines(const std::filesystem::path& path, std::string_view lines) {
  if (path.extension() == ".xz") {
    write_file(path, compress_xz(lines));
  } else {
    write_file(path, lines);
  }
}

}  // namespace faultline::formats
