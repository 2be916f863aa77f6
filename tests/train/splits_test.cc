#include "train/splits.h"

#include <random>
#include <set>

#include "support/helpers.h"

namespace shoal::test {
namespace {

/// One input, which is `row % distinct`, and a class that follows it.
EncodedRows repeating_rows(std::size_t count, std::size_t distinct) {
  EncodedRows rows{.count = count, .width = 1};
  for (std::size_t row = 0; row < count; ++row) {
    rows.inputs.push_back(static_cast<float>(row % distinct));
    rows.labels.push_back(row % distinct < distinct / 5 ? 1 : 0);
  }
  return rows;
}

TEST(Splits, IdenticalRowsStayTogetherAndClassesKeepTheirShares) {
  for (const std::size_t distinct : {200U, 140'000U}) {
    const EncodedRows rows = repeating_rows(2 * distinct, distinct);
    const Split split = split_for_member(Units::of_identical_rows(rows, 0), rows.labels, 0.1, 0);
    std::vector<int> held(distinct);
    double positives = 0;
    for (const std::uint32_t row : split.validation) {
      ++held[row % distinct];
      positives += rows.labels[row];
    }
    EXPECT_EQ(std::ranges::count(held, 1), 0);
    const auto size = static_cast<double>(split.validation.size());
    EXPECT_NEAR(size / static_cast<double>(rows.count), 0.1, 0.005);
    EXPECT_NEAR(positives / size, 0.2, 0.01);
    EXPECT_EQ(split.training.size() + split.validation.size(), rows.count);
  }
}

TEST(Splits, MembersValidateOnDifferentRows) {
  const Units units = Units::of_identical_rows(repeating_rows(100, 100), 0);
  std::set<std::uint32_t> seen;
  for (std::size_t member = 0; member < 10; ++member) {
    for (const std::uint32_t row : split_for_member(units, {}, 0.1, member).validation)
      EXPECT_TRUE(seen.insert(row).second);
  }
  EXPECT_EQ(seen.size(), 100U);
}

TEST(Splits, AClassOfOneRowIsAlwaysTrainedOn) {
  EncodedRows rows = repeating_rows(20, 20);
  rows.labels[13] = 2;
  const Units units = Units::of_identical_rows(rows, 0);
  for (std::size_t member = 0; member < 4; ++member)
    EXPECT_THAT(split_for_member(units, rows.labels, 0.25, member).training, testing::Contains(13));
}

TEST(Splits, AGroupStaysOnOneSide) {
  Units units = Units::of_groups(words({"a", "b", "c", "a", "b", "c"}));
  units.deal({}, 0);
  const Split split = split_for_member(units, {}, 0.1, 0);
  ASSERT_EQ(split.validation.size(), 2U);
  EXPECT_EQ(split.validation[0] + 3, split.validation[1]);
}

TEST(Splits, TheLatestRowsValidate) {
  const Units units =
      Units::of_times(words({"2024-03-01", "2023-12-31", "2024-03-01", "2024-01-15"}), {});
  EXPECT_THAT(split_for_member(units, {}, 0.3, 1).validation, ElementsAre(0, 2));
}

TEST(CrossValidation, CannotScoreByRememberingCopiesOrSubjects) {
  // Labels are random, so only a leak can beat chance.
  std::mt19937 random(1);
  std::vector<double> subjects;
  std::vector<double> labels;
  std::vector<double> noise;
  for (int subject = 0; subject < 60; ++subject) {
    labels.insert(labels.end(), 5, static_cast<double>(random() % 2));
    subjects.insert(subjects.end(), 5, subject);
    for (int copy = 0; copy < 5; ++copy) noise.push_back(static_cast<double>(random() % 100'000));
  }
  Options options = quick_options();
  options.categorical_features = {{"1"}};
  const auto accuracy = [&](const Dataset& data) {
    double sum = 0;
    for (const Scores& fold : cross_validate(data, 3, options)) sum += fold["accuracy"];
    return sum / 3;
  };
  Dataset data{numbers(subjects), numbers(labels)};
  EXPECT_LT(accuracy(data), 0.7);
  data.inputs.add_numbers("", noise);
  EXPECT_GT(accuracy(data), 0.9);
  data.groups = numbers(subjects);
  EXPECT_LT(accuracy(data), 0.7);
}

TEST(CrossValidation, ByTimeNeverSeesTheFuture) {
  // The target jumps in the last third, which a model of the earlier rows cannot know.
  std::vector<double> times;
  std::vector<double> targets;
  for (int row = 0; row < 90; ++row) {
    times.push_back(row);
    targets.push_back(row < 60 ? 0.5 : 100.5);
  }
  const auto folds = cross_validate(
      {.inputs = numbers(times), .targets = numbers(targets), .times = numbers(times)}, 2,
      quick_options());
  EXPECT_NEAR(folds.at(0)["rmse"], 0, 0.5);
  EXPECT_NEAR(folds.at(1)["rmse"], 100, 0.5);
}

TEST(Splits, VeryManyDistinctRowsKeepTheirCopiesBesideThem) {
  std::vector<double> values(280'000);
  for (int row = 0; double& value : values) value = row++ % 140'000;
  const Dataset data{.inputs = numbers(values), .targets = numbers(values)};
  const Options options{
      .hidden_layer_sizes = std::vector<std::int64_t>{}, .solver = Solver::gd, .max_iter = 1};
  const std::size_t held = fit(data, options).summary.validation_rows;
  EXPECT_NEAR(static_cast<double>(held), 28'000, 1000);
  EXPECT_EQ(held % 2, 0U);
  for (const Scores& fold : cross_validate(data, 2, options)) {
    EXPECT_NEAR(static_cast<double>(fold.rows), 140'000, 2000);
    EXPECT_EQ(fold.rows % 2, 0U);
  }
}

}  // namespace
}  // namespace shoal::test
