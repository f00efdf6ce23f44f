#include <gtest/gtest.h>

#include "source/labelled_program.hpp"

namespace faultline::testing {

using namespace source;
namespace {

TEST(JavaSlices, LeadFromAnAssertionThroughFieldsToTheirWriters) {
  const LabelledProgram code("Account.java", R"(
    class Account {
      final int LIMIT = -50;            // @limit
      int balance = 0;                  // @balance
      int calls = 0;                    // @calls
      boolean update(int x) {
        calls++;                        // @count
        int next = balance + x;         // @next
        if (next < LIMIT)               // @check
          return false;                 // @refuse
        this.balance = next;            // @store
        return true;                    // @accept
      }
    }
    class AccountTest {
      void deposit() {
        Account a = new Account();      // @new
        a.update(10);                   // @update
        assertEquals(10, a.balance);    // @assert
      }
    })");
  EXPECT_EQ(code.backward("assert"), "limit balance next check refuse store new update assert");
  EXPECT_EQ(code.forward("calls"), "calls count");
}

TEST(JavaSlices, SeeChangesToCollectionsAndArrays) {
  const LabelledProgram code("A.java", R"(
    class A {
      List<String> names;
      int[] marks;
      void add(String s) { names.add(s); }     // @add
      int peek() { return names.size(); }      // @peek
      void clear() {
        List<String> alias = names;            // @alias
        alias.clear();                         // @clear
      }
      void mark(int i) { marks[i] = 1; }       // @mark
      boolean empty() { return names.isEmpty(); }  // @empty
      int first() { return marks[0]; }         // @first
    })");
  EXPECT_EQ(code.backward("empty"), "add alias clear empty");
  EXPECT_EQ(code.backward("first"), "mark first");
}

TEST(JavaSlices, MakeAHandlerDependOnWhatMayThrow) {
  const LabelledProgram code("A.java", R"(
    class A {
      void check(int v) {
        if (v < 0)                          // @if
          throw new RuntimeException();     // @throw
      }
      int f(int v) {
        int r = 0;                          // @start
        int unused = 1;                     // @unused
        try {
          check(v);                         // @call
        } catch (RuntimeException e) {
          r = -1;                           // @handle
        }
        return r;                           // @return
      }
    })");
  EXPECT_EQ(code.backward("return"), "if throw start call handle return");
}

TEST(JavaSlices, FollowLabelsLambdasAndSwitchExpressions) {
  const LabelledProgram code("A.java", R"(
    class A {
      int f(int[][] rows, int k) {
        int found = 0;                      // @start
        outer:
        for (int[] row : rows) {            // @rows
          for (int cell : row) {            // @cells
            if (cell < 0) continue outer;   // @skip
          }
          found++;                          // @count
        }
        int step = 2;                       // @step
        IntUnaryOperator g = v -> v + step; // @lambda
        int size = switch (k) {             // @switch
          case 1 -> found;                  // @one
          default -> 0;                     // @default
        };
        return size;                        // @return
      }
    })");
  EXPECT_EQ(code.backward("return"), "start rows cells skip count switch one default return");
  EXPECT_EQ(code.forward("step"), "step lambda");
}

TEST(JavaCallGraph, ChoosesByClassHierarchyAndNumberOfArguments) {
  const LabelledProgram code("A.java", R"(
    interface Shape { int area(); }
    class Square implements Shape { Square() {} public int area() { return 4; } }
    class Cube extends Square { Cube(int side) {} public int area() { return 6 * super.area(); } }
    class Country { int area() { return 9; } int area(int year) { return 8; } }
    class A {
      Country home;
      Country find() { return home; }
      int any(Shape s) { return s.area(); }
      int cube(Cube c) { return c.area(); }
      int field() { return home.area(1990); }
      int chain() { return find().area(); }
      int library(Rectangle r) { return r.area(); }
      Object make() { return new Cube(2); }
      Object later() { return Country::area; }
    })");
  EXPECT_EQ(code.callees("any"), "Cube.area Shape.area Square.area");
  EXPECT_EQ(code.callees("cube"), "Cube.area");
  EXPECT_EQ(code.callees("Cube.area"), "Square.area");
  EXPECT_EQ(code.callees("field"), "Country.area");
  EXPECT_EQ(code.callees("chain"), "A.find Country.area");
  EXPECT_EQ(code.callees("library"), "");
  EXPECT_EQ(code.callees("make"), "Cube.Cube Square.Square");
  EXPECT_EQ(code.callees("later"), "Country.area Country.area");
}

TEST(JavaSlices, EnterAnonymousClassesWithTheirCapturedVariables) {
  const LabelledProgram code("A.java", R"(
    class A {
      void sort(List<Integer> list) {
        int sign = -1;                                       // @sign
        Collections.sort(list, new Comparator<Integer>() {   // @sort
          public int compare(Integer a, Integer b) {
            return sign * (a - b);                           // @compare
          }
        });
        show(list.get(0));                                   // @show
      }
    })");
  EXPECT_EQ(code.backward("show"), "sign sort compare show");
}

}  // namespace
}  // namespace faultline::testing
