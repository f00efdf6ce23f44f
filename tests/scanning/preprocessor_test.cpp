#include <fmt/format.h>
#include <gtest/gtest.h>

#include "helpers/scratch.hpp"
#include "model/notation.hpp"
#include "scanning/read_text.hpp"

namespace faultline::testing {
namespace {

/// Text whose macros are defined, redefined and used under random conditions.
class RandomText {
 public:
  explicit RandomText(std::uint64_t seed) : random_(seed) {}

  std::string block(int depth) {
    std::string text;
    for (std::size_t left = 2 + random_.below(5); left > 0; --left) text += line(depth) + '\n';
    return text;
  }

 private:
  std::string one_of(const Strings& choices) { return choices[random_.below(choices.size())]; }
  std::string option() { return one_of({"F0", "F1", "F2", "F3"}); }
  std::string number() { return one_of({"N0", "N1"}); }

  std::string test(int depth) {
    if (depth == 0 || random_.chance(0.3)) {
      return one_of({"defined(" + option() + ")", "defined " + number(), option(), number(), "defined(M0)",
                     "IS_ENABLED(" + option() + ")", one_of({"0", "2", "-1", "1u", "0x10", "'a'"})});
    }
    const std::string left = test(depth - 1);
    const std::string right = test(depth - 1);
    return one_of({"!" + left, fmt::format("({} ? {} : 3)", left, right),
                   fmt::format("({} {} {})", left,
                               one_of({"&&", "||", "&&", "||", "+", "-", "*", "<", ">=", "==", "&"}), right)});
  }

  std::string words(int depth, const std::string& parameter = "w") {
    std::string text;
    for (std::size_t left = random_.below(3); left > 0; --left) {
      const std::string inner = depth == 0 ? "z" : words(depth - 1, parameter);
      text += ' ' + one_of({parameter, "M0", "M1", number(), option(), "G0(" + inner + ")", "G1(" + inner + ")",
                            "ALL(" + inner + ", y)", "JOIN(v, " + number() + ")", "(" + inner + ")"});
    }
    return text;
  }

  std::string line(int depth) {
    const std::string name = one_of({"M0", "M1"});
    const std::string function = one_of({"G0", "G1"});
    const std::string counter = number();
    switch (random_.below(depth == 0 ? 6 : 9)) {
      case 0:
        return fmt::format("#undef {0}\n#define {0} {1}", name, words(1));
      case 1:
        return fmt::format("#undef {0}\n#define {0}(x) {1}", function, words(1, "x"));
      case 2:
        return fmt::format("#undef {0}\n#define {0} {1}", counter, one_of({"0", "1", "7", option()}));
      case 3:
        return one_of({"#undef " + name, "#include \"once.h\"", "#include <guarded.h>"});
      case 4:
      case 5:
        return words(2) + " ;";
      default:
        return "#if " + test(2) + '\n' + block(depth - 1) +
               (random_.chance(0.3) ? "#elif " + test(1) + '\n' + block(0) : "") +
               (random_.chance(0.5) ? "#else\n" + block(0) : "") + "#endif";
    }
  }

  Random random_;
};

constexpr const char* common_macros = R"(
#define ALL(...) [__VA_ARGS__]
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define PLACE_1 0,
#define SECOND(first, second, ...) second
#define ASK_(junk) SECOND(junk 1, 0, 0)
#define ASK(value) ASK_(PLACE_##value)
#define IS_ENABLED(option) ASK(option)
)";

std::string squeezed(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

TEST(Preprocessor, GivesEachConfigurationTheTokensThatTheCompilerGivesIt) {
  constexpr std::uint64_t texts = 60;
  TextReader reader;
  const Scratch scratch;
  reader.files["/once.h"] = "#pragma once\nonce M0 ;\n";
  reader.files["/guarded.h"] = "#ifndef GUARD\n#define GUARD\nguarded N1 ;\n#endif\n";
  for (const auto& [path, text] : reader.files) scratch.write(path.substr(1), text);
  const Sample products = all_products(reader.model);
  std::vector<std::string> expected(products.size());
  for (std::uint64_t seed = 0; seed < texts; ++seed) {
    const std::string text = common_macros + RandomText(seed).block(3) + "end ;\n";
    scratch.write(fmt::format("{:03}.c", seed), text);
    reader.read(text);
    for (std::size_t at = 0; at < products.size(); ++at) {
      for (const scanning::Token& token : reader.tokens)
        expected[at] += token.presence.holds_in(products[at]) ? reader.spellings.text(token.text) : "";
    }
  }
  for (std::size_t at = 0; at < products.size(); ++at) {
    std::string flags;
    for (const std::string& name : selected_names(reader.model, products[at])) flags += " -D" + name;
    const Outcome compiler = scratch.shell("cc -E -P -w -nostdinc -I. *.c" + flags);
    ASSERT_EQ(compiler.status, 0) << compiler.err;
    ASSERT_EQ(expected[at], squeezed(compiler.out)) << flags;
  }
}

TEST(Preprocessor, ReadsTextAsItIsReallySaved) {
  TextReader reader;
  const scanning::UnitReading unit = reader.read(
      "\xEF\xBB\xBF# if defined(F0) /* a\r\n */ && \\\r\n !defined(F1) // b\r\n#error can't\r\n#endif\r\nchar* s = "
      "R\"x(\n#error\n)x\";");
  ASSERT_EQ(unit.doubts.size(), 1);
  EXPECT_EQ(unit.doubts[0].where, reader.where("F0 !F1"));
  EXPECT_EQ(unit.doubts[0].site.line, 4);
}

TEST(Preprocessor, FollowsAnIncludeThatAMacroNames) {
  TextReader reader;
  reader.files["/a.h"] = "#error a\n";
  const scanning::UnitReading unit =
      reader.read("#ifdef F0\n#define H \"a.h\"\n#else\n#define H <b.h>\n#endif\n#include H\n");
  ASSERT_EQ(unit.doubts.size(), 2);
  for (const scanning::Doubt& doubt : unit.doubts)
    EXPECT_EQ(doubt.where, reader.where(doubt.kind == scanning::Doubt::Kind::rejection ? "F0" : "!F0"));
}

TEST(Preprocessor, RefusesTextWithoutEnd) {
  TextReader reader;
  std::string doubling = "#define M0 x x\n";
  for (int level = 1; level < 40; ++level) doubling += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  for (const std::string& text : {doubling + "M39", std::string("#include \"main.c\"\n"), std::string("#if F0\n"),
                                  "#if " + std::string(100'000, '(') + "\n#endif\n", std::string(100'000, '{')})
    EXPECT_THROW(reader.read(text), scanning::Unreadable) << text.substr(0, 20);
}

}  // namespace
}  // namespace faultline::testing
