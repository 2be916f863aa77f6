#include <algorithm>
#include <cmath>

#include "model/state.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

const Member& first_member(const FitResult& result) { return result.model.state().members.front(); }

Options with(const std::function<void(Options&)>& change) {
  Options options = quick_options();
  change(options);
  return options;
}

TEST(Fit, EverySolverLearnsBothTasks) {
  for (const Solver solver : {Solver::adam, Solver::sgd, Solver::gd}) {
    const Options options{.hidden_layer_sizes = {{16}},
                          .n_members = 1,
                          .solver = solver,
                          .max_iter = solver == Solver::gd ? 300 : 30};
    const auto score = [&](Task task) {
      return evaluate(fit(make_rows(600, task), options).model, make_rows(300, task, 2));
    };
    EXPECT_GT(score(Task::classification)["accuracy"], 0.9) << name_of(solver);
    EXPECT_GT(score(Task::regression)["r2"], 0.92) << name_of(solver);
  }
}

TEST(Fit, AWeightOfZeroEqualsRemoval) {
  Dataset weighted = make_rows(300, Task::classification);
  std::vector<double> weights(300, 1);
  std::vector<bool> keep(300, true);
  for (std::size_t row = 0; row < 300; row += 7) {
    weights[row] = 0;
    keep[row] = false;
  }
  const Dataset removed{Table(weighted.inputs).filter(keep), Table(weighted.targets).filter(keep)};
  weighted.weights = numbers(weights);
  EXPECT_EQ(fit(weighted, quick_options()).model.to_bytes(),
            fit(removed, quick_options()).model.to_bytes());
}

TEST(Fit, InAFullBatchAWeightOfThreeEqualsThreeCopies) {
  const Options options{
      .hidden_layer_sizes = {{8}}, .alpha = 0.5, .n_bins = 4, .solver = Solver::gd, .max_iter = 50};
  const Dataset weighted{numbers({1, 2, 4, 8, 9}), numbers({0.5, 1, 0, 3, 2}),
                         numbers({1, 3, 1, 1, 2})};
  const Dataset copied{numbers({1, 2, 2, 2, 4, 8, 9, 9}), numbers({0.5, 1, 1, 1, 0, 3, 2, 2})};
  const Table probe = numbers({0, 3, 7});
  EXPECT_THAT(fit(weighted, options).model.predict(probe).values,
              Pointwise(DoubleNear(1e-5), fit(copied, options).model.predict(probe).values));
}

TEST(Fit, EarlyStoppingKeepsTheBestEpoch) {
  // The validation rows contradict the training rows, so training only makes them worse.
  const Dataset data{numbers({-1, 1, -2, 2}), numbers({-1.5, 1.5, -2.5, 2.5})};
  const Dataset opposed{data.inputs, numbers({1.5, -1.5, 2.5, -2.5})};
  const Options options{.hidden_layer_sizes = {{4}},
                        .n_members = 1,
                        .preprocessing = Preprocessing::none,
                        .max_iter = 100,
                        .learning_rate = Schedule::constant,
                        .n_iter_no_change = 5};
  const FitResult result = fit(data, options, {.validation = opposed});
  EXPECT_EQ(result.summary.stop_reason, StopReason::early_stopping);
  EXPECT_EQ(result.summary.epochs, 6U);
  const std::vector<double>& curve = first_member(result).validation_curve;
  ASSERT_LT(curve.front(), curve.back() * 0.99);
  EXPECT_NEAR(std::pow(evaluate(result.model, opposed)["rmse"], 2) / 2, curve.front(), 1e-5);
}

TEST(Fit, PatienceWaitsUntilTheRateHasStoppedRising) {
  const Options options = with([](Options& o) {
    o.max_iter = 50, o.n_iter_no_change = 1, o.tol = 0.999, o.early_stopping = false;
  });
  const Summary summary = fit(make_rows(100, Task::regression), options).summary;
  EXPECT_EQ(summary.stop_reason, StopReason::tol);
  EXPECT_EQ(summary.epochs, 10U);
}

