#include <gtest/gtest.h>

#include "source/labelled_program.hpp"

namespace faultline::testing {

using namespace source;
namespace {

TEST(CppSlices, FollowConstructorsMembersAndReferences) {
  const LabelledProgram code(std::vector<SourceText>{{"counter.hpp", R"(
    namespace app {
    class Counter {
     public:
      explicit Counter(int start) : count_(start) {}   // @construct
      void step();
      void read(int& into) const { into = count_; }    // @read
     private:
      int count_;
      int steps_ = 0;                                  // @steps
    };
    })"},
                                                     {"counter.cpp", R"(
    void app::Counter::step() {
      ++count_;                                        // @count
      ++steps_;                                        // @other
    }
    int f() {
      int start = 3;                                   // @start
      app::Counter counter(start);                     // @make
      counter.step();                                  // @step
      int value = 0;                                   // @value
      counter.read(value);                             // @call
      return value;                                    // @return
    })"}});
  EXPECT_EQ(code.backward("return"), "construct read count start make step value call return");
  EXPECT_EQ(code.forward("steps"), "steps other");
}

TEST(CppSlices, FollowContainersRangesAndLambdas) {
  const LabelledProgram code("a.cpp", R"(
    int f(int n) {
      std::vector<int> items;                          // @items
      std::vector<int> others;                         // @others
      items.push_back(n);                              // @push
      others.push_back(n);                             // @push_other
      for (int& item : items)                          // @for
        item *= 2;                                     // @double
      int sum = 0;                                     // @sum
      auto add = [&](int v) { sum += v; };             // @lambda
      if (auto size = items.size(); size > 0)          // @if
        return items[0];                               // @first
      return sum;                                      // @return
    })");
  EXPECT_EQ(code.backward("first"), "items push for double if first");
  EXPECT_EQ(code.forward("sum"), "sum lambda return");
}

TEST(CppCallGraph, CoversOverridesOverloadsOperatorsAndTemplates) {
  const LabelledProgram code("a.cpp", R"(
    struct Shape { virtual int area() const { return 0; } };
    struct Square : public Shape { Square(int) {} ~Square() {} int area() const override { return 4; } };
    struct Country { int area() const { return 9; } bool operator==(const Country&) const { return true; } };
    int scale(int a) { return a; }
    int scale(int a, int b, int c) { return a; }
    template <typename T> T same(T v) { return v; }
    int by_base(const Shape& s) { return s.area(); }
    int by_pointer(std::unique_ptr<Shape> s) { return s->area(); }
    int overload() { return scale(1, 2, 3) + same<int>(1); }
    bool compare(Country a, Country b) { return a == b; }
    void make() { auto s = std::make_unique<Square>(2); }
    )");
  EXPECT_EQ(code.callees("by_base"), "Shape.area Square.area");
  EXPECT_EQ(code.callees("by_pointer"), "Country.area Shape.area Square.area");
  EXPECT_EQ(code.callees("overload"), "same scale");
  EXPECT_EQ(code.callees("compare"), "Country.operator==");
  EXPECT_EQ(code.callees("make"), "Square.Square Square.Square");
}

}  // namespace
}  // namespace faultline::testing
