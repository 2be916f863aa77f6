#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formula/swarm.h"
#include "shoal/swarm.h"
#include "solvers/full_batch.h"

namespace shoal {

/// A swarm of particles that follow their own best and the best of all. Its point is the latter.
class Swarm : public FullBatch {
 public:
  struct Setup {
    SearchSpace space;
    /// It reads the swarm's constants and the seed.
    const Options& options;
    std::size_t particles;
    std::size_t iterations;
    std::size_t member = 0;
  };

  double run(const Epoch& epoch) final;

 protected:
  struct Leader {
    double fitness;
    std::span<const float> position;
  };

  explicit Swarm(Setup setup);

  /// Moves and judges all particles. Iterations come in order, from 0.
  virtual Leader iterate(std::uint32_t iteration, float time_used) = 0;

  const SearchSpace space_;
  const SwarmRules rules_;
};

}  // namespace shoal
