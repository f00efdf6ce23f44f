#include <gtest/gtest.h>

#include "source/labelled_program.hpp"

namespace faultline::testing {

using namespace source;
namespace {

TEST(CSlices, SeparateTheSumFromTheProductInOneLoop) {
  const LabelledProgram code("a.c", R"(
    void f(int n) {            // @n
      int sum = 0;             // @sum
      int product = 1;         // @product
      int i = 1;               // @i
      while (i <= n) {         // @while
        sum += i;              // @add
        product *= i;          // @multiply
        i++;                   // @next
      }
      printf("%d", sum);       // @show_sum
      printf("%d", product);   // @show_product
    })");
  EXPECT_EQ(code.backward("show_product"), "n product i while multiply next show_product");
  EXPECT_EQ(code.forward("sum"), "sum add show_sum");
  EXPECT_EQ(code.forward("next"), "while add multiply next show_sum show_product");
}

TEST(CSlices, LeaveOutADefinitionThatEveryPathOverwrites) {
  const LabelledProgram code("a.c", R"(
    int f(int c) {
      int x = 1;      // @dead
      int y = 1;      // @alive
      if (c) {        // @if
        x = 2;        // @then
        y = 2;        // @other
      } else
        x = 3;        // @else
      use(y);         // @y
      return x;       // @x
    })");
  EXPECT_EQ(code.backward("x"), "if then else x");
  EXPECT_EQ(code.backward("y"), "alive if other y");
}

TEST(CSlices, FollowEarlyExitsAndJumps) {
  const LabelledProgram code("a.c", R"(
    int f(int a, int b) {
      int r = 0;              // @start
      if (a)                  // @if
        goto done;            // @goto
      for (int i = 0; i < b; i++) {  // @for
        if (i == 3)           // @third
          break;              // @break
        r = i;                // @set
      }
      other();                // @other
    done:
      return r;               // @return
    })");
  EXPECT_EQ(code.backward("return"), "start if goto for third break set return");
  EXPECT_EQ(code.backward("other"), "if goto other");
}

TEST(CSlices, FallThroughCasesUntilABreak) {
  const LabelledProgram code("a.c", R"(
    void f(int k) {
      int x = 0;     // @start
      switch (k) {   // @switch
        case 1:
          x = 1;     // @one
        case 2:
          use(x);    // @two
          x = 2;     // @set
          break;
        default:
          use(x);    // @default
      }
    })");
  EXPECT_EQ(code.backward("two"), "start switch one two");
  EXPECT_EQ(code.backward("default"), "start switch default");
}

TEST(CSlices, ReturnOnlyToTheCallThatTheyEnteredBy) {
  const LabelledProgram code("a.c", R"(
    int twice(int v) {
      return 2 * v;          // @body
    }
    void f(void) {
      int a = 1;             // @a
      int b = 2;             // @b
      int c = twice(a);      // @c
      int d = twice(b);      // @d
    })");
  EXPECT_EQ(code.backward("c"), "body a c");
  EXPECT_EQ(code.forward("a"), "body a c");
  EXPECT_EQ(code.backward("body"), "body a b c d");
  EXPECT_EQ(code.forward("body"), "body c d");
}

TEST(CSlices, CrossFilesThroughGlobalsAndKeepStaticsApart) {
  const LabelledProgram code(std::vector<SourceText>{{"a.c", R"(
    int total = 0;                    // @total
    static int own = 1;               // @own_a
    void add(int n) { total += n * own; }  // @add
    )"},
                                                     {"b.c", R"(
    extern int total;
    static int own = 2;               // @own_b
    void fill(void) { add(5); }       // @fill
    int get(void) { return total; }   // @get
    )"}});
  EXPECT_EQ(code.backward("get"), "total own_a add fill get");
  EXPECT_EQ(code.forward("own_b"), "own_b");
}

TEST(CSlices, TellFieldsApartByNameAndType) {
  const LabelledProgram code("a.c", R"(
    struct box { int size; int kind; };
    typedef struct { int size; } bag;
    typedef struct box *box_ptr;
    void a(box_ptr b) { b->size = 1; }         // @box
    void b(struct box *b) { b->kind = 2; }     // @kind
    void c(bag *b) { b->size = 3; }            // @bag
    int get(struct box *b) { return b->size; } // @get
    )");
  EXPECT_EQ(code.backward("get"), "box get");
}

TEST(CSlices, FollowWritesThroughPointers) {
  const LabelledProgram code("a.c", R"(
    void store(int *to) {
      *to = 7;                 // @store
    }
    void pass_on(int *to) { store(to); }  // @pass
    int peek(int *at) { return *at; }     // @peek
    void f(char *text) {
      int x = 0, y = 0;        // @start
      char copy[8];
      int *p = &y;             // @alias
      pass_on(&x);             // @call
      peek(&x);                // @harmless
      *p = 3;                  // @through
      strcpy(copy, text);      // @strcpy
      use(x);                  // @x
      use(y);                  // @y
      puts(copy);              // @copy
      puts(text);              // @text
    })");
  EXPECT_EQ(code.backward("x"), "store pass start call x");
  EXPECT_EQ(code.backward("y"), "start alias through y");
  EXPECT_EQ(code.backward("copy"), "strcpy copy");
  EXPECT_EQ(code.backward("text"), "text");
}

TEST(CSlices, JoinTheLinesOfOneStatement) {
  const LabelledProgram code("a.c", R"(
    int f(int a) {
      int b = 2;     // @b
      int c = a +    // @first
              b;     // @second
      return c;      // @return
    })");
  EXPECT_EQ(code.forward("b"), "b first second return");
}

TEST(CSlices, TakeBothBranchesOfAnIfdefAndLookIntoMacros) {
  const LabelledProgram code("a.c", R"(
#define TWICE(v) scale(v, 2)
    int scale(int v, int by) { return v * by; }  // @scale
    int f(void) {
      int x;
#ifdef BIG
      x = TWICE(4);   // @big
#else
      x = 1;          // @small
#endif
      return x;       // @return
    })");
  EXPECT_EQ(code.backward("return"), "scale big small return");
}

TEST(CCallGraph, LetsAPointerCallAnyFittingFunctionWhoseAddressIsTaken) {
  const LabelledProgram code("a.c", R"(
    int one(int a) { return a; }
    int other(int a) { return -a; }
    int never_taken(int a) { return 0; }
    int two(int a, int b) { return a + b; }
    struct ops { int (*run)(int); } table[] = {{one}, {other}};
    int (*adder)(int, int) = two;
    int by_field(struct ops *o) { return o->run(1); }
    int by_global(void) { return adder(1, 2); }
    int by_parameter(int (*f)(int)) { return (*f)(1); }
    void by_library(int *v) { qsort(v, 2, 4, two); }
    )");
  EXPECT_EQ(code.callees("by_field"), "one other");
  EXPECT_EQ(code.callees("by_global"), "two");
  EXPECT_EQ(code.callees("by_parameter"), "one other");
  EXPECT_EQ(code.callees("by_library"), "two");
}

}  // namespace
}  // namespace faultline::testing
