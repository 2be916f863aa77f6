#pragma once

#include <cstddef>
#include <cstdint>

#include "formula/swarm.h"

namespace shoal::cuda {

/// Each thread of a block has a particle, so neighbouring threads read neighbouring floats.
inline constexpr std::uint32_t kBlockThreads = 128;
/// More rows at once would leave shared memory for fewer threads.
inline constexpr std::size_t kSwarmRows = 4;

/// The host sets this before each burst of iterations, and the graph stays the same.
struct Clock {
  std::uint32_t first_iteration = 0;
  float time_used = 0;
};

struct Candidate {
  double fitness;
  std::uint32_t particle;
};

/// The argument of every kernel. All its pointers are the device's.
struct Job {
  SwarmRules rules;
  SwarmNetwork network;
  Particles particles;
  Clock* clock = nullptr;
  float* leader = nullptr;

  /// Each particle's rows are cut into this many slices, for a thread each.
  std::uint32_t slices = 0;
  /// The blocks of rows that shared memory holds at once. It is 0 if not even one fits.
  std::uint32_t tile_blocks = 0;
  float* scratch = nullptr;    // a part for each block of threads, if shared memory is too small
  double* losses = nullptr;    // `[slice][particle]`
  float* penalties = nullptr;  // the same, each for a part of the weights
  double* best_fitness = nullptr;
  bool* improved = nullptr;         // whether a position is a best that is yet to be copied
  Candidate* candidates = nullptr;  // the best of each block of particles, then of all

  /// The leader after each step of a burst.
  double* burst_fitness = nullptr;
  float* burst_leaders = nullptr;

  [[nodiscard]] constexpr std::uint32_t particle_blocks() const {
    return (rules.particles + kBlockThreads - 1) / kBlockThreads;
  }
  [[nodiscard]] constexpr std::size_t block_floats() const { return network.columns * kSwarmRows; }
  [[nodiscard]] constexpr std::size_t scratch_floats() const {
    return network.scratch_units * kSwarmRows * kBlockThreads;
  }
};

enum class Kernel : std::uint8_t { move, score_on_chip, score_off_chip, settle, crown };

struct Launch {
  Kernel kernel;
  std::uint32_t blocks;
  std::size_t shared_bytes;
  /// The iteration's place in its burst.
  std::uint32_t step;
};

}  // namespace shoal::cuda
