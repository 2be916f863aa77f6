#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/swarm_kernels.h"

namespace shoal::engine {

/// A swarm's particles in main memory, in groups of kLine. Threads may work on different groups at
/// once. Spare particles in the last group fly along, but never lead.
class Flock {
 public:
  /// The first particle begins at `start`.
  Flock(const SwarmRules& rules, std::span<const float> start);

  [[nodiscard]] std::size_t groups() const { return divide_up(rules_.particles, kLine); }
  [[nodiscard]] const float* positions(std::size_t group) const {
    return &memory_[3 * group * group_size_];
  }
  [[nodiscard]] std::span<const float> leader() const { return leader_; }

  void move(std::size_t group, std::uint32_t iteration, float time_used);
  /// Updates the particles' own bests. A NaN is never one.
  void remember(std::size_t group, const ByParticle<double>& fitness);
  /// Makes the first of the fittest the leader, and returns its fitness.
  double elect();

 private:
  Particles particles(std::size_t group);

  const SwarmKernels& kernels_ = swarm_kernels();
  SwarmRules rules_;
  std::size_t group_size_;
  Buffer<float> memory_;
  Buffer<double> best_fitness_;
  std::vector<float> leader_;
};

}  // namespace shoal::engine
