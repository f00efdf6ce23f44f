// Reads spectra from JSON Lines. One version can be hundreds of megabytes of text, nearly all of it lists of statement
// numbers. So the parser is fed block by block, and each such list is packed into a set as it goes by. Only the small
// remainder becomes a JSON document, which is then checked field by field.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "formats/spectra/rapid_json.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "formats/spectra/xz_stream.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

constexpr std::string_view spectra_fields_fix = "docs/methods/import.md lists the fields of spectra";

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.

/// RapidJSON's input stream over one record at a time, whose end reads as a zero byte. A record ends where a line
/// starts with a brace, so that one cut short cannot swallow the next, and indented JSON is read as well.
class RecordStream {
 public:
  using Ch = char;

  explicit RecordStream(BlockReader& reader) : reader_(&reader), rest_(reader.next()) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  }

  [[nodiscard]] char Peek() const { return *at_; }
  char Take() {
    const char c = *at_;
    if (++at_ == end_) refill();
    return c;
  }
  [[nodiscard]] static std::size_t Tell() { return 0; }
  // For parsing in place, which is not used.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*c*/) {}
  static std::size_t PutEnd(char* /*begin*/) { return 0; }

  [[nodiscard]] bool ended() const { return at_ == nothing; }
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Drops the rest of this record. False at the end of the input.
  bool next_record() {
    while (!ended()) refill();
    if (rest_.empty()) return false;
    take_line();
    return true;
  }

 private:
  static constexpr const char* nothing = "";

  /// As much of it as the block holds.
  void take_line() {
    if (at_line_start_) ++line_;
    const std::size_t size = std::min(rest_.find('\n'), rest_.size() - 1) + 1;
    at_ = rest_.data();
    end_ = at_ + size;
    at_line_start_ = rest_[size - 1] == '\n';
    rest_.remove_prefix(size);
  }

  [[gnu::noinline]] void refill() {
    if (rest_.empty()) rest_ = reader_->next();
    if (rest_.empty() || (at_line_start_ && rest_.front() == '{')) {
      at_ = nothing;
      end_ = at_ + 1;
    } else {
      take_line();
    }
  }

  BlockReader* reader_;
  std::string_view rest_;
  const char* at_ = nothing;
  const char* end_ = nothing + 1;
  bool at_line_start_ = true;
  std::size_t line_ = 0;
};

/// Passes the parser's events on to a document, except for lists of statements. These are nearly all of the text,
/// so each is packed at once, and the document gets only its position in `sets`.
class PackingHandler {
 public:
  PackingHandler(rapidjson::Document& document, std::vector<StatementSet>& sets) : document_(document), sets_(sets) {}

  [[nodiscard]] const std::string& refusal() const { return refusal_; }

  bool Uint(unsigned number) {
    if (!packing_) return other() && document_.Uint(number);
    members_.push_back(number);
    return true;
  }
  bool Null() { return other() && document_.Null(); }
  bool Bool(bool value) { return other() && document_.Bool(value); }
  bool Int(int number) { return other() && document_.Int(number); }
  bool Int64(std::int64_t number) { return other() && document_.Int64(number); }
  bool Uint64(std::uint64_t number) { return other() && document_.Uint64(number); }
  bool Double(double number) {
    // Data frames write 3 as 3.0.
    const bool whole = number >= 0 && number <= UINT32_MAX && number == std::floor(number);
    return whole ? Uint(static_cast<unsigned>(number)) : other() && document_.Double(number);
  }
  bool RawNumber(const char* text, unsigned size, bool copy) { return String(text, size, copy); }
  bool String(const char* text, unsigned size, bool copy) { return other() && document_.String(text, size, copy); }
  bool StartObject() { return other() && descend() && document_.StartObject(); }
  bool EndObject(unsigned size) {
    --depth_;
    return document_.EndObject(size);
  }

  bool Key(const char* text, unsigned size, bool copy) {
    const std::string_view key(text, size);
    set_expected_ = (key == "contains" && depth_ == product_depth) || (key == "covers" && depth_ == test_depth);
    return document_.Key(text, size, copy);
  }

  bool StartArray() {
    if (!set_expected_ || packing_) return other() && descend() && document_.StartArray();
    packing_ = true;
    members_.clear();
    return true;
  }

  bool EndArray(unsigned size) {
    if (!packing_) {
      --depth_;
      return document_.EndArray(size);
    }
    packing_ = set_expected_ = false;
    sets_.emplace_back(members_);
    return document_.Uint64(sets_.size() - 1);
  }

 private:
  static constexpr std::size_t product_depth = 3;
  static constexpr std::size_t test_depth = 5;
  static constexpr std::size_t deepest = 64;

  /// Whether something other than a list of statements may stand here.
  bool other() {
    if (set_expected_) refusal_ = "'contains' and 'covers' must be lists of indexes into 'statements', from 0";
    return !set_expected_;
  }

  bool descend() {
    if (++depth_ > deepest) refusal_ = fmt::format("the JSON is nested deeper than the limit of {} levels", deepest);
    return depth_ <= deepest;
  }

