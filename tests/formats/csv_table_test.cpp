#include "formats/csv_table.hpp"

#include <gmock/gmock.h>

#include "helpers/refusal.hpp"

namespace faultline::testing {

using namespace formats;
namespace {

using ::testing::HasSubstr;
using Cells = std::vector<std::vector<std::string>>;

Cells csv_cells(const std::string& text, const IsColumnName& is_column_name = {}) {
  const CsvTable table({"t.csv", text}, is_column_name);
  Cells cells;
  for (std::size_t index = 0; index <= table.size(); ++index) {
    cells.emplace_back();
    for (const Token& cell : index == 0 ? table.header() : table.row(index - 1)) cells.back().push_back(cell.text);
  }
  return cells;
}

double csv_number(const std::string& cell, char separator = '\t') {
  const CsvTable table({"t.csv", std::string("a") + separator + "b\nx" + separator + cell});
  return table.number(table.row(0)[1]);
}

TEST(CsvTable, ReadsEveryWayOfSavingOneTableAlike) {
  for (const char* text :
       {"a,b,c\n1,2,3\n", "a;b;c\n1;2;3", "a\tb\tc\n1\t2\t3\n", "\"a\", \"b\" ,c\n 1 ,\t2,\"3\"\n",
        "a,\tb,\tc\n1,\t2,\t3\n", "\na,b,c,,\n,,,,\n\n1,2,3,,\n \n", "Results, March\n\na;b;c\n1;2;3\n",
        "Results,,\n,,\na,b,c\n1,2,3\n", "sep=|\na|b|c\n1|2|3\n"}) {
    EXPECT_EQ(csv_cells(text), (Cells{{"a", "b", "c"}, {"1", "2", "3"}})) << text;
  }
}

TEST(CsvTable, FindsTheHeaderBelowATitleOfTheSameWidthByItsNames) {
  EXPECT_EQ(csv_cells("Risks, 2024\naction;risk\npay;1,5\n", [](std::string_view cell) { return cell == "risk"; }),
            (Cells{{"action", "risk"}, {"pay", "1,5"}}));
}

TEST(CsvTable, PointsAtACellTooManyAndAtAnOpenQuote) {
  EXPECT_THAT(refusal([] { csv_cells("a,b\n1,2\n3,4\n5,6,7\n"); }), HasSubstr("t.csv:4:5: error: this row has more"));
  EXPECT_THAT(refusal([] { csv_cells("a,b\n1,\"2\n"); }), HasSubstr("t.csv:2:3: error: this quotation never ends"));
  EXPECT_THAT(refusal([] { csv_cells("\n \n"); }), HasSubstr("empty"));
}

TEST(CsvTable, WritesNamesAsTextAndReadsThemBack) {
  const std::vector<std::string> names{"=1+1",       "-O2",    "@x",         "'=kept", "a,b",
                                       "say \"hi\"", "Grain ", "two\nlines", "-1.5"};
  const std::string line = csv_line(names);
  EXPECT_TRUE(line.starts_with("'=1+1,'-O2,'@x,''=kept,"));
  EXPECT_TRUE(line.ends_with(",-1.5\n"));
  EXPECT_EQ(csv_cells(line + line), (Cells{names, names}));
}

TEST(CsvTable, ReadsNumbersAsSpreadsheetsShowThem) {
  for (const char* text : {"1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "1.2345E+03", "+1234.50"}) {
    EXPECT_DOUBLE_EQ(csv_number(text), 1234.5) << text;
  }
  EXPECT_DOUBLE_EQ(csv_number("1,234,567"), 1234567);
  EXPECT_DOUBLE_EQ(csv_number("12.5 %"), 0.125);
  EXPECT_DOUBLE_EQ(csv_number("0,125"), 0.125);
  EXPECT_DOUBLE_EQ(csv_number("1.125"), 1.125);
}

TEST(CsvTable, RefusesNumbersThatHaveTwoReadingsOrNone) {
  EXPECT_THAT(refusal([] { csv_number("1,234"); }), HasSubstr("thousands"));
  EXPECT_THAT(refusal([] { csv_number("1.234", ';'); }), HasSubstr("thousands"));
  for (const char* text : {"nan", "inf", "1e999", "12 pieces", "1,2,3"}) {
    EXPECT_THAT(refusal([&] { csv_number(text); }), HasSubstr("is not a number")) << text;
  }
}

}  // namespace
}  // namespace faultline::testing
