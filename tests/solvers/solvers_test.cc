#include <cmath>

#include "solvers/mini_batch.h"
#include "support/engine_case.h"

namespace shoal::test {
namespace {

/// The textbook rules, in double precision.
Doubles reference_epochs(const EngineCase& test, const MiniBatch::Settings& settings, int epochs,
                         std::size_t scales_end) {
  Doubles weights = test.flat_weights();
  std::vector<bool> penalised(weights.size(), true);
  std::size_t at = 0;
  for (const engine::Layer& layer : test.layout.layers()) {
    at += layer.inputs * layer.outputs;
    for (std::size_t unit = 0; unit < layer.outputs; ++unit) penalised[at++] = false;
  }
  for (std::size_t input = 0; input < scales_end; ++input) penalised[at++] = false;

  Doubles mean(weights.size());
  Doubles square(weights.size());
  double step = 0;
  for (int epoch = 0; epoch < epochs; ++epoch) {
    for (std::size_t first = 0; first < test.rows.size(); first += settings.batch_rows) {
      const std::vector batch(
          &test.rows[first],
          &test.rows[first] + std::min(settings.batch_rows, test.rows.size() - first));
      double total = 0;
      for (const auto& row : batch) total += row.weight;
      Doubles gradient;
      test.reference.loss(weights, batch, &gradient);
      ++step;
      for (std::size_t i = 0; i < weights.size(); ++i) {
        const double g = (gradient[i] + (penalised[i] ? settings.alpha * weights[i] : 0)) / total;
        const double rate = settings.rate.top;
        if (settings.solver == Solver::adam) {
          mean[i] = 0.9 * mean[i] + 0.1 * g;
          square[i] = 0.99 * square[i] + 0.01 * g * g;
          weights[i] -= rate * std::sqrt(1 - std::pow(0.99, step)) / (1 - std::pow(0.9, step)) *
                        mean[i] / (std::sqrt(square[i]) + settings.epsilon);
        } else {
          mean[i] = 0.8 * mean[i] - rate * g;
          weights[i] += settings.nesterov ? 0.8 * mean[i] - rate * g : mean[i];
        }
      }
    }
  }
  return weights;
}

MiniBatch::Settings settings_for(Solver solver, bool nesterov, std::size_t batch_rows) {
  return {.solver = solver,
          .rate = {Schedule::constant, 0.02},
          .batch_rows = batch_rows,
          .alpha = 0.5,
          .momentum = 0.8,
          .nesterov = nesterov,
          .beta_1 = 0.9,
          .beta_2 = 0.99,
          .epsilon = 1e-4};
}

class MiniBatchSteps : public OnEveryTarget {
 protected:
  void run(EngineCase& test, const MiniBatch::Settings& settings, std::size_t epochs) {
    engine::Engine engine(test.layout, settings.batch_rows, engine::Purpose::training, team_);
    MiniBatch solver(settings, engine, test.pass(), test.weights, state_, {}, test.rows.size());
    for (std::size_t epoch = 0; epoch < epochs; ++epoch)
      solver.run({.index = epoch, .count = epochs});
    state_ = {};
  }

 private:
  Team team_{2};
  engine::MomentState state_;
};

INSTANTIATE_TEST_SUITE_P(Simd, MiniBatchSteps, testing::ValuesIn(OnEveryTarget::targets()),
                         OnEveryTarget::name);

TEST_P(MiniBatchSteps, FollowTheTextbookRules) {
  const engine::Architecture narrow{.sizes = {3, 7, 2}, .activation = Activation::tanh};
  const engine::Architecture rich{.sizes = {2, 29, 25, 3},
                                  .activation = Activation::silu,
                                  .input_scales = true,
                                  .bin_edges = {{-1, 0, 0.5F, 1}, {}},
                                  .categories = {2}};
  struct Shape {
    const engine::Architecture& architecture;
    std::size_t rows;
    std::size_t batch;
  };
  for (const Shape& shape :
       {Shape{narrow, 70, 32}, Shape{rich, 130, 50}, Shape{rich, 1100, 1100}}) {
    for (const auto& settings : {settings_for(Solver::adam, false, shape.batch),
                                 settings_for(Solver::sgd, false, shape.batch),
                                 settings_for(Solver::sgd, true, shape.batch)}) {
      EngineCase test(shape.architecture, Criterion::cross_entropy, shape.rows, 3);
      const Doubles expected =
          reference_epochs(test, settings, 2, shape.architecture.input_scales ? 2 : 0);
      ASSERT_GT(relative_error(test.flat_weights(), expected), 1e-3);
      run(test, settings, 2);
      EXPECT_LT(relative_error(test.flat_weights(), expected), 2e-5) << shape.rows;
    }
  }
}

TEST_P(MiniBatchSteps, LeaveTheLevelsThatABatchLacksAlone) {
  EngineCase test({.sizes = {1, 4, 1}, .activation = Activation::tanh, .categories = {500}},
                  Criterion::squared_error, 20, 1);
  const Doubles before = test.flat_weights();
  run(test, settings_for(Solver::adam, false, 20), 1);
  const Doubles after = test.flat_weights();
  for (std::size_t level = 0; level < 500; ++level) {
    const bool seen = std::ranges::any_of(
        test.rows, [&](const auto& row) { return row.inputs[1] == static_cast<double>(level); });
    const std::size_t at = before.size() - 4 * (500 - level);
    // Adam's first step is the rate, whatever the gradient.
    EXPECT_NEAR(std::abs(after[at] - before[at]), seen ? 0.02 : 0, seen ? 0.015 : 0) << level;
  }
}

TEST(RateSchedule, RisesToItsTopAndFallsToZero) {
  const RateSchedule rate{Schedule::cosine, 3};
  EXPECT_DOUBLE_EQ(rate.at(0), 0);
  EXPECT_DOUBLE_EQ(rate.at(1.0 / 15), 1.5);
  EXPECT_DOUBLE_EQ(rate.at(RateSchedule::kPeak), 3);
  EXPECT_NEAR(rate.at(1), 0, 1e-12);
}

}  // namespace
}  // namespace shoal::test
