#include <gtest/gtest.h>

#include "scanning/read_text.hpp"

namespace faultline::testing {
namespace {

using scanning::Doubt;

class Names : public ::testing::Test, public TextReader {
 protected:
  /// In the text, "@0 ... @" stands for lines under #ifdef F0.
  void take(const std::string& text, bool is_cpp = false) {
    std::string whole;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool opens = text[at] == '@' && std::isdigit(text[at + 1]) != 0;
      whole += opens             ? std::string("\n#ifdef F") + text[++at] + '\n'
               : text[at] == '@' ? "\n#endif\n"
                                 : std::string(1, text[at]);
    }
    unit_ = read(whole, is_cpp);
  }

  [[nodiscard]] std::map<std::string, Condition> doubts(Doubt::Kind kind = Doubt::Kind::undeclared) const {
    std::map<std::string, Condition> all;
    for (const Doubt& doubt : unit_.doubts) {
      if (doubt.kind == kind) all[spellings.text(doubt.name)] |= doubt.where;
    }
    return all;
  }

  template <typename Items>
  [[nodiscard]] std::map<std::string, Condition> by_name(const Items& items) const {
    std::map<std::string, Condition> all;
    for (const auto& item : items) all[spellings.text(item.name)] |= item.where;
    return all;
  }

  scanning::UnitReading unit_;
};

using Expected = std::map<std::string, Condition>;

TEST_F(Names, DoubtsEachKindOfNameThatIsUsedBeyondItsDeclaration) {
  take(R"(@0 typedef int count; enum colour { RED }; int (*hook)(int unrelated); struct box { int a; };
          #define LIMIT 4
          @ struct pair { int left; @0 int right; @ };
          int f(struct pair* p @0 , int extra @ ) {
            @0 int local = 1, *second; @
            @1 count n = RED + LIMIT + local + *second + extra + p->right + p->left; struct box b; hook(n); goto out; @
            @0 out: @ return 0;
          })");
  Expected expected;
  for (const char* name : {"count", "RED", "LIMIT", "local", "second", "extra", "right", "box", "hook", "out"})
    expected[name] = where("!F0 F1");
  EXPECT_EQ(doubts(), expected);
}

TEST_F(Names, TellsAVariableThatIsUnusedFromOneThatIsOnlySet) {
  take("int f(int* p) { int n; @0 n = 1; @ @1 if (n == 1) *p = 2; @ return 0; }");
  EXPECT_EQ(doubts(Doubt::Kind::unused), (Expected{{"n", where("!F0 !F1")}, {"p", where("!F1")}}));
  EXPECT_EQ(doubts(Doubt::Kind::only_set), (Expected{{"n", where("F0 !F1")}}));
}

TEST_F(Names, EndsALocalNameWithItsBlock) {
  take("void f(void) { { int i; } @0 int i; @ @1 i = 1; @ }");
  EXPECT_EQ(doubts(), (Expected{{"i", where("!F0 F1")}}));
}

TEST_F(Names, FollowsBranchesThatOpenABraceEach) {
  take(
      "int f(int a) {\n#ifdef F0\nif (a) {\n#else\nwhile (a) {\n#endif\n a++; } return a; } @1 int g(void) { return 0; "
      "} @");
  EXPECT_TRUE(unit_.doubts.empty());
  EXPECT_EQ(by_name(unit_.definitions), (Expected{{"f", Condition::always()}, {"g", where("F1")}}));
}

TEST_F(Names, DoubtsBracketsThatMatchOnlyAtTimes) {
  take("void f(int a) { @0 if (a) { @ a++; @1 } @ }");
  EXPECT_EQ(doubts(Doubt::Kind::unbalanced).at(""), where("F0 !F1") | where("!F0 F1"));
}

TEST_F(Names, TellsDefinitionsFromDeclarations) {
  take(R"(extern int outside; int proto(void); typedef int (*callback)(void); int table[] = {1, 2}, plain;
          void (*pointer)(int); int (bracketed)(void) { return 0; } int old(a, b) int a; char* b; { return a; }
          __attribute__((weak)) int last(void) { return 1; })");
  Expected expected;
  for (const char* name : {"table", "plain", "pointer", "bracketed", "old", "last"})
    expected[name] = Condition::always();
  EXPECT_EQ(by_name(unit_.definitions), expected);
}

TEST_F(Names, DoubtsAStaticAssertionOnNumbers) {
  take("@0 #define N 64\n#else\n#define N 8 @ @1 _Static_assert((N + 1) < 32, \"too big\"); @");
  EXPECT_EQ(doubts(Doubt::Kind::assertion), (Expected{{"", where("F0 F1")}}));
}

TEST_F(Names, DoubtsTwoDefinitions) {
  take("@0 static int f(void) { return 0; } @ @1 static int f(void) { return 1; } @");
  EXPECT_EQ(doubts(Doubt::Kind::redefined), (Expected{{"f", where("F0 F1")}}));
}

TEST_F(Names, LeavesOutOfTheLinkWhatAConstantRulesOut) {
  take(R"(@0
          #define ON 1
          #else
          #define ON 0
          @ int f(int x) {
            if (ON && x) a(); else b();
            if (!ON) c(); else { d(); }
            x = ON ? e() : x || g();
            while (x) { if (ON) break; h(); }
            if (!(ON)) return 0;
            return i();
          })");
  const Condition on = where("F0");
  EXPECT_EQ(
      by_name(unit_.references),
      (Expected{
          {"a", on}, {"b", Condition::always()}, {"c", ~on}, {"d", on}, {"e", on}, {"g", ~on}, {"h", ~on}, {"i", on}}));
}

TEST_F(Names, ReadsClassesNamespacesAndTemplates) {
  take(R"(namespace net { template <class T, int N> struct List { T items[N]; };
          class Socket : public List<List<int, 1>, 2> {
           public:
            Socket(int n) : size_{n}, rest_(n) {}
            int read() const { return @1 cache_ + @ size_; }
            bool operator==(const Socket& other) const { return other.size_ == size_; }
            int write(int n); int write(char c);
           private:
            int size_, rest_; @0 int cache_; @
          };
          int Socket::write(int n) { auto f = [&](int k) { return k; }; return f(n); }
          @2 int Socket::write(char c) { return c; } @
          })",
       true);
  EXPECT_EQ(doubts(), (Expected{{"cache_", where("!F0 F1")}}));
  std::set<Condition> overloads;
  for (const scanning::Definition& definition : unit_.definitions) {
    if (spellings.text(definition.name) == "write") overloads.insert(definition.where);
  }
  EXPECT_EQ(overloads, (std::set{Condition::always(), where("F2")}));
}

}  // namespace
}  // namespace faultline::testing
