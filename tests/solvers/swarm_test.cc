#include <Random123/philox.h>

#include <cmath>

#include "core/random.h"
#include "solvers/cpu_swarm.h"
#include "solvers/flat_weights.h"
#include "support/swarm_case.h"

namespace shoal::test {
namespace {

using Floats = std::vector<float>;

class Swarms : public OnEveryTarget {};

INSTANTIATE_TEST_SUITE_P(Simd, Swarms, testing::ValuesIn(OnEveryTarget::targets()),
                         OnEveryTarget::name);

double reference_fitness(const EngineCase& test, const Doubles& weights, double alpha) {
  const Criterion criterion = test.reference.criterion;
  double total = 0;
  double misses = 0;
  double worst = 0;
  for (const auto& row : test.rows) {
    const Doubles outputs = test.reference.forward(weights, row);
    const auto guess =
        static_cast<std::size_t>(std::ranges::max_element(outputs) - outputs.begin());
    total += row.weight;
    misses += row.weight * (1 - row.targets[guess]);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      worst = std::max(worst, std::abs(outputs[i] - row.targets[i]));
  }
  const double penalty = FlatWeights(test.layout, alpha).penalty(weights) / total;
  if (criterion == Criterion::max_error) return worst + penalty;
  return (has_gradient(criterion) ? test.reference.loss(weights, test.rows) : misses) / total +
         penalty;
}

TEST_P(Swarms, TheLeadersFitnessIsTheReferenceLossOfItsWeights) {
  Team team(1);
  const Options options;
  for (unsigned seed = 0; seed < 72; ++seed) {
    const EngineCase test = random_swarm_case(seed);
    CpuSwarm swarm(swarm_setup(test, options, 21, 4), test.pass(), {.count = test.rows.size()}, 0.1,
                   team, {});
    const Doubles curve = fly(swarm, 4);
    const double expected =
        reference_fitness(test, {swarm.point().begin(), swarm.point().end()}, 0.1);
    EXPECT_NEAR(curve.back(), expected, 1e-5 * (1 + expected)) << seed;
    EXPECT_TRUE(std::ranges::is_sorted(curve, std::greater{}));
    EXPECT_LE(curve.front(), reference_fitness(test, test.flat_weights(), 0.1) + 1e-5);
  }
}

double bowl(std::span<const float> x) { return std::pow(x[0] - 0.9, 2) + std::abs(x[1]) + x[2]; }

/// Every position that the swarm tries, by iteration.
std::vector<Floats> visits(const SearchSpace& space, const Options& options) {
  std::vector<Floats> seen;
  minimize(
      [&](std::span<const float> positions, std::span<double> fitness) {
        seen.emplace_back(positions.begin(), positions.end());
        for (std::size_t i = 0; i < fitness.size(); ++i)
          fitness[i] = bowl(positions.subspan(3 * i, 3));
      },
      space, options);
  return seen;
}

TEST_P(Swarms, MoveAsThePaperSaysWithRandom123sPhilox) {
  constexpr std::uint32_t kParticles = 19;
  const auto uniform = [](std::uint32_t iteration, std::uint32_t at, std::uint32_t which) {
    const r123::Philox4x32::ctr_type counter{
        {at / 3, at % 3 / 2, iteration, stream_number(RandomUse::swarm, 0)}};
    return (r123::Philox4x32{}(counter, {{7, 1}})[at % 3 % 2 * 2 + which] >> 8) * 0x1p-24;
  };
  for (const Boundary boundary : {Boundary::bounce, Boundary::clamp}) {
    const auto seen =
        visits({Floats(3, -1), Floats(3, 1), {0.5F, 0.25F, 0}}, {.max_iter = 6,
                                                                 .random_state = (1LL << 32) + 7,
                                                                 .n_particles = kParticles,
                                                                 .boundary = boundary});
    EXPECT_THAT(std::span(seen[0]).first(3), ElementsAre(0.5, 0.25, 0));
    Floats bests = seen[0];
    Doubles velocities;
    for (std::uint32_t at = 0; at < 3 * kParticles; ++at) {
      velocities.push_back(uniform(0, at, 1) - 0.5);
      EXPECT_NEAR(seen[0][at], at < 3 ? seen[0][at] : 2 * uniform(0, at, 0) - 1, 1e-6);
    }
    for (std::uint32_t iteration = 1; iteration <= 6; ++iteration) {
      const Floats& x = seen[iteration - 1];
      std::size_t leader = 0;
      for (std::size_t at = 0; at < x.size(); at += 3) {
        if (bowl({&x[at], 3}) < bowl({&bests[at], 3})) std::copy_n(&x[at], 3, &bests[at]);
        if (bowl({&bests[at], 3}) < bowl({&bests[leader], 3})) leader = at;
      }
      for (std::uint32_t at = 0; at < 3 * kParticles; ++at) {
        double& v = velocities[at];
        v = std::clamp((1 - 0.1 * iteration) * v +
                           2.05 * uniform(iteration, at, 0) * (bests[at] - x[at]) +
                           2.05 * uniform(iteration, at, 1) * (bests[leader + at % 3] - x[at]),
                       -0.5, 0.5);
        ASSERT_NEAR(seen[iteration][at], std::clamp(x[at] + v, -1.0, 1.0), 1e-5) << iteration;
        if (std::abs(x[at] + v) > 1 && boundary == Boundary::bounce) v /= -2;
      }
    }
  }
}

TEST_P(Swarms, StayInsideTheirBoundsAtAnyInertia) {
  const SearchSpace space{{-1, 5, -1e30F}, {0.1F, 5, 1e30F}};
  for (const double inertia : {0.0, 1.0, 100.0}) {
    const Options options{
        .max_iter = 50, .n_particles = 9, .inertia = {inertia}, .velocity_fraction = 100};
    for (const Floats& positions : visits(space, options)) {
      for (std::size_t at = 0; at < positions.size(); ++at)
        ASSERT_TRUE(space.low[at % 3] <= positions[at] && positions[at] <= space.high[at % 3]);
    }
  }
}

TEST(Minimize, ANanIsNeverTheBest) {
  const auto root = [](std::span<const float> positions, std::span<double> fitness) {
    for (std::size_t i = 0; i < fitness.size(); ++i) fitness[i] = std::sqrt(positions[i] - 1);
  };
  EXPECT_NEAR(minimize(root, {{-3}, {3}, {-2}}, {.max_iter = 100}).position[0], 1, 1e-4);
  EXPECT_THAT(error_of([&] { minimize(root, {{-3}, {0}}, {.max_iter = 3}); }), HasSubstr("NaN"));
}

TEST(Threads, ASwarmGivesTheSameBytesOnAnyCount) {
  // The second run has enough rows for a poll inside an iteration.
  for (const auto& [rows, particles] : {std::pair{300U, 200}, {60'000U, 17}}) {
    const Dataset data = make_rows(rows, Task::classification);
    Options options{.hidden_layer_sizes = {{20}},
                    .solver = Solver::pso,
                    .max_iter = 1,
                    .n_particles = particles,
                    .polish = false,
                    .n_jobs = 1};
    const std::string alone = fit(data, options).model.to_bytes();
    for (const int threads : {2, 3, 7}) {
      options.n_jobs = threads;
      const FitResult result = fit(data, options);
      EXPECT_GT(result.summary.threads, 1U);
      EXPECT_EQ(result.model.to_bytes(), alone);
      if (rows > 300) break;
    }
  }
}

}  // namespace
}  // namespace shoal::test
