#pragma once

// What the swarm formulas read. These are plain views, so that either device can hold them.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/ranges.h"
#include "formula/criterion.h"
#include "shoal/options.h"

namespace shoal {

/// Floats sum the losses of this many blocks of rows, and doubles the rest.
inline constexpr std::size_t kBlocksPerSum = 32;
/// The rows that go through a network at once. Eight sums keep two multiply-add units busy.
inline constexpr std::size_t kSwarmRows = 8;

template <class T>
using ByRow = std::array<T, kSwarmRows>;

/// Every `step`th index from `begin` on.
struct Sweep {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t step = 1;
};

/// One value of each dimension of some particles. The particles of a dimension are neighbours.
template <class T>
struct ByDimension {
  T* data = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] constexpr T* at(std::size_t dimension) const { return data + dimension * stride; }
};

struct Particles {
  float* positions = nullptr;
  float* velocities = nullptr;
  float* bests = nullptr;
  std::size_t stride = 0;

  [[nodiscard]] constexpr Particles from(std::size_t particle) const {
    return {positions + particle, velocities + particle, bests + particle, stride};
  }
};

/// One iteration's move. Iteration 0 scatters the particles, and puts the first on `leader`.
struct Flight {
  std::uint32_t iteration = 0;
  float inertia = 0;
  const float* leader = nullptr;
};

struct SwarmRules {
  std::uint32_t particles = 0;
  std::uint32_t dimensions = 0;
  std::uint32_t iterations = 0;
  const float* low = nullptr;
  const float* high = nullptr;
  float first_inertia = 0;
  float last_inertia = 0;
  float cognitive = 0;
  float social = 0;
  float velocity_fraction = 0;
  /// The factor on a velocity that hits a wall.
  float rebound = 1;
  std::uint64_t seed = 0;
  std::uint32_t stream = 0;

  [[nodiscard]] constexpr std::uint32_t pairs() const { return (dimensions + 1) / 2; }

  /// The inertia follows the iterations, or `time_used` where that is ahead.
  [[nodiscard]] constexpr float inertia(std::uint32_t iteration, float time_used) const {
    const double done = (iteration - 1.0) / std::max(iterations - 1.0, 1.0);
    const double progress = std::min(std::max<double>(done, time_used), 1.0);
    return static_cast<float>(first_inertia + (last_inertia - first_inertia) * progress);
  }
};

struct SwarmLayer {
  std::uint32_t inputs = 0;
  std::uint32_t outputs = 0;
  std::uint32_t weights = 0;  // the flat place of its matrix, which the biases follow
  std::uint32_t units = 0;    // the place of its outputs in the scratch
  Activation activation = Activation::identity;
  /// Its units feed the network's one output, so they are summed at once and never stored.
  bool folded = false;
};

/// A network whose flat weights are a particle, and the rows that it is judged on.
///
/// The rows come in small blocks, `[block][column][row]`. The columns are the inputs, the category
/// codes, the targets or the label, and the weight. The last block is filled up with weightless
/// copies of the last row.
struct SwarmNetwork {
  const SwarmLayer* layers = nullptr;
  std::uint32_t layer_count = 0;
  const std::uint32_t* tables = nullptr;  // the flat place of each category's rows
  std::uint32_t table_count = 0;
  std::uint32_t scratch_units = 0;
  const float* alphas = nullptr;  // each weight's L2 penalty
  std::uint32_t weight_count = 0;

  const float* blocks = nullptr;
  std::uint32_t block_count = 0;
  std::uint32_t columns = 0;
  bool labelled = false;
  double total_weight = 0;
  Criterion criterion = Criterion::squared_error;
  float loss_parameter = 0;

  [[nodiscard]] constexpr std::size_t block_floats() const { return columns * kSwarmRows; }

  /// Joins the losses of two sets of rows. A NaN stays.
  [[nodiscard]] constexpr double join(double a, double b) const {
    return criterion == Criterion::max_error ? std::max(a, b) + 0 * b : a + b;
  }

  [[nodiscard]] constexpr double fitness(double loss, double penalty) const {
    const double summed = criterion == Criterion::max_error ? 0 : loss;
    return (criterion == Criterion::max_error ? loss : 0) + (summed + penalty) / total_weight;
  }
};

}  // namespace shoal
