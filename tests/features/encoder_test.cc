#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "features/column_types.h"
#include "features/fit_encoder.h"
#include "features/statistics.h"
#include "features/targets.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;
using Floats = std::vector<float>;

Encoder fitted(const Table& table, const Options& options = {}, const Floats& weights = {}) {
  Team team(1);
  return fit_encoder(table, {options, weights}, team, {}).encoder;
}

Floats encoded(const Encoder& encoder, const Table& table) {
  Floats room(table.rows() * encoder.row_width());
  TableEncoder(encoder, table).encode({0, table.rows()}, room.data());
  return room;
}

/// `pattern` filled in with 0, 1, 2 and so on.
Texts counted(std::string_view pattern, int count, const Texts& more = {}) {
  Texts texts = more;
  for (int i = 0; i < count; ++i) texts.push_back(fmt::format(fmt::runtime(pattern), i));
  return texts;
}

ColumnType type_of(const Table& table) { return type_column(table, 0, {}).type; }

TEST(ColumnTypes, FollowTheCells) {
  EXPECT_EQ(type_of(words({"1", "2.5", "NA", "-"})), ColumnType::number);
  EXPECT_EQ(type_of(words({"Yes", "no", "", "NO"})), ColumnType::boolean);
  EXPECT_EQ(type_of(words({"y", "f", "y", "f"})), ColumnType::category);
  EXPECT_EQ(type_of(words({"1", "2", "3+", "3+", "1"})), ColumnType::category);
  EXPECT_EQ(type_of(words({"13/01/2024", "02/03/2024"})), ColumnType::date);
  EXPECT_EQ(type_of(words(counted("name {}", 30))), ColumnType::identifier);
}

TEST(ColumnTypes, WholeNumbersAreIdentifiersOnlyByName) {
  const std::vector<double> distinct{1, 2, 3, 4, 5, 6};
  EXPECT_EQ(type_of(numbers(distinct, "PassengerId")), ColumnType::identifier);
  EXPECT_EQ(type_of(numbers(distinct, "Unnamed: 0")), ColumnType::identifier);
  EXPECT_EQ(type_of(numbers(distinct, "day")), ColumnType::number);
  EXPECT_EQ(type_of(numbers(distinct, "paid")), ColumnType::number);
  EXPECT_EQ(type_of(numbers({7, 7, 9, 9, 7, 9}, "shop_id")), ColumnType::category);
}

TEST(ColumnTypes, AStrayWordIsReportedUnlessAnOptionExplainsIt) {
  const Table table = words(counted("{}", 40, {"1", "1O", "oops"}), "x");
  EXPECT_THAT(error_of([&] { fitted(table); }),
              HasSubstr("row 2, column 1 (\"x\"): expected a finite number, but found \"1O\""));
  EXPECT_TRUE(fitted(table, {.missing_values = {{"1O", "oops"}}}).columns()[0].flags_missing);
  EXPECT_EQ(fitted(table, {.categorical_features = {{"x"}}}).columns()[0].levels.size(), 42U);
  EXPECT_THAT(error_of([] { fitted(numbers({1, INFINITY})); }),
              HasSubstr("row 2, column 1: expected a finite number, but found infinity"));
}

TEST(ColumnTypes, StockPhrasesAmongMeasurementsAreMissingAndSaidSo) {
  const Encoder encoder = fitted(words(counted("{}.5", 20, Texts(5, "not tested")), "x"));
  EXPECT_EQ(encoder.columns()[0].type, ColumnType::number);
  EXPECT_EQ(describe_columns(encoder, {}).back().text,
            "Taken as missing among the numbers of \"x\": \"not tested\".");
}

