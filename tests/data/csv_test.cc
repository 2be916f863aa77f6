#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "core/files.h"
#include "core/json.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

Texts rows_of(std::string_view text, const ReadOptions& options = {}) {
  return spell_rows(read_text(text, options).table);
}

std::string error_in(std::string_view text, const ReadOptions& options = {}) {
  return error_of([&] { read_text(text, options); });
}

TEST(Csv, AHeaderNeverBecomesARow) {
  EXPECT_THAT(rows_of("x,y\n1,11\n2,12\n"), ElementsAre("x|y", "1|11", "2|12"));
  EXPECT_THAT(rows_of("x,y\n1,11"), ElementsAre("x|y", "1|11"));
  EXPECT_THAT(rows_of("0,1,2\n5,3,9\n"), ElementsAre("0|1|2", "5|3|9"));
  EXPECT_THAT(rows_of("850,852,854,fat\n1,5,2,7\n3,1,2,8\n"),
              ElementsAre("850|852|854|fat", "1|5|2|7", "3|1|2|8"));
  EXPECT_THAT(rows_of("cap,smell\nx,a\nx,b\n"), ElementsAre("cap|smell", "'x'|'a'", "'x'|'b'"));
}

TEST(Csv, AFirstRowOfDataIsKept) {
  EXPECT_THAT(rows_of("1,11,g\n2,12,h\n"), ElementsAre("1|11|'g'", "2|12|'h'"));
  EXPECT_THAT(rows_of("?,11\n2,12\n3,13\n"), ElementsAre("|11", "2|12", "3|13"));
  EXPECT_THAT(rows_of("x,a\nx,b\ny,a\n"), ElementsAre("'x'|'a'", "'x'|'b'", "'y'|'a'"));
}

TEST(Csv, EveryUsualDialectGivesTheSameTable) {
  const Texts expected{"a|b c|y", "1.5|2|'u'", "-0.25|1200|'v'", "3||'u'"};
  for (const char* text : {
           "a,b c,y\n1.5,2,u\n-0.25,1200,v\n3,,u\n",
           "\uFEFFa,b c,y\r\n1.5,2,u\r\n-0.25,1200,v\r\n3,NA,u",
           "a,b c,y\r1.5,2,u\r-0.25,1200,v\r3,?,u\r",
           "a\tb c\ty\n1.5\t2\tu\n-2.5e-1\t1.2E3\tv\n3\t\tu\n",
           "a;b c;y\n1,5;2;u\n-0,25;1.200;v\n3;#N/A;u\n",
           "sep=|\na|b c|y\n1.5|2|u\n-0.25|1200|v\n3|null|u\n",
           "\"a\",\"b c\",\"y\"\n\"1,5\",\"2\",\"u\"\n\"-0,25\",\"1200\",\"v\"\n\"3\",\"\",\"u\"\n",
           " a , b c , y \n 1.5 , 2 , u \n-0.25, \"1,200\" ,v\n3, ,u\n",
           "a \"b c\" y\n  1.5   2 u\n-0.25 1200 v \n3 NaN u\n",
           "a,b c,y,\n1.5,2,u,\n\n-0.25,1200,v,\n,,,\n3,,u,\n\n\n",
           "a,b c,y\n1.5,2,u,\n-0.25,1200,v,\n3,,u,\n",
           "Pump survey\n# made up\n\na,b c,y\n1.5,2,u\n-0.25,1200,v\n3,,u\n",
           "Survey,,\nYear,2024,\n,,\na,b c,y\n1.5,2,u\n-0.25,1200,v\n3,,u\n",
       }) {
    EXPECT_EQ(rows_of(text), expected) << text;
  }
}

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineEnds) {
  EXPECT_THAT(rows_of("n,t\n1,\"a,\"\"b\"\"\nc\"\n2,5\" disk\n"),
              ElementsAre("n|t", "1|'a,\"b\"\nc'", "2|'5\" disk'"));
}

TEST(Csv, GapsAndRepeatsInAHeaderAreNamedAsPandasDoes) {
  EXPECT_EQ(rows_of(",a,a\n0,5,6\n1,7,8\n").front(), "Unnamed: 0|a|a.1");
  EXPECT_THAT(rows_of("\"a\",\"b\"\n\"1\",5,6\n\"2\",7,8\n"),
              ElementsAre("Unnamed: 0|a|b", "1|5|6", "2|7|8"));
}

TEST(Csv, ARaggedRowNamesItsLineAndColumn) {
  EXPECT_THAT(
      error_in("a,b,c\n1,\"x\ny\",3\n\n4,5\n6,7,8\n"),
      HasSubstr("line 5: this row has 2 fields, but the table has 3 columns; column 3 is absent"));
  EXPECT_THAT(error_in("1,2\n3,4,5\n6,7\n"), HasSubstr("line 2"));
  EXPECT_THAT(error_in("1,2\n3,4,5\n6,7,8\n9,1,2\n"), HasSubstr("line 1"));
  EXPECT_THAT(error_in("a,b\n1,2\n3,\"open\n4,5\n"),
              HasSubstr("line 3: a quote opens here and never closes"));
  EXPECT_THAT(error_in("a,b\n1,2\n3,\"open\n4,\"x\"\n"),
              HasSubstr("line 3: a quote opens here and closes"));
}

