#include <cmath>
#include <limits>

#include "solvers/lbfgs.h"
#include "solvers/levenberg_marquardt.h"
#include "solvers/line_search.h"
#include "support/engine_case.h"

namespace shoal::test {
namespace {

using testing::DoubleNear;

/// Rosenbrock's valley, as the errors 10 (y - x^2) and 1 - x. Its bottom is at (1, 1).
class Valley : public LeastSquares {
 public:
  double evaluate(std::span<const double> point, std::span<double> gradient) override {
    const double across = 10 * (point[1] - point[0] * point[0]);
    const double along = 1 - point[0];
    if (!gradient.empty()) {
      gradient[0] = -20 * point[0] * across - along;
      gradient[1] = 10 * across;
    }
    return (across * across + along * along) / 2;
  }

  void linearise(std::span<const double> point, std::span<double> gradient,
                 std::span<double> normal) override {
    evaluate(point, gradient);
    normal[0] = 400 * point[0] * point[0] + 1;
    normal[1] = -200 * point[0];
    normal[3] = 100;
  }
};

void expect_the_bottom(FullBatch& solver, std::size_t most_steps) {
  double value = 12.1;
  for (std::size_t step = 0; step < most_steps && !solver.converged(); ++step) {
    const double next = solver.run({.index = step, .count = most_steps});
    EXPECT_LE(next, std::exchange(value, next));
  }
  EXPECT_TRUE(solver.converged());
  EXPECT_THAT(solver.point(), ElementsAre(DoubleNear(1, 1e-9), DoubleNear(1, 1e-9)));
}

// Steepest descent takes thousands of steps from this start.
TEST(Lbfgs, CrossesRosenbrocksValley) {
  Valley valley;
  Lbfgs solver(10, valley, {-1.2, 1});
  expect_the_bottom(solver, 60);
}

TEST(LevenbergMarquardt, CrossesRosenbrocksValley) {
  Valley valley;
  LevenbergMarquardt solver(valley, {-1.2, 1});
  expect_the_bottom(solver, 40);
}

TEST(LevenbergMarquardt, TakesAFirstStepWorkedByHand) {
  // At (1, 0) the gradient is (200, -100), J'J is [401 -200; -200 100] and the damping 4.01.
  Valley valley;
  LevenbergMarquardt solver(valley, {1, 0});
  solver.run({});
  const double determinant = 405.01 * 104.01 - 200 * 200;
  EXPECT_THAT(solver.point(), ElementsAre(DoubleNear(1 - 802 / determinant, 1e-12),
                                          DoubleNear(501 / determinant, 1e-12)));
}

TEST(LineSearch, MeetsTheStrongWolfeConditionsFromAnyFirstStep) {
  // The first function of Moré and Thuente (1994), here with a wall of NaN.
  const auto probe = [](double step) -> LinePoint {
    const double below = step < 50 ? step * step + 2 : std::numeric_limits<double>::quiet_NaN();
    return {step, -step / below, (step * step - 2) / (below * below)};
  };
  for (const double first : {1e-6, 1e-3, 0.1, 10.0, 1e3}) {
    const LinePoint found = search_line(probe, probe(0), first);
    EXPECT_LE(probe(found.step).value, 1e-4 * found.step * -0.5) << first;
    EXPECT_LE(std::abs(probe(found.step).slope), 0.9 * 0.5) << first;
  }
}

TEST(LineSearch, StaysPutIfNoStepHelps) {
  const auto uphill = [](double step) { return LinePoint{step, step, 1}; };
  EXPECT_EQ(search_line(uphill, {0, 0, -1}, 1).step, 0);
}

}  // namespace
}  // namespace shoal::test
