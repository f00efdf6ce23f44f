#include <gmock/gmock.h>

#include "formats/spectra/open_spectra.hpp"
#include "helpers/scratch.hpp"

namespace faultline {

using namespace formats;
namespace {

struct OpenedSpectra {
  std::vector<LabelledSpectra> versions;
  std::string messages;  ///< the warnings, then the error
};

OpenedSpectra opened_spectra(const std::filesystem::path& path) {
  OpenedSpectra opened;
  try {
    open_spectra(
        path, [&](const LabelledSpectra& version) { opened.versions.push_back(version); },
        [&](const Notice& problem) { opened.messages += render(problem, "warning"); });
  } catch (const InputError& error) {
    opened.messages += error.what();
  }
  return opened;
}

OpenedSpectra opened_lines(const std::string& text) {
  return opened_spectra(testing::Scratch().write("s.jsonl", text));
}

std::string line_with_test(const std::string& test) {
  return R"({"statements":["a.c:1","a.c:2"],"products":[{"name":"p","tests":[)" + test + "]}]}\n";
}

const std::string good_spectra_line = line_with_test(R"({"name":"t","passed":false,"covers":[1]})");

TEST(SpectraLines, KeepEverythingThroughWritingAndReading) {
  LabelledSpectra version{{.system = "bank", .version = "v\"1\n", .features = {"A", "B"}}, {{"A.C.3", "ROR_1"}}};
  Spectra& spectra = version.spectra;
  spectra.statements = {{"A.C.3", {"features/A/C.java", 3}}, statement_at({"ä.c", 2})};
  spectra.faults = {{"SIGSEGV", {{feature_at(0), true}, {feature_at(1), false}}}};
  spectra.sources = {"/project/", {"src"}, {"tests"}};
  spectra.products = {{.name = "p",
                       .configuration = Configuration(StatementSet{0}.bits(2)),
                       .failed = true,
                       .contains = Bits(2, true),
                       .tests = {{"t", false, {0}, "SIGSEGV", {{"ä.c", 2}}}, {"u", true, {}}},
                       .sources = {"/build/", {"C.java"}, {}, {{{"C.java", 9}, 0}}}}};
  const testing::Scratch scratch;
  const std::string line = spectra_line(spectra, version.bugs);
  for (const char* name : {"spectra.jsonl", "spectra.jsonl.xz"}) {
    write_spectra_lines(scratch.path() / name, line + line);
    EXPECT_TRUE(opened_spectra(scratch.path() / name).versions == std::vector(2, version)) << name;
  }
  EXPECT_EQ(opened_spectra(scratch.path()).versions.size(), 2);
}

TEST(SpectraLines, AreReadAsEditorsSaveThem) {
  const std::vector<LabelledSpectra> clean = opened_lines(good_spectra_line).versions;
  ASSERT_EQ(clean.size(), 1);
  EXPECT_EQ(clean[0].spectra.statements[1].place, (FileLine{"a.c", 2}));
  std::string indented;
  for (const char c : good_spectra_line) indented += c == '[' ? std::string("[\r\n  ") : std::string(1, c);
  for (const std::string& text : {"\xEF\xBB\xBF" + good_spectra_line, "\r\n\n" + good_spectra_line + " \r\n", indented,
                                  line_with_test(R"({"covers":[1.0,1],"passed":false,"name":"t","stack":null})")}) {
    EXPECT_TRUE(opened_lines(text).versions == clean) << text;
  }
}

TEST(SpectraLines, LoseOnlyTheLineThatIsCutShort) {
  for (std::size_t size = 1; size + 1 < good_spectra_line.size(); ++size) {
    std::string text = good_spectra_line;
    const OpenedSpectra opened =
        opened_lines(text.append(good_spectra_line, 0, size).append("\n").append(good_spectra_line));
    EXPECT_EQ(opened.versions.size(), 2) << size;
    EXPECT_THAT(opened.messages, ::testing::HasSubstr("s.jsonl:2: warning")) << size;
  }
}

TEST(SpectraLines, KeepWhatPrecedesTheDamageInACompressedFile) {
  const testing::Scratch scratch;
  write_spectra_lines(scratch.path() / "s.xz", good_spectra_line);
  const std::string packed = scratch.read("s.xz");
  const OpenedSpectra opened = opened_spectra(scratch.write("s.xz", packed.substr(0, packed.size() - 4)));
  EXPECT_EQ(opened.versions.size(), 1);
  EXPECT_THAT(opened.messages, ::testing::HasSubstr("damaged or cut short"));
}

TEST(SpectraLines, NameTheFieldThatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {line_with_test(R"({"passed":true,"covers":[2]})"), "products[0].tests[0].covers has the index 2"},
      {line_with_test(R"({"passed":true,"covers":[4000000000]})"), "only 2 statements"},
      {line_with_test(R"({"passed":true,"covers":[-1]})"), "lists of indexes"},
      {line_with_test(R"({"passed":true,"covers":0})"), "lists of indexes"},
      {line_with_test(R"({"passed":"no","covers":[]})"), "products[0].tests[0].passed must be true or false"},
      {line_with_test(R"({"covers":[]})"), "has no field 'passed'"},
      {R"({"statements":["a","a"],"products":[]})", "repeats the identifier 'a'"},
      {R"({"statements":[],"products":[{"name":"p","selected":["X"]}]})", "not among 'features'"},
      {R"({"format":2})", "newer faultline"},
      {std::string(100000, '['), "nested deeper"},
      {"SF:a.c\n", "not JSON"},
      {std::string("\0\0", 2), "not JSON"},
      {"", "holds no spectra"},
  };
  for (const auto& [text, message] : cases) {
    const OpenedSpectra opened = opened_lines(text);
    EXPECT_TRUE(opened.versions.empty());
    EXPECT_THAT(opened.messages, ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace faultline