TEST(Csv, AnAmbiguousFileNamesTheFlagThatSettlesIt) {
  const char* thousands = "a;b\n1.234;1\n5.678;2\n";
  EXPECT_THAT(error_in(thousands), testing::AllOf(HasSubstr("line 2"), HasSubstr("--decimal")));
  EXPECT_EQ(rows_of(thousands, {.decimal = ','})[1], "1234|1");
  EXPECT_EQ(rows_of(thousands, {.decimal = '.'})[1], "1.234|1");

  const char* odd_start = "7,oops\n1,2\n3,4\n5,6\n";
  EXPECT_THAT(error_in(odd_start), testing::AllOf(HasSubstr("\"oops\""), HasSubstr("--no-header")));
  EXPECT_EQ(rows_of(odd_start, {.header = true})[0], "7|oops");
  EXPECT_EQ(rows_of(odd_start, {.known_names = {"oops"}})[0], "7|oops");
  EXPECT_EQ(rows_of(odd_start, {.header = false})[0], "7|'oops'");
}

TEST(Csv, OtherEncodingsMustBeNamed) {
  const char* latin = "a,b\n1,caf\xE9\n2,tea\n";
  EXPECT_THAT(error_in(latin), testing::AllOf(HasSubstr("line 2"), HasSubstr("--encoding")));
  EXPECT_EQ(rows_of(latin, {.encoding = "windows-1252"})[1], "1|'caf\u00E9'");
  const std::string_view wide(
      "\xFF\xFEx\0\n\0"
      "7\0",
      8);
  EXPECT_THAT(error_in(wide), HasSubstr("--encoding"));
  EXPECT_THAT(rows_of(wide, {.encoding = "utf-16"}), ElementsAre("x", "7"));
}

TEST(Csv, InputPastALimitIsRefused) {
  EXPECT_THAT(error_in("a,b\n1,2\n3," + std::string((1 << 20) + 1, 'x') + "\n"),
              HasSubstr("line 3: a field is longer than the limit"));
  std::string row;
  for (int i = 0; i <= 100'000; ++i) row += "1,";
  EXPECT_THAT(error_in(row + "1\n", {.separator = ','}), HasSubstr("limit of 100,000 columns"));
  EXPECT_THAT(error_in(""), HasSubstr("no rows"));
}

TEST(CsvThreads, ChunksJoinInOrderWithTheirWordsAndLines) {
  constexpr std::size_t kRows = 30'000;
  const std::string filler(80, 'x');
  std::string text = "n,note\r\n";
  for (std::size_t row = 0; row < kRows; ++row)
    text += fmt::format("{},\"{}\r\n{}\"\r\n", row, row % 977, filler);
  for (const int threads : {1, 3}) {
    const Table table = read_text(text, {.n_jobs = threads}).table;
    const Texts rows = spell_rows(table);
    ASSERT_EQ(rows.size(), kRows + 1);
    for (std::size_t row = 0; row < kRows; ++row)
      ASSERT_EQ(rows[row + 1], fmt::format("{}|'{}\r\n{}'", row, row % 977, filler));
    EXPECT_THAT(table.describe(1, kRows - 1), HasSubstr("line 60000, column 2 (\"note\")"));
    EXPECT_THAT(error_in(text + "1\r\n" + text.substr(8) + "1,2,3\r\n", {.n_jobs = threads}),
                HasSubstr("line 60002:"));
  }
}

TEST(Csv, ALargeFileKeepsWholeNumbersAndOffsetsExactly) {
  constexpr std::size_t kRows = 70'000;
  std::string text = "id,time,x,pad\n";
  const std::string padding(220, ' ');
  for (std::size_t row = 0; row < kRows; ++row)
    text += fmt::format("{},{}.25,0.{},{}0\n", 16'777'217 + row * 1001, 1'700'000'000 + row,
                        1 + row % 9, padding);
  const Table table = read_text(text).table;
  const Texts rows = spell_rows(table);
  EXPECT_EQ(rows[1], fmt::format("16777217|1700000000.25|{}|0", static_cast<double>(0.1F)));
  EXPECT_THAT(rows.back(), testing::StartsWith("86846216|1700069999.25|"));
}

TEST(Csv, TheCsvSpectrumSuiteParsesToItsValues) {
  const char* data = std::getenv("SHOAL_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (data == nullptr) GTEST_SKIP() << "SHOAL_DATA is not set";
  const std::filesystem::path suite = std::filesystem::path(data) / "csv-suite";
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(suite / "csvs")) {
    Texts names;
    Texts expected{""};
    for (const Json& row : Json::parse(
             read_bytes(suite / "json" / entry.path().filename().replace_extension("json")))) {
      Texts cells;
      names.clear();
      for (const auto& [name, value] : row.items()) {
        names.push_back(name);
        cells.push_back(value.get<std::string>().empty() ? ""
                                                         : "'" + value.get<std::string>() + "'");
      }
      expected.push_back(fmt::to_string(fmt::join(cells, "|")));
    }
    expected.front() = fmt::to_string(fmt::join(names, "|"));
    EXPECT_EQ(spell_rows(read_file(entry.path(), {.text_columns = names}).table), expected)
        << entry.path();
    ++files;
  }
  EXPECT_EQ(files, 11U);
}

}  // namespace
}  // namespace shoal::test
