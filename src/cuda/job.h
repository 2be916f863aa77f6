#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "formula/swarm.h"

namespace shoal::cuda {

inline constexpr std::uint32_t kWarpThreads = 32;
/// One such block fills a multiprocessor, with 128 registers for each thread.
inline constexpr std::uint32_t kBlockThreads = 512;
inline constexpr std::uint32_t kMostBurstSteps = 1000;

/// The host sets this before each burst of iterations, and the graph stays the same.
struct Clock {
  std::uint32_t first_iteration = 0;
  std::uint32_t steps = 0;
  std::array<float, kMostBurstSteps> inertia{};
};

struct Candidate {
  double fitness;
  std::uint32_t particle;
  std::uint32_t group;
};

/// A particle's loss on some of the rows, and the penalty on some of its weights.
struct Tally {
  double loss;
  double penalty;
};

/// Where an array lies in a block's shared memory.
template <class T>
struct Place {
  std::uint32_t offset = 0;
};

/// Each way of scoring uses the arrays of the one before it, and more.
struct Chip {
  Place<Candidate> winner;
  Place<Tally> tallies;  // for each thread

  Place<SwarmLayer> layers;
  Place<float> scratch, positions, rows;

  Place<float> velocities, bests, low, high, alphas, leader;
  Place<Clock> clock;
  Place<Candidate> leaders;  // of this step and the last
  Place<double> best_fitness;
  Place<bool> improved;

  std::size_t bytes = 0;
};

enum class Kernel : std::uint8_t { score_off_chip, score_on_chip, resident, move, settle, crown };

/// The threads take a group's particles in turn, so neighbours read neighbouring floats.
struct Seating {
  std::uint32_t size = 0;
  std::uint32_t turns = 0;
  std::uint32_t reciprocal = 0;

  static constexpr std::uint32_t kOne = kBlockThreads * kBlockThreads;
  static constexpr Seating of(std::uint32_t size) {
    return {size, kBlockThreads / size, (kOne + size - 1) / size};
  }
  /// `thread / size`, without a device's slow division.
  [[nodiscard]] constexpr std::uint32_t turn(std::uint32_t thread) const {
    return thread * reciprocal / kOne;
  }
};

/// How the work is cut. A block has a group of particles and a slice of the rows, and each of its
/// threads one of those particles and a part of that slice.
struct Plan {
  Kernel scoring = Kernel::score_off_chip;
  Seating seats{};
  std::uint32_t groups = 0;
  std::uint32_t slices = 0;
  std::uint32_t parts = 0;
  /// The blocks of rows that a block of threads takes at once.
  std::uint32_t tile_blocks = 0;
  Chip chip{};

  [[nodiscard]] constexpr std::size_t scratch_floats(const SwarmNetwork& network) const {
    return network.scratch_units * kSwarmRows *
           round_up(std::size_t{seats.size} * parts, kWarpThreads);
  }
};

/// The argument of every kernel. All its pointers are the device's.
struct Job {
  SwarmRules rules;
  SwarmNetwork network;
  Plan plan;
  Particles particles;
  Clock* clock = nullptr;
  float* leader = nullptr;
  double* best_fitness = nullptr;
  bool* improved = nullptr;  // whether a position is a best that is yet to be copied

  /// The best of each group, and for the resident kernel its position. That kernel has two sets.
  Candidate* candidates = nullptr;
  float* champions = nullptr;

  Tally* tallies = nullptr;  // `[slice][particle]`
  float* scratch = nullptr;  // a part for each block, if shared memory is too small

  /// The leader after each step of a burst.
  double* burst_fitness = nullptr;
  float* burst_leaders = nullptr;
};

struct Launch {
  Kernel kernel;
  std::uint32_t blocks;
  std::size_t shared_bytes;
  /// The iteration's place in its burst.
  std::uint32_t step;
};

}  // namespace shoal::cuda
