#include <algorithm>
#include <cmath>
#include <random>

#include "support/engine_case.h"

namespace shoal::test {
namespace {

using engine::Engine;
using engine::Purpose;

class Gradient : public OnEveryTarget {
 protected:
  Team team_{2};
};

INSTANTIATE_TEST_SUITE_P(Simd, Gradient, testing::ValuesIn(OnEveryTarget::targets()),
                         OnEveryTarget::name);

TEST_P(Gradient, MatchesTheDoubleReferenceOnOddShapes) {
  for (unsigned seed = 0; seed < 56; ++seed) {  // each activation with each loss
    SCOPED_TRACE(seed);
    const EngineCase test = EngineCase::random(seed);
    Engine engine(test.layout, test.rows.size(), Purpose::training, team_);
    engine::LossSum sum;
    const Doubles actual = test.gradient(engine, test.pass(), sum);
    Doubles expected;
    const double loss = test.reference.loss(test.flat_weights(), test.rows, &expected);
    EXPECT_LT(relative_error(actual, expected), 2e-5);
    if (test.reference.criterion == Criterion::given_gradient) continue;
    EXPECT_NEAR(sum.loss, loss, 1e-5 * loss);
    EXPECT_NEAR(Engine(test.layout, 100, Purpose::inference, team_)
                    .loss(test.pass(), {.count = test.rows.size()})
                    .loss,
                loss, 1e-5 * loss);
  }
}

TEST_P(Gradient, MatchesFiniteDifferencesAlongRandomDirections) {
  for (unsigned seed = 100; seed < 124; ++seed) {
    const EngineCase test = EngineCase::random(seed);
    Engine engine(test.layout, test.rows.size(), Purpose::training, team_);
    engine::LossSum sum;
    const Doubles gradient = test.gradient(engine, test.pass(), sum);
    std::mt19937 random(seed);
    Doubles ahead = test.flat_weights();
    Doubles behind = ahead;
    constexpr double kStep = 1e-8;
    double slope = 0;
    double norm = 0;
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      const double direction = std::normal_distribution<double>()(random);
      ahead[i] += kStep * direction;
      behind[i] -= kStep * direction;
      slope += gradient[i] * direction;
      norm = std::hypot(norm, gradient[i]);
    }
    const double difference =
        test.reference.loss(ahead, test.rows) - test.reference.loss(behind, test.rows);
    EXPECT_NEAR(slope, difference / (2 * kStep), 1e-4 * norm) << seed;
  }
}

TEST_P(Gradient, SumsBatchesOfSeveralGroups) {
  const std::vector<std::pair<engine::Architecture, std::size_t>> shapes{
      {{.sizes = {2, 3, 2}, .activation = Activation::logistic}, 140'001},
      {{.sizes = {25, 26, 2}, .activation = Activation::tanh, .categories = {7}}, 2101}};
  for (const auto& [architecture, rows] : shapes) {
    const EngineCase test(architecture, Criterion::cross_entropy, rows, 3);
    ASSERT_GT(rows, engine::Plan(test.layout, rows).group_rows());
    Engine engine(test.layout, rows, Purpose::training, team_);
    engine::LossSum sum;
    Doubles expected;
    test.reference.loss(test.flat_weights(), test.rows, &expected);
    EXPECT_LT(relative_error(test.gradient(engine, test.pass(), sum), expected), 2e-5);
  }
}

TEST_P(Gradient, OutputsMatchTheReferenceInAnyOrderOfRows) {
  for (unsigned seed = 200; seed < 216; ++seed) {
    const EngineCase test = EngineCase::random(seed);
    std::vector<std::uint32_t> order;
    Doubles expected;
    for (std::size_t row = test.rows.size(); row-- > 0;) {
      order.push_back(static_cast<std::uint32_t>(row));
      std::ranges::copy(test.reference.forward(test.flat_weights(), test.rows[row]),
                        std::back_inserter(expected));
    }
    std::vector<float> outputs(expected.size());
    Engine(test.layout, order.size(), Purpose::inference, team_)
        .predict(test.pass(), {order.data(), 0, order.size()}, outputs.data());
    EXPECT_LT(relative_error({outputs.begin(), outputs.end()}, expected), 5e-6) << seed;
  }
}

TEST_P(Gradient, ActivationsAreAccurateFromTinyToHugeInputs) {
  std::vector<float> inputs{0, 1e30F, -1e30F};
  for (int step = -60; step < 27; ++step)
    inputs.insert(inputs.end(), {std::exp2(static_cast<float>(step) / 4),
                                 -std::exp2(static_cast<float>(step) / 4)});
  for (int index = 0; index < 8; ++index) {
    const auto activation = static_cast<Activation>(index);
    const std::vector<float> outputs =
        Network({1, 1, 1}, activation).forward(std::vector<float>{1, 0, 1, 0}, inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const double expected = reference_activation(activation, inputs[i]);
      EXPECT_NEAR(outputs[i], expected, 2e-6 * std::abs(expected) + 1e-7)
          << index << " at " << inputs[i];
    }
  }
}

TEST_P(Gradient, DropoutHasTheGradientOfItsOwnLoss) {
  EngineCase test({.sizes = {5, 40, 30, 2}, .activation = Activation::silu},
                  Criterion::squared_error, 90, 1);
  Engine engine(test.layout, 90, Purpose::training_with_dropout, team_);
  const Doubles start = test.flat_weights();
  const auto run = [&](const Doubles& direction, double step, float rate, engine::LossSum& sum) {
    std::vector<float> flat(start.size());
    for (std::size_t i = 0; i < flat.size(); ++i)
      flat[i] = static_cast<float>(start[i] + step * direction[i]);
    test.weights = test.layout.pack(flat);
    engine::Pass pass = test.pass();
    pass.dropout = {rate, 7};
    return test.gradient(engine, pass, sum);
  };
  engine::LossSum ahead;
  engine::LossSum behind;
  const Doubles gradient = run(start, 0, 0.3F, ahead);
  EXPECT_GT(relative_error(gradient, run(start, 0, 0, behind)), 0.01);
  double squares = 0;
  for (const double value : gradient) squares += value * value;
  run(gradient, 1e-3, 0.3F, ahead);
  run(gradient, -1e-3, 0.3F, behind);
  EXPECT_NEAR((ahead.loss - behind.loss) / 2e-3, squares, 0.01 * squares);
}

TEST_P(Gradient, DropoutDropsItsShareAndKeepsTheMean) {
  // One hidden unit that is always 1, passed straight to the output.
  const engine::Layout layout({.sizes = {1, 1, 1}});
  const engine::Packed weights = layout.pack(std::vector<float>{0, 1, 1, 0});
  const std::vector<float> inputs(20'000);
  std::vector<float> outputs(inputs.size());
  Engine(layout, 256, Purpose::training_with_dropout, team_)
      .predict({.layout = &layout,
                .weights = weights.data(),
                .samples = {inputs.data()},
                .dropout = {0.2F, 5}},
               {.count = inputs.size()}, outputs.data());
  EXPECT_NEAR(static_cast<double>(std::ranges::count(outputs, 0.0F)), 4000, 200);
  EXPECT_FLOAT_EQ(std::ranges::max(outputs), 1.25F);
}

}  // namespace
}  // namespace shoal::test
