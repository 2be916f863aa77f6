#include "solvers/weightwise.h"

#include <utility>

#include "support/engine_case.h"

namespace shoal::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

struct Reply {
  double value;
  double gradient;
};

/// A function of one weight that gives set replies, wherever it is asked.
class Script : public Objective {
 public:
  explicit Script(std::vector<Reply> replies) : replies_(std::move(replies)) {}

  double evaluate(std::span<const double> /*point*/, std::span<double> gradient) override {
    const Reply reply = replies_[std::min(asked_++, replies_.size() - 1)];
    if (!gradient.empty()) gradient[0] = reply.gradient;
    return reply.value;
  }

 private:
  std::vector<Reply> replies_;
  std::size_t asked_ = 0;
};

/// The weight after each step from 0.
void expect_path(Solver solver, double rate, const Options& options, std::vector<Reply> replies,
                 const Doubles& expected) {
  Script script(std::move(replies));
  Weightwise rule(solver, {Schedule::constant, rate}, options, script, {0.0});
  Doubles path;
  for (std::size_t step = 0; step < expected.size(); ++step) {
    rule.run({.index = step, .count = expected.size()});
    path.push_back(rule.point()[0]);
  }
  EXPECT_THAT(path, Pointwise(DoubleNear(1e-12), expected));
}

TEST(SteepestDescent, StepsAgainstTheGradient) {
  expect_path(Solver::gd, 0.5, {}, {{9, 2}, {8, -1}, {7, 0}}, {-1, -0.5, -0.5});
}

TEST(QuickProp, MatchesStepsWorkedByHand) {
  expect_path(Solver::quickprop, 0.5, {},
              {{9, 2}, {8, 1}, {7, 0.9}, {6, 2}, {5, -2}, {4, 0}, {3, 1}},
              {
                  -1,         // no last step: -0.5 * 2
                  -2.5,       // the parabola's -1 * 1 / (2 - 1), and -0.5 * 1
                  -5.575,     // the parabola wants 9 times the last: 1.75 * -1.5, and -0.45
                  -11.95625,  // the gradient grew: 1.75 * -3.075, and -1
                  -8.765625,  // its sign changed: -6.38125 * -2 / (2 + 2) alone
                  -8.765625,  // at the bottom
                  -9.265625,  // plain descent starts it again
              });
}

TEST(QuickProp, TakesItsGrowthLimitFromTheOptions) {
  expect_path(Solver::quickprop, 1, {.quickprop_growth = 3}, {{9, 1}, {8, 1}}, {-1, -5});
}

TEST(QuickProp, StartsAfreshFromItsBestPointWhenTheLossRunsAway) {
  expect_path(Solver::quickprop, 0.5, {}, {{9, 2}, {8, 1}, {25, -7}, {8, 1}, {7, 1}},
              {-1, -1, -1.5});
}

TEST(Rprop, MatchesStepsWorkedByHand) {
  // The sign changes twice: first as the loss rises, then as it falls.
  const std::vector<Reply> replies{{9, 3}, {8, 1}, {8.5, -1}, {8, -2}, {7, 1}, {6, 1}, {5, 0}};
  expect_path(Solver::rprop, 0.1, {}, replies, {-0.1, -0.22, -0.1, -0.04, -0.04, -0.07, -0.07});
  expect_path(Solver::rprop, 0.1, {.rprop_variant = RpropVariant::minus}, replies,
              {-0.1, -0.22, -0.22, -0.16, -0.16, -0.19, -0.19});
}

TEST(Rprop, KeepsItsStepSizesWithinTheirBounds) {
  const Options options{
      .rprop_increase = 2, .rprop_decrease = 0.1, .rprop_min_step = 0.5, .rprop_max_step = 3};
  expect_path(Solver::rprop, 1, options, {{9, 1}, {8, 1}, {7, 1}, {6, -1}, {5, -1}},
              {-1, -3, -6, -6, -5.5});
}

}  // namespace
}  // namespace shoal::test
