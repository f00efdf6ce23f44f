#include "trace/undefined_symbols.hpp"

#include "support/folder_listing.hpp"
#include "trace/definitions.hpp"
#include "trace/symbol_tables.hpp"
#include "traced_project.hpp"

namespace faultline::trace {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class UndefinedSymbols : public TracedProject {
 protected:
  void SetUp() override {
    write("use.c", "void note(void);\nvoid use(void) { note(); }\n");
    write("note.c", "\nvoid note(void) {}\n");
  }

  /// Each as "SYMBOL in SOURCE by ACTION".
  std::vector<std::string> after(const std::string& script) {
    const BuildTrace trace = build(script);
    found = undefined_symbols(trace, folders, list_files_below(root));
    std::vector<std::string> lines;
    lines.reserve(found.size());
    for (const UndefinedSymbol& one : found) {
      lines.push_back(one.symbol + " in " + folders.relative(one.source) + " by " +
                      name_of(trace.actions[one.action], folders));
    }
    return lines;
  }

  std::vector<UndefinedSymbol> found;
};

TEST_F(UndefinedSymbols, AStaticLibraryLacksAUnitThatWasNotCompiled) {
  ASSERT_THAT(after("gcc -c use.c && ar rc libp.a use.o"), ElementsAre("note in use.c by compile use.c"));
  EXPECT_EQ(found[0].defined_in, path("note.c"));
  EXPECT_EQ(found[0].defined_at_line, 2);
  EXPECT_THAT(after("gcc -c use.c note.c && ar rc libp.a use.o note.o"), IsEmpty());
}

TEST_F(UndefinedSymbols, ASharedLibraryLacksADefinitionUnderAGuard) {
  write("note.c", "#ifdef LOG\nvoid note(void) {}\n#endif\n");
  EXPECT_THAT(after("gcc -fPIC -c use.c note.c && gcc -shared use.o note.o -o libp.so"),
              ElementsAre("note in use.c by link libp.so"));
  EXPECT_THAT(after("gcc -fPIC -shared use.c -o libp.so"), ElementsAre("note in use.c by link libp.so"));
}

TEST_F(UndefinedSymbols, AnImplicitDeclarationCountsUnlessTheCLibraryHasTheName) {
  write("use.c", "int use(void) { return nowhere() + getpid() + atexit(0); }\n");
  for (const std::string compiler : {"gcc", "gcc -fdiagnostics-color", "clang"}) {
    ASSERT_THAT(after(compiler + " -Wno-error=implicit-function-declaration -c use.c"),
                ElementsAre("nowhere in use.c by compile use.c"));
    EXPECT_EQ(found[0].evidence, UndefinedSymbol::Evidence::implicitly_declared);
  }
}

TEST_F(UndefinedSymbols, NamesOfCxxAreDemangled) {
  write("use.cpp", "namespace net { struct Port { void shut(int); }; }\nvoid use(net::Port& p) { p.shut(1); }\n");
  write("other.cpp", "void Door::shut(int) {}\n");
  EXPECT_THAT(after("g++ -c use.cpp"), IsEmpty());
  write("wire.cpp", "namespace net {\nvoid Port::shut(int) {}\n}\n");
  EXPECT_THAT(after("g++ -c use.cpp"), ElementsAre("net::Port::shut(int) in use.cpp by compile use.cpp"));
}

TEST_F(UndefinedSymbols, ObjectsForLinkTimeOptimisationAreUnderstood) {
  EXPECT_THAT(after("gcc -flto -c use.c"), ElementsAre("note in use.c by compile use.c"));
  EXPECT_THAT(after("gcc -c use.c && gcc -flto -c note.c"), IsEmpty());
  EXPECT_THAT(after("gcc -c use.c && clang -flto -c note.c"), IsEmpty());
}

TEST_F(UndefinedSymbols, APluginMayTakeSymbolsFromItsHostOrAnotherLibrary) {
  EXPECT_THAT(after("gcc -fPIC -shared use.c -o plugin.so"), IsEmpty());
  EXPECT_THAT(after("gcc -fPIC -shared use.c -o libp.so && gcc -fPIC -shared note.c -o libq.so"), IsEmpty());
}

TEST_F(UndefinedSymbols, WeakSymbolsCallbacksAndRunTimeLibrariesAreNoFaults) {
  write("use.c",
        "__attribute__((weak)) void note(void);\nvoid hook(void), tick(void);\n"
        "void use(int* p) { note(); hook(); tick(); *p = 1; }\n");
  write("examples/hooks.c", "void hook(void) {}\n");
  write("tool.c", "void tick(void) {}\nint main(void) {}\n");
  EXPECT_THAT(after("gcc -c --coverage -fsanitize=address,undefined use.c"), IsEmpty());
}

TEST_F(UndefinedSymbols, ACopyOfAnOutsideFunctionIsNoEvidence) {
  scratch.write("outside/zip.h", "void zip(void);\n");
  write("use.c", "#include <zip.h>\nchar* strsep();\nvoid use(void) { zip(); strsep(); }\n");
  write("compat.c", "void zip(void) {}\nchar* strsep() { return 0; }\n");
  EXPECT_THAT(after("gcc -I../outside -c use.c"), IsEmpty());
}

TEST_F(UndefinedSymbols, AMemberThatAProgramLeavesOutIsNoFault) {
  write("main.c", "int main(void) {}\n");
  EXPECT_THAT(after("gcc -c use.c && ar rc libp.a use.o && gcc main.c -L. -lp"), IsEmpty());
}

TEST_F(UndefinedSymbols, DamagedFilesAreReadWithinTheirBounds) {
  build("gcc -c use.c && ar rc libp.a use.o");
  const std::string whole = read("libp.a");
  EXPECT_THAT(symbols_of(whole).defined, ElementsAre("use"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = '\xff';
    EXPECT_LE(symbols_of(damaged).defined.size() + symbols_of(whole.substr(0, at)).defined.size(), whole.size());
  }
}

TEST(Definitions, AreToldFromDeclarationsAndUses) {
  EXPECT_THAT(defined_names(tokens_of(R"(
int declared(void); extern int elsewhere; static int hidden(void) { return 0; } struct tag; typedef int name;
/* int commented(void) {} */
#define MACRO(x) int inside(void) {}
API(int) first(int (*f)(void)) {
#if A
  if (a) {
#else
  if (b) {
#endif
    called("}");
  }
}
extern "C" { const char* table[3] = {0}; int counter; }
)")),
              ElementsAre("first", "table", "counter"));
}

}  // namespace
}  // namespace faultline::trace