  rapidjson::Document& document_;
  std::vector<StatementSet>& sets_;
  std::vector<std::uint32_t> members_;
  std::size_t depth_ = 0;
  bool set_expected_ = false;
  bool packing_ = false;
  std::string refusal_;
};

// NOLINTEND(readability-identifier-naming)

/// A line that is not a version. The reader adds the place.
struct BadSpectraLine {
  std::string message;
  std::string_view fix = spectra_fields_fix;
};

/// A JSON value that knows its path, for messages. Its parent must outlive it.
class SpectraField {
 public:
  explicit SpectraField(const rapidjson::Value& value, const SpectraField* parent = nullptr, const char* key = nullptr,
                        std::size_t index = 0)
      : value_(value), parent_(parent), key_(key), index_(index) {}

  [[noreturn]] void refuse(std::string_view problem) const {
    throw BadSpectraLine{fmt::format("{} {}", parent_ == nullptr ? "the line" : path(), problem)};
  }

  /// A null counts as absent.
  [[nodiscard]] std::optional<SpectraField> find(const char* key) const {
    if (!value_.IsObject()) refuse("must be a JSON object");
    const auto member = value_.FindMember(key);
    if (value_.MemberEnd() - member == 0 || member->value.IsNull()) return std::nullopt;
    return SpectraField(member->value, this, key);
  }

  SpectraField operator[](const char* key) const {
    const std::optional<SpectraField> field = find(key);
    if (!field) refuse(fmt::format("has no field '{}'", key));
    return *field;
  }

  [[nodiscard]] std::string text() const {
    if (!value_.IsString()) refuse("must be a string");
    return {value_.GetString(), value_.GetStringLength()};
  }

  [[nodiscard]] std::string text_or_empty(const char* key) const {
    const std::optional<SpectraField> field = find(key);
    return field ? field->text() : "";
  }

  [[nodiscard]] std::size_t number() const {
    if (!value_.IsUint64()) refuse("must be a whole number, 0 or more");
    return value_.GetUint64();
  }

  [[nodiscard]] bool truth() const {
    if (!value_.IsBool()) refuse("must be true or false");
    return value_.GetBool();
  }

  template <typename Read>
  [[nodiscard]] auto list(Read read) const {
    if (!value_.IsArray()) refuse("must be a list");
    std::vector<std::invoke_result_t<Read, const SpectraField&>> items;
    items.reserve(value_.Size());
    for (const rapidjson::Value& item : value_.GetArray()) {
      items.push_back(std::invoke(read, SpectraField(item, this, nullptr, items.size())));
    }
    return items;
  }

  template <typename Read>
  [[nodiscard]] auto list_or_empty(const char* key, Read read) const {
    const std::optional<SpectraField> field = find(key);
    return field ? field->list(read) : decltype(list(read)){};
  }

 private:
  [[nodiscard]] std::string path() const {
    if (key_ == nullptr) return fmt::format("{}[{}]", parent_->path(), index_);
    return parent_->parent_ == nullptr ? key_ : fmt::format("{}.{}", parent_->path(), key_);
  }

  const rapidjson::Value& value_;
  const SpectraField* parent_;
  const char* key_;
  std::size_t index_;
};

/// Checks a parsed line and turns it into a version.
class SpectraDecoder {
 public:
  explicit SpectraDecoder(std::vector<StatementSet>& sets) : sets_(sets) {}

  LabelledSpectra version(const SpectraField& line) {
    if (const auto format = line.find("format"); format && format->number() != 1) {
      throw BadSpectraLine{fmt::format("these spectra have format {}", format->number()), "use a newer faultline"};
    }
    Spectra spectra{.system = line.text_or_empty("system"), .version = line.text_or_empty("version")};
    spectra.statements = statements(line);
    statement_count_ = spectra.statements.size();
    spectra.features = line.list_or_empty("features", [this](const SpectraField& name) {
      if (!features_.try_emplace(name.text(), feature_at(features_.size())).second) name.refuse("repeats a feature");
      return name.text();
    });
    spectra.faults = line.list_or_empty("faults", [this](const SpectraField& field) { return fault(field); });
    spectra.sources = sources(line);
    spectra.products = line["products"].list([this](const SpectraField& field) { return product(field); });
    return {std::move(spectra), line.list_or_empty("bugs", bug)};
  }

 private:
  static FileLine place(const SpectraField& field) { return {field["file"].text(), field["line"].number()}; }
  static SeededBug bug(const SpectraField& field) {
    return {field["statement"].text(), field.text_or_empty("mutation")};
  }

  static std::vector<Statement> statements(const SpectraField& line) {
    std::unordered_set<std::string> seen;
    std::vector<Statement> all = line["statements"].list([&](const SpectraField& field) {
      const std::string id = field.text();
      if (!seen.insert(id).second) field.refuse(fmt::format("repeats the identifier '{}'", id));
      return Statement{id, place_in_identifier(id)};
    });
    if (const auto field = line.find("places")) {
      std::vector<FileLine> places = field->list(place);
      if (places.size() != all.size()) field->refuse("must have one entry for each statement");
      for (std::size_t at = 0; at < all.size(); ++at) all[at].place = std::move(places[at]);
    }
    return all;
  }

