#include "localization/build_failure.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "build_systems/build_system.hpp"
#include "localization/feature_macros.hpp"

namespace faultline {

using namespace localization;
namespace {

using ::testing::ElementsAre;

const std::vector<SourceText> guarded_project{
    {"src/tree.c", R"(#ifdef HAVE_LIBC
#if defined(APP_TREE_ENABLED)
int copy_tree(int n) { return n; }
#endif
#endif
#if defined(APP_TREE_ENABLED)
int safe(void) { return copy_tree(0); }
#endif
)"},
    {"src/reader.c", R"(#ifdef APP_READER_ENABLED
/* copy_tree is slow */
int read_tree(void) {
  return copy_tree(1);
}
#endif
)"},
    {"src/alias.h", "#ifdef APP_TREE_ENABLED\n#define copy_tree copy_tree_internal\n#endif\n"}};

std::vector<toolchain::Diagnostic> messages_in(const std::vector<std::string>& lines) {
  return build_systems::output_reader({}).messages_in(fmt::to_string(fmt::join(lines, "\n")));
}

std::vector<Location> build_locations(const std::vector<std::string>& lines) {
  return locate_build_failure(messages_in(lines), guarded_project,
                              std::vector<std::string>{"APP_WITH_READER", "!APP_WITH_TREE"});
}

std::vector<std::string> build_places(const std::vector<std::string>& lines) {
  std::vector<std::string> places;
  for (const Location& location : build_locations(lines)) places.push_back(statement_at(location.place).id);
  return places;
}

TEST(BuildFailure, NamesTheUseAndBothGuardsWhicheverToolComplains) {
  const std::vector<std::vector<std::string>> outputs{
      {"/usr/bin/ld: reader.c.o: in function `read_tree':", "reader.c:(.text+0xa): undefined reference to `copy_tree'",
       "collect2: error: ld returned 1 exit status"},
      {"/usr/bin/ld: /home/me/app/src/reader.c:4: undefined reference to `copy_tree'"},
      {"/usr/bin/ld: libapp.so.2.9: undefined reference to `copy_tree'"},
      {"/usr/bin/ld: undefined reference to `app::copy_tree(int, std::string const&)'"},
      {"reader.o:reader.c:function read_tree: error: undefined reference to 'copy_tree'"},
      {"ld.lld: error: undefined symbol: copy_tree", ">>> referenced by reader.c:4 (src/reader.c:4)"},
      {"mold: error: undefined symbol: copy_tree", ">>> referenced by reader.c", ">>>      reader.o:(read_tree)"},
      {"../src/reader.c:4:10: error: ‘copy_tree’ undeclared (first use in this function); did you mean ‘other’?",
       "../src/reader.c:4:10: note: each undeclared identifier is reported only once"},
      {"src/reader.c:4:10: error: use of undeclared identifier 'copy_tree'; did you mean 'other'?"},
      {"src/tree.c:7:1: warning: implicit declaration of function 'x'",
       "src/reader.c:4:10: error: implicit declaration of function ‘copy_tree’ [-Werror=implicit]"},
  };
  for (const std::vector<std::string>& lines : outputs) {
    EXPECT_THAT(build_places(lines),
                ElementsAre("src/reader.c:4", "src/tree.c:2", "src/reader.c:1", "src/tree.c:1", "src/tree.c:3"))
        << lines.front();
  }
  EXPECT_EQ(build_locations(outputs[0])[1].note,
            "the definition of 'copy_tree' at line 3 is compiled only if defined(APP_TREE_ENABLED)");
}

TEST(BuildFailure, PassesOverUsesThatTheInteractionLeavesOut) {
  const std::vector<SourceText> sources{{"a.c", "#ifdef A\nint a(void) { return f(); }\n#endif\n"},
                                        {"b.c", "int b(void) { return f(); }\n"},
                                        {"f.c", "#if defined(A) || defined(B)\nint f(void) { return 0; }\n#endif\n"}};
  const std::vector<Location> locations = locate_build_failure(messages_in({"ld: undefined reference to `f'"}), sources,
                                                               std::vector<std::string>{"!A", "!B"});
  ASSERT_EQ(locations.size(), 3);
  EXPECT_EQ(locations[0].place, (FileLine{"b.c", 1}));
  EXPECT_EQ(locations[1].place, (FileLine{"f.c", 1}));
}

TEST(BuildFailure, GivesAnyOtherErrorItsLineAndGuard) {
  EXPECT_THAT(build_places({"src/reader.c:4:3: error: expected ';' before '}' token"}),
              ElementsAre("src/reader.c:4", "src/reader.c:1"));
  EXPECT_THAT(build_places({"error[E0425]: cannot find value `x`", "  --> src/reader.c:4:9"}),
              ElementsAre("src/reader.c:4", "src/reader.c:1"));
}

TEST(BuildFailure, InventsNothingForOutputThatNamesNoCode) {
  EXPECT_THAT(build_places({"make: *** [all] Error 2", "/usr/include/x.h:3:1: error: no", ">>> referenced by", ""}),
              ElementsAre());
}

TEST(FeatureMacros, AreRecognisedByTheOptionsOwnWords) {
  EXPECT_TRUE(macro_stands_for("LIBXML_THREAD_ENABLED", "LIBXML2_WITH_THREADS"));
  EXPECT_TRUE(macro_stands_for("XML_CONTEXT_BYTES", "CONTEXT_BYTES=0"));
  EXPECT_TRUE(macro_stands_for("HAVE_SSL", "enable-ssl"));
  EXPECT_FALSE(macro_stands_for("HAVE_PTHREAD_H", "LIBXML2_WITH_THREADS"));
  EXPECT_FALSE(macro_stands_for("LIBXML_XPATH_ENABLED", "LIBXML2_WITH_XPTR"));
}

TEST(BuildMessages, TellALinkersNameFromAFileThatEndsLikeOne) {
  const auto place_in = [](const std::string& line) { return messages_in({line}).at(0).place; };
  EXPECT_EQ(place_in("src/field.c:3:1: error: expected ';'"), (FileLine{"src/field.c", 3}));
  EXPECT_EQ(place_in("/usr/bin/ld.lld: error: undefined symbol: f"), FileLine());
}

}  // namespace
}  // namespace faultline
