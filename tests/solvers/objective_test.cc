#include <cmath>

#include "solvers/backprop_objective.h"
#include "solvers/precise_objective.h"
#include "support/engine_case.h"

namespace shoal::test {
namespace {

engine::Architecture small_with_everything(unsigned seed) {
  return {.sizes = {2, 4, 3, 2},
          .activation = static_cast<Activation>(seed % 8),
          .input_scales = seed % 2 == 0,
          .bin_edges = {{-1, 0, 0.5F, 1}, {}},
          .categories = {3}};
}

double total_weight(const EngineCase& test) {
  double total = 0;
  for (const auto& row : test.rows) total += row.weight;
  return total;
}

TEST(Objectives, BackpropAndNumericGradientsMatchTheReference) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const auto criterion = static_cast<Criterion>(seed % 7);
    if (criterion == Criterion::given_gradient) continue;
    const EngineCase test(small_with_everything(seed), criterion, 70, seed);
    const Doubles point = test.flat_weights();
    const FlatWeights flat(test.layout, 0.3);
    Doubles expected;
    const double loss = test.reference.loss(point, test.rows, &expected) + flat.penalty(point);
    for (std::size_t i = 0; i < point.size(); ++i)
      expected[i] = (expected[i] + flat.alpha(i) * point[i]) / total_weight(test);

    Team team(1);
    engine::Engine engine(test.layout, 70, engine::Purpose::training, team);
    BackpropObjective backprop(engine, test.pass(), {.count = 70}, flat);
    PreciseObjective numeric(test.pass(), {.count = 70}, flat, team, {});
    for (const auto& [objective, tolerance] :
         {std::pair<Objective*, double>{&backprop, 2e-5}, {&numeric, 2e-7}}) {
      Doubles gradient(point.size());
      EXPECT_NEAR(objective->evaluate(point, gradient), loss / total_weight(test), tolerance);
      EXPECT_LT(relative_error(gradient, expected), tolerance) << seed;
    }
  }
}

TEST(Objectives, ThePenaltySparesTheBiases) {
  const engine::Layout layout({.sizes = {2, 1}});
  EXPECT_DOUBLE_EQ(FlatWeights(layout, 0.5).penalty(Doubles{3, 4, 100}), 0.5 / 2 * 25);
}

TEST(Objectives, TheNormalMatrixMatchesFiniteDifferencesOfTheOutputs) {
  for (const unsigned seed : {1U, 2U, 6U}) {
    const EngineCase test(small_with_everything(seed), Criterion::squared_error, 150, seed);
    const Doubles point = test.flat_weights();
    const std::size_t size = point.size();
    Doubles expected(size * size);
    for (const auto& row : test.rows) {
      std::vector<Doubles> slopes;
      for (std::size_t i = 0; i < size; ++i) {
        Doubles moved = point;
        moved[i] += 1e-7;
        const Doubles at = test.reference.forward(point, row);
        const Doubles beside = test.reference.forward(moved, row);
        slopes.push_back({(beside[0] - at[0]) / 1e-7, (beside[1] - at[1]) / 1e-7});
      }
      for (std::size_t at = 0; at < expected.size(); ++at) {
        const Doubles& a = slopes[at / size];
        const Doubles& b = slopes[at % size];
        expected[at] += row.weight * (a[0] * b[0] + a[1] * b[1]) / total_weight(test);
      }
    }

    Team team(1);
    const FlatWeights flat(test.layout, 0);
    PreciseObjective objective(test.pass(), {.count = 150}, flat, team, {});
    Doubles gradient(size);
    Doubles normal(size * size);
    objective.linearise(point, gradient, normal);
    for (std::size_t column = 0; column < size; ++column) {
      for (std::size_t row = column; row < size; ++row)
        normal[row * size + column] = normal[column * size + row];
    }
    EXPECT_LT(relative_error(normal, expected), 1e-6);
    Doubles numeric(size);
    objective.evaluate(point, numeric);
    EXPECT_LT(relative_error(gradient, numeric), 1e-7);
  }
}

}  // namespace
}  // namespace shoal::test