  [[nodiscard]] FeatureId feature(const SpectraField& field, const std::string& name) const {
    const auto found = features_.find(name);
    if (found == features_.end()) field.refuse(fmt::format("is '{}', which is not among 'features'", name));
    return found->second;
  }

  [[nodiscard]] KnownFault fault(const SpectraField& field) const {
    Interaction interaction = field["interaction"].list([this](const SpectraField& literal) {
      const std::string text = literal.text();
      const bool selected = !text.starts_with('!');
      return Literal(feature(literal, text.substr(selected ? 0 : 1)), selected);
    });
    std::ranges::sort(interaction);
    return {field.text_or_empty("signature"), std::move(interaction)};
  }

  void check_index(const SpectraField& field, std::size_t index) const {
    if (index < statement_count_) return;
    field.refuse(fmt::format("has the index {}, but there are only {}, numbered from 0", index,
                             counted(statement_count_, "statement")));
  }

  [[nodiscard]] SourcePaths sources(const SpectraField& owner) const {
    const std::optional<SpectraField> field = owner.find("sources");
    if (!field) return {};
    return {.root = field->text_or_empty("root"),
            .code = (*field)["code"].list(&SpectraField::text),
            .tests = field->list_or_empty("tests", &SpectraField::text),
            .composed = field->list_or_empty("composed", [this](const SpectraField& line) {
              check_index(line, line["statement"].number());
              return ComposedLine{place(line), line["statement"].number()};
            })};
  }

  StatementSet take_set(const SpectraField& field) {
    StatementSet& set = sets_[field.number()];
    if (set.any()) check_index(field, set.bound() - 1);
    return std::move(set);
  }

  TestRun test(const SpectraField& field) {
    TestRun run{field.text_or_empty("name"), field["passed"].truth(), take_set(field["covers"])};
    if (!run.passed) {
      run.signature = field.text_or_empty("signature");
      run.stack = field.list_or_empty("stack", place);
    }
    return run;
  }

  Product product(const SpectraField& field) {
    Product read{.name = field["name"].text(), .configuration = Configuration(features_.size())};
    const auto selected = [this](const SpectraField& name) { return feature(name, name.text()); };
    for (const FeatureId id : field.list_or_empty("selected", selected)) read.configuration.set({id, true});
    read.tests = field["tests"].list([this](const SpectraField& item) { return test(item); });
    read.contains = Bits(statement_count_);
    if (const auto contains = field.find("contains")) take_set(*contains).add_to(read.contains);
    read.contains |= executed(read);
    read.sources = sources(field);
    read.failed = count_failed_tests(read) > 0;
    if (const auto verdict = field.find("verdict")) {
      const std::string word = lower_case(verdict->text());
      if (word != "passed" && word != "failed") verdict->refuse("must be \"passed\" or \"failed\"");
      if (word == "passed" && read.failed) verdict->refuse("is \"passed\", but one of the product's tests failed");
      read.failed = word == "failed";
    }
    return read;
  }

  std::vector<StatementSet>& sets_;
  std::size_t statement_count_ = 0;
  std::unordered_map<std::string, FeatureId> features_;
};

LabelledSpectra parse_spectra_line(RecordStream& stream) {
  std::vector<StatementSet> sets;
  rapidjson::Document document;
  PackingHandler handler(document, sets);
  rapidjson::ParseResult result;
  auto parse = [&](rapidjson::Document& /*document*/) {
    result = rapidjson::Reader().Parse<rapidjson::kParseStopWhenDoneFlag>(stream, handler);
    return !result.IsError();
  };
  document.Populate(parse);
  if (!handler.refusal().empty()) throw BadSpectraLine{handler.refusal()};
  if (result.IsError() && stream.ended()) throw BadSpectraLine{"the line is cut short", "copy or write the file again"};
  if (result.IsError()) {
    throw BadSpectraLine{fmt::format("the line is not JSON: {}", rapidjson::GetParseError_En(result.Code())),
                         "spectra are UTF-8 JSON Lines; `faultline import` makes them from coverage reports"};
  }
  return SpectraDecoder(sets).version(SpectraField(document));
}

}  // namespace

void read_spectra_lines(const std::filesystem::path& path, const VisitVersion& visit, const Warn& skip) {
  BlockReader reader(path);
  RecordStream stream(reader);
  while (stream.next_record()) {
    for (rapidjson::SkipWhitespace(stream); !stream.ended(); rapidjson::SkipWhitespace(stream)) {
      const std::size_t line = stream.line();
      try {
        visit(parse_spectra_line(stream));
      } catch (const BadSpectraLine& bad) {
        skip({bad.message, std::string(bad.fix), {.file = reader.name(), .line = line}});
        break;
      }
    }
  }
}

}  // namespace faultline::formats