TEST(Fit, StopsAtTheTargetLossOrTheTimeLimit) {
  const Dataset data = make_rows(150, Task::regression);
  const FitResult reached = fit(data, with([](Options& o) { o.target_loss = 0.2; }));
  EXPECT_EQ(reached.summary.stop_reason, StopReason::target_loss);
  EXPECT_EQ(std::ranges::count_if(first_member(reached).loss_curve,
                                  [](double loss) { return loss <= 0.2; }),
            1);
  const Options endless = with([](Options& o) {
    o.max_iter = 1'000'000'000, o.tol = 0, o.max_time = 0.05, o.n_members = 3;
  });
  const Summary timed = fit(data, endless).summary;
  EXPECT_EQ(timed.stop_reason, StopReason::max_time);
  EXPECT_EQ(timed.members, 3U);
}

TEST(Fit, DivergenceIsReportedWithTheEpochAndARemedy) {
  for (const Task task : {Task::regression, Task::classification}) {
    for (const Solver solver : {Solver::adam, Solver::sgd, Solver::gd}) {
      const Options options =
          with([&](Options& o) { o.solver = solver, o.learning_rate_init = 1e6; });
      EXPECT_THAT(error_of([&] { fit(make_rows(300, task), options); }),
                  testing::ContainsRegex("diverged in epoch [0-9]+.*lower learning_rate_init"));
    }
  }
}

TEST(Fit, LargeUnscaledTargetsAreNotDivergence) {
  const Dataset data{numbers({1, 2, 3}), numbers({1e5, 2e5, 3e5})};
  EXPECT_GT(
      fit(data, with([](Options& o) { o.preprocessing = Preprocessing::none; })).summary.train_loss,
      1e9);
}

TEST(Fit, RowsWithoutATargetAreCounted) {
  const Dataset data{numbers({1, 2, 3, 4, 5}), words({"a", "", "None", "NA", "a"})};
  const FitResult result = fit(data, quick_options());
  EXPECT_EQ(result.summary.rows_without_target, 2U);
  EXPECT_THAT(result.model.classes(), ElementsAre("None", "a"));
}

TEST(Fit, AnUnseenLevelIsNeutral) {
  Texts levels;
  std::vector<double> targets;
  for (int row = 0; row < 120; ++row) {
    levels.emplace_back(row % 4 == 0 ? "rare" : "common");
    targets.push_back(row % 4 == 0 ? 10.5 : 2.5);
  }
  const Options linear = with([](Options& o) { o.hidden_layer_sizes.emplace(), o.max_iter = 200; });
  const Model model = fit({words(levels), numbers(targets)}, linear).model;
  EXPECT_THAT(model.predict(words({"rare", "common", "new"})).values,
              Pointwise(DoubleNear(0.05), std::vector{10.5, 2.5, 4.5}));
}

TEST(PartialFit, ACopyWithItsOptimiserGoesOnExactlyLikeTheLiveModel) {
  const Options options = with([](Options& o) { o.dropout = 0.1; });
  const Model live = fit(make_rows(300, Task::classification), options).model;
  const auto go_on = [&](const Model& model) {
    return partial_fit(model, make_rows(40, Task::classification, 2), options).model.to_bytes();
  };
  EXPECT_EQ(go_on(Model::from_bytes(live.to_bytes(true))), go_on(live));
  EXPECT_NE(go_on(Model::from_bytes(live.to_bytes())), go_on(live));
}

TEST(PartialFit, RefusesToChangeTheNetwork) {
  const Dataset data = make_rows(40, Task::regression);
  const Model model = partial_fit({}, data, quick_options()).model;
  EXPECT_THAT(error_of([&] { partial_fit(model, data, {.hidden_layer_sizes = {{5}}}); }),
              HasSubstr("hidden_layer_sizes is [5], but the model"));
}

}  // namespace
}  // namespace shoal::test
