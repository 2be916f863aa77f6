#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/layout.h"
#include "formula/swarm.h"

namespace shoal::engine {

/// A number for each particle of a group. A group is stored `[dimension][kLine]`.
template <class T>
using ByParticle = std::array<T, kLine>;

/// The swarm's SIMD code, with a particle in each lane. Each call serves one group.
struct SwarmKernels {
  void (*move)(const SwarmRules& rules, const Flight& flight, std::uint32_t first_particle,
               const Particles& group);

  /// `scratch` has kLine floats for each row of a block and each of the network's `scratch_units`.
  ByParticle<float> (*loss)(const SwarmNetwork& network, const float* positions, Range blocks,
                            float* scratch);

  ByParticle<float> (*penalty)(const SwarmNetwork& network, const float* positions);

  /// Makes its position the best of each particle whose mark is positive.
  void (*keep)(const Particles& group, std::size_t dimensions, const ByParticle<float>& marks);
};

const SwarmKernels& swarm_kernels();

}  // namespace shoal::engine
