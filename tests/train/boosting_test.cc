#include <cmath>
#include <numbers>

#include "model/tally.h"
#include "support/helpers.h"
#include "train/boost_weights.h"

namespace shoal::test {
namespace {

using testing::FloatEq;
using Floats = std::vector<float>;

Floats weights_of(const BoostWeights& weights, std::size_t rows) {
  return {weights.by_row(), weights.by_row() + rows};
}

TEST(BoostWeights, FollowARoundWorkedByHand) {
  BoostWeights weights({.count = 4}, 4, {});
  const Floats misses{0, 1, 0, 0};
  EXPECT_DOUBLE_EQ(weights.error(misses), 0.25);
  EXPECT_DOUBLE_EQ(vote_for(0.25, 2).value_or(0), std::log(3));
  weights.raise(misses, std::log(3));
  EXPECT_THAT(weights_of(weights, 4),
              ElementsAre(FloatEq(2.0F / 3), FloatEq(2), FloatEq(2.0F / 3), FloatEq(2.0F / 3)));
  EXPECT_FALSE(vote_for(weights.error(misses), 2));
}

TEST(BoostWeights, MoreClassesLowerTheBar) {
  EXPECT_DOUBLE_EQ(vote_for(0.5, 3).value_or(0), std::numbers::ln2);
  EXPECT_FALSE(vote_for(0.7, 3));
}

TEST(BoostWeights, RememberARowThatAFloatWouldHaveLost) {
  BoostWeights weights({.count = 2}, 2, Floats{1, 3});
  for (const Floats& misses : {Floats{1, 0}, Floats{0, 1}}) {
    for (int round = 0; round < 100; ++round) weights.raise(misses, 8);
  }
  EXPECT_NEAR(weights.by_row()[0], 0.5, 1e-3);
}

TEST(BoostWeights, DrawTheTrainingRowsByWeight) {
  Floats given(20'000, 1);
  std::vector<std::uint32_t> odd;
  for (std::uint32_t row = 1; row < given.size(); row += 2) odd.push_back(row);
  std::fill_n(given.begin(), 10'000, 3);
  const BoostWeights weights({odd.data(), 0, odd.size()}, given.size(), given);
  const auto drawn = weights.draw({0, RandomUse::resample});
  EXPECT_EQ(std::ranges::count_if(drawn, [](auto row) { return row % 2 == 1; }), 10'000);
  EXPECT_NEAR(
      static_cast<double>(std::ranges::count_if(drawn, [](auto row) { return row < 10'000; })),
      7500, 150);
}

TEST(Tally, TakesTheWeightedMedianOrTheSharesOfTheVote) {
  const Options options{.hidden_layer_sizes = {{2}}, .max_iter = 1, .n_estimators = 1};
  Tally median(fit(make_rows(30, Task::regression), options).model.state());
  median.reset(2);
  median.add(Floats{5, 1}, 1);
  median.add(Floats{1, 2}, 1.5);
  median.add(Floats{9, 0}, 2);
  EXPECT_THAT(median.result(), ElementsAre(5, 1));

  Tally votes(fit(make_rows(30, Task::classification), options).model.state());
  votes.reset(1);
  votes.add(Floats{90, -90}, 1);
  votes.add(Floats{0, 0.1F}, 3);
  EXPECT_THAT(votes.result(), ElementsAre(0.25, 0.75));
}

/// Rows on a line, whose class changes at each of `cuts`.
Dataset stripes(const std::vector<double>& cuts) {
  std::vector<double> places;
  Texts labels;
  for (int row = 0; row < 120; ++row) {
    places.push_back(row);
    labels.emplace_back(
        std::ranges::count_if(cuts, [&](double cut) { return row > cut; }) % 2 == 1 ? "a" : "b");
  }
  return {.inputs = numbers(places), .targets = words(labels)};
}

TEST(Boosting, StopsAtAPerfectMember) {
  const FitResult result = fit(stripes({60}), {.n_estimators = 50});
  EXPECT_EQ(result.summary.members, 1U);
  const Scores scores = evaluate(result.model, stripes({60}));
  EXPECT_EQ(scores["accuracy"], 1);
  EXPECT_LT(scores["log_loss"], 0.01);
}

TEST(Boosting, SurvivesUselessMembers) {
  const Dataset coin{.inputs = numbers({1, 1, 2, 2}), .targets = words({"a", "b", "a", "b"})};
  const FitResult result = fit(coin, {.max_iter = 5, .n_estimators = 5});
  EXPECT_EQ(result.summary.members, 1U);
  EXPECT_THAT(result.model.predict(coin.inputs).values,
              testing::Each(testing::DoubleNear(0.5, 0.05)));
}

TEST(Boosting, RunsTwoHundredRoundsOnNearlySeparableRows) {
  Dataset data = stripes({60});
  std::vector<double> places(120);
  data.inputs.read_numbers(0, 0, places);
  places[100] = 5;
  data.inputs = numbers(places);
  for (const Solver solver : {Solver::rprop, Solver::lbfgs, Solver::adam}) {
    const Model model = fit(data, {.hidden_layer_sizes = {{2}},
                                   .solver = solver,
                                   .max_iter = 15,
                                   .n_estimators = 200,
                                   .boost_rate = 1})
                            .model;
    EXPECT_GT(evaluate(Model::from_bytes(model.to_bytes()), data)["accuracy"], 0.98);
  }
}

TEST(Boosting, SingleUnitsLearnWhatNoneOfThemCan) {
  const Dataset data = stripes({25, 80});
  for (const bool resample : {false, true}) {
    Options options{.hidden_layer_sizes = {{1}},
                    .solver = Solver::lbfgs,
                    .n_estimators = 1,
                    .boost_rate = 1,
                    .resample = resample};
    EXPECT_LT(evaluate(fit(data, options).model, data)["accuracy"], 0.8);
    options.n_estimators = 150;
    EXPECT_GT(evaluate(fit(data, options).model, data)["accuracy"], 0.9) << resample;
  }
}

TEST(Boosting, ARoundCanGoOnFromThePreviousNetwork) {
  // At so low a rate the row weights stay level, and three rounds of one step are three steps.
  const Dataset data = make_rows(100, Task::regression);
  Options options{.hidden_layer_sizes = {{4}}, .solver = Solver::gd, .max_iter = 3};
  const Model plain = fit(data, options).model;
  options.max_iter = 1;
  options.n_estimators = 3;
  options.boost_rate = 1e-6;
  options.round_init = RoundInit::previous;
  const Model boosted = fit(data, options).model;
  EXPECT_THAT(boosted.state().members.back().weights,
              testing::Pointwise(testing::FloatNear(1e-5F), plain.state().members[0].weights));
}

TEST(Threads, EverySolverAndBoostingGiveTheSameBytesOnAnyCount) {
  const std::vector<Options> runs{
      {.solver = Solver::quickprop},
      {.solver = Solver::rprop},
      {.solver = Solver::lbfgs},
      {.hidden_layer_sizes = {{12}}, .solver = Solver::lm},
      {.hidden_layer_sizes = {{2}}, .solver = Solver::rprop, .gradient = Gradient::numeric},
      {.batch_size = 1000, .n_estimators = 3},
      {.solver = Solver::rprop,
       .n_estimators = 3,
       .round_init = RoundInit::previous,
       .resample = true}};
  const Dataset data = make_rows(2000, Task::regression);
  for (Options options : runs) {
    options.max_iter = 3;
    options.n_jobs = 1;
    const std::string alone = fit(data, options).model.to_bytes();
    for (const int threads : {2, 3, 7}) {
      options.n_jobs = threads;
      const FitResult result = fit(data, options);
      EXPECT_GT(result.summary.threads, 1U);
      EXPECT_EQ(result.model.to_bytes(), alone) << threads;
    }
  }
}

}  // namespace
}  // namespace shoal::test
