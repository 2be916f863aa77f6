#pragma once

#include <functional>
#include <span>
#include <vector>

#include "shoal/options.h"
#include "shoal/train.h"

namespace shoal {

/// The box that a swarm stays in.
struct SearchSpace {
  std::vector<float> low;
  std::vector<float> high;
  /// Where the first particle begins. Without it, that is a random place like the others'.
  std::vector<float> start{};
};

/// Gets the row-major positions of all particles, and writes the fitness of each. Lower is better,
/// and NaN is worst. It may throw.
using BatchFitness =
    std::function<void(std::span<const float> positions, std::span<double> fitness)>;

struct Minimum {
  std::vector<float> position;
  double fitness = 0;
  /// The best fitness after each iteration.
  std::vector<double> curve{};
  StopReason stop_reason = StopReason::max_iter;
};

/// Searches with a particle swarm. Of `options` it reads the swarm's constants, `max_iter`,
/// `target_loss`, `max_time` and `random_state`.
Minimum minimize(const BatchFitness& fitness, SearchSpace space, const Options& options = {});

}  // namespace shoal
