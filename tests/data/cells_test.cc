#include <fmt/format.h>

#include <charconv>
#include <random>

#include "data/dates.h"
#include "data/numbers.h"
#include "data/words.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

using data::parse_date;
using data::parse_number;

TEST(Numbers, TheQuickScanAgreesWithFromChars) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double value = std::ldexp(std::uniform_real_distribution<double>(-1, 1)(random),
                                    static_cast<int>(random() % 20));
    const std::string text =
        fmt::format("{:.{}f},{}", value, random() % 10, i % 2 == 0 ? "" : "1.2,\u00E5\u00E5");
    double scanned = 0;
    double expected = 0;
    ASSERT_EQ(data::scan_plain_decimal(text, '.', scanned),
              std::from_chars(text.data(), &text.back(), expected).ptr);
    ASSERT_EQ(scanned, expected) << text;
  }
}

TEST(Numbers, SpreadsheetFormsHaveTheirValues) {
  for (const auto& [text, value] : {std::pair{"+4", 4.0},
                                    {"1E3", 1000},
                                    {".5", 0.5},
                                    {"1,234.5", 1234.5},
                                    {"1 234 567", 1234567},
                                    {"1'000", 1000},
                                    {"$1,200", 1200},
                                    {"-$5", -5},
                                    {"(7.5)", -7.5},
                                    {"12.5%", 0.125},
                                    {"3 \u20AC", 3},
                                    {"\u22122", -2}}) {
    EXPECT_EQ(parse_number(text), value) << text;
  }
  EXPECT_EQ(parse_number("1.234,5", ','), 1234.5);
  EXPECT_EQ(parse_number("-1,5e2", ','), -150);
}

TEST(Numbers, HalfNumbersAreNotNumbers) {
  for (const char* text : {"", "-", "12abc", "1.2.3", "1,23", "0,123", "1234,567", "0x10", "1e",
                           "--1", "nan", "$", "1 2", "3-4"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_number("1.5", ','), std::nullopt);
}

TEST(Dates, UsualFormsGiveTheSameDay) {
  constexpr double kLeapDay = 1'709'164'800;
  for (const char* text :
       {"2024-02-29", "2024/2/29", "29.02.2024", "29 Feb 2024", "29-Feb-24", "February 29, 2024",
        "2024-02-29T00:00:00Z", "2024-02-29 12:00 AM", "2024-02-29 05:30:00+05:30"}) {
    EXPECT_EQ(parse_date(text), kLeapDay) << text;
  }
  EXPECT_EQ(parse_date("2024-02-29 1:02:03.5 pm"), kLeapDay + 13 * 3600 + 123.5);
  EXPECT_EQ(parse_date("2/29/24", DateOrder::month_first), kLeapDay);
  EXPECT_EQ(parse_date("29/2/2024", DateOrder::day_first), kLeapDay);
}

TEST(Dates, ImpossibleAndAmbiguousOnesAreRefused) {
  for (const char* text : {"2023-02-29", "2024-13-01", "01/02/2024", "1.2.10", "2024", "10 20 30",
                           "2024-01-01 25:00", "March"}) {
    EXPECT_EQ(parse_date(text), std::nullopt) << text;
  }
}

TEST(Words, SpellingsOfOneLevelShareAKey) {
  for (const char* text : {"+1", "1.0", " 01 ", "TRUE"})
    EXPECT_EQ(data::level_key(text), data::level_key(1.0)) << text;
  EXPECT_EQ(data::level_key("0.1"), data::level_key(static_cast<double>(0.1F)));
  EXPECT_NE(data::level_key("12345678901234567890"), data::level_key("12345678901234567891"));
  EXPECT_NE(data::level_key("t"), data::level_key("y"));
}

}  // namespace
}  // namespace shoal::test