TEST(ColumnTypes, AnAmbiguousDateAsksForTheOrder) {
  const Table table = words({"01/02/2024", "03/02/2024"});
  EXPECT_THAT(error_of([&] { fitted(table); }),
              testing::AllOf(HasSubstr("01/02/2024"), HasSubstr("--date-order")));
  EXPECT_EQ(fitted(table, {.date_order = DateOrder::day_first}).columns()[0].center, 1'706'832'000);
}

TEST(Encoder, AModelOfIsoDatesReadsASpreadsheetsIfTheirOrderShows) {
  const Table iso = words({"2024-02-01", "2024-02-13"});
  EXPECT_EQ(encoded(fitted(iso), words({"01/02/2024", "13/02/2024"})), encoded(fitted(iso), iso));
  EXPECT_EQ(encoded(fitted(iso), words({"2/1/2024", "2/13/2024"})), encoded(fitted(iso), iso));
  EXPECT_THAT(error_of([&] { encoded(fitted(iso), words({"01/02/2024"})); }),
              HasSubstr("order of day and month"));
}

TEST(Encoder, RobustScalingMatchesWorkedValues) {
  // The median is 3 and the quartiles are 2 and 4.
  const Table table = numbers({1, 2, 3, 4, 11, NAN});
  EXPECT_THAT(encoded(fitted(table), table),
              Pointwise(FloatNear(1e-6F), Floats{-0.9486833F, 0, -0.4931970F, 0, 0, 0, 0.4931970F,
                                                 0, 2.4F, 0, 0, 1}));
}

TEST(Encoder, UnitsAndOffsetsDoNotMatter) {
  for (const Preprocessing preprocessing : {Preprocessing::robust, Preprocessing::standard}) {
    const auto encode = [&](double unit, double offset) {
      const Table table = numbers({offset, offset + unit, offset + 2 * unit, offset + 7 * unit});
      return encoded(fitted(table, {.preprocessing = preprocessing}), table);
    };
    for (const auto& [unit, offset] : {std::pair{1e-9, 0.0}, {1e12, 0}, {1, 1.7e12}}) {
      EXPECT_THAT(encode(unit, offset), Pointwise(FloatNear(1e-6F), encode(1, 0)));
    }
  }
}

TEST(Encoder, ConstantAndEmptyColumnsSayNothingLaterEither) {
  Table table = numbers({5, 5});
  table.add_numbers("", {NAN, NAN});
  Table later = numbers({900});
  later.add_numbers("", {3});
  EXPECT_THAT(encoded(fitted(table), later), ElementsAre(0));
}

TEST(Encoder, AWeightOfThreeEqualsThreeCopies) {
  for (const Preprocessing preprocessing : {Preprocessing::robust, Preprocessing::standard}) {
    const InputColumn weighted =
        fitted(numbers({1, 2, 4, 8}), {.preprocessing = preprocessing}, {1, 1, 1, 3}).columns()[0];
    const InputColumn copied =
        fitted(numbers({1, 2, 4, 8, 8, 8}), {.preprocessing = preprocessing}).columns()[0];
    EXPECT_DOUBLE_EQ(weighted.center, copied.center);
    EXPECT_DOUBLE_EQ(weighted.scale, copied.scale);
  }
}

TEST(Encoder, TheModelOwnsItsLevels) {
  const Encoder encoder = fitted(words({"b", "a", "b", "NA", "7", "b", "a"}));
  EXPECT_THAT(encoder.columns()[0].levels, ElementsAre("b", "a", "", "7"));
  EXPECT_THAT(encoded(encoder, words({" a", "new", "?"})), ElementsAre(0, 2, 0, 0, 0, 3));
  EXPECT_THAT(encoded(encoder, numbers({7, 8, NAN})), ElementsAre(0, 4, 0, 0, 0, 3));
}

TEST(Encoder, DatesGetTheCyclesThatTheyRepeat) {
  const InputColumn days = fitted(words({"2020-01-01", "2020-03-05", "2022-07-09"})).columns()[0];
  EXPECT_THAT(days.periods, ElementsAre(7 * 86400, 365.2425 * 86400));
  const Table hours = words({"2020-01-01 00:00", "2020-01-02 06:00"});
  const Floats inputs = encoded(fitted(hours), hours);
  EXPECT_THAT((Floats{inputs[1], inputs[2], inputs[4], inputs[5]}),
              Pointwise(FloatNear(1e-6F), Floats{0, 1, 1, 0}));
}

TEST(Distribution, ACommonValueUsesUpOneEdgeOnly) {
  std::vector<Distribution::Point> points{{0, 900}};
  for (int value = 1; value <= 90; ++value) points.push_back({static_cast<double>(value), 1});
  EXPECT_THAT(Distribution(points).edges(4), ElementsAre(0, 30, 60, 90));
  EXPECT_THAT(Distribution({{1, 5}, {2, 1}, {3, 9}}).edges(4), ElementsAre(1, 2, 3));
}

TEST(Targets, TheTaskFollowsTheirLook) {
  const auto task_of = [](const Table& targets) {
    return choose_task({Table(targets.rows()), targets}, {});
  };
  const auto pair = [](const std::vector<double>& first, const std::vector<double>& second) {
    Table table = numbers(first);
    table.add_numbers("", second);
    return table;
  };
  EXPECT_EQ(task_of(words({"a", "b"})), Task::classification);
  EXPECT_EQ(task_of(numbers({3, 700, 3, 700})), Task::classification);
  EXPECT_EQ(task_of(numbers({11, 12, 13})), Task::regression);
  EXPECT_EQ(task_of(numbers({0.5, 1.5, 0.5, 1.5})), Task::regression);
  EXPECT_EQ(task_of(pair({0, 1, 1}, {1, 0, 0})), Task::classification);
  EXPECT_EQ(task_of(pair({0, 1, 1}, {1, 0, 1})), Task::multilabel);
  EXPECT_EQ(task_of(pair({0, 1, 1}, {1, 0, 2})), Task::regression);
}

TEST(Targets, ClassesAreSortedAndKeepTheirSpelling) {
  TargetCodec codec{.task = Task::classification};
  EXPECT_THAT(fit_classes(codec, words({"10", "+9", "9.0", "-1"})), ElementsAre(2, 1, 1, 0));
  EXPECT_THAT(codec.classes, ElementsAre("-1", "+9", "10"));
  std::vector<double> many(10'001);
  std::ranges::iota(many, 0);
  EXPECT_THAT(error_of([&] { fit_classes(codec, numbers(many)); }),
              HasSubstr("limit of 10,000 classes"));
}

}  // namespace
}  // namespace shoal::test
