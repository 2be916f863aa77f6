#pragma once

#include <cstddef>
#include <vector>

#include "core/team.h"
#include "engine/flock.h"
#include "engine/swarm_task.h"
#include "solvers/swarm.h"

namespace shoal {

/// A swarm of networks on SIMD. The threads share out the groups of particles.
class CpuSwarm : public Swarm {
 public:
  CpuSwarm(Setup setup, const engine::Pass& pass, engine::Selection rows, double alpha, Team& team,
           Poll poll);

  [[nodiscard]] std::size_t threads() const { return scratches_.size(); }

 protected:
  Leader iterate(std::uint32_t iteration, float time_used) override;

 private:
  engine::SwarmTask task_;
  engine::Flock flock_;
  Team& team_;
  Poll poll_;
  /// What is done between two polls.
  std::size_t wave_groups_;
  std::size_t wave_blocks_;
  std::vector<Buffer<float>> scratches_;
  Buffer<engine::ByParticle<double>> losses_;
};

/// A swarm that a caller's function judges.
class FunctionSwarm : public Swarm {
 public:
  FunctionSwarm(Setup setup, const BatchFitness& fitness);

 protected:
  Leader iterate(std::uint32_t iteration, float time_used) override;

 private:
  const BatchFitness& fitness_;
  engine::Flock flock_;
  std::vector<float> by_particle_;
  std::vector<double> values_;
};

}  // namespace shoal
