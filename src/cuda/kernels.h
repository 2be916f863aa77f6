#pragma once

// The kernels' bodies, for the device and for the tests' emulator. Each runs one block of threads
// through a `Block`, which has:
//
//   index, count       the block's place in the grid, and the grid's size
//   shared             the launch's shared memory
//   each_thread(f)     calls f(thread) for every thread, then waits for all
//   choose(f, to)      writes the fittest of the threads' f(thread) to `to`, then waits for all

#include <algorithm>
#include <limits>

#include "core/ranges.h"
#include "cuda/formula.h"

namespace shoal::cuda {

/// Of two that are equally fit, the first wins, as on the CPU.
struct Fitter {
  SHOAL_FORMULA Candidate operator()(const Candidate& a, const Candidate& b) const {
    const bool first = a.fitness < b.fitness || (a.fitness == b.fitness && a.particle < b.particle);
    return first ? a : b;
  }
};

SHOAL_FORMULA Candidate nobody() {
  return {std::numeric_limits<double>::infinity(), std::numeric_limits<std::uint32_t>::max()};
}

/// A thread for each particle and pair of dimensions. It first keeps a position that was a best.
template <class Block>
SHOAL_FORMULA void move(const Job& job, std::uint32_t step, Block& block) {
  const Flight flight =
      job.rules.flight(job.clock->first_iteration + step, job.clock->time_used, job.leader);
  const std::uint32_t width = job.particle_blocks();
  block.each_thread([&](std::uint32_t thread) {
    const std::uint32_t particle = block.index % width * kBlockThreads + thread;
    if (particle >= job.rules.particles) return;
    const Particles own = job.particles.from(particle);
    const bool improved = flight.iteration > 0 && job.improved[particle];
    for (std::uint32_t pair = block.index / width; pair < job.rules.pairs();
         pair += block.count / width) {
      const std::size_t first = 2 * std::size_t{pair};
      for (std::size_t i = first; improved && i < first + 2 && i < job.rules.dimensions; ++i)
        own.bests[i * own.stride] = own.positions[i * own.stride];
      move_pair(job.rules, flight, particle, own, pair);
    }
  });
}

/// A thread for each particle and slice of the rows. A block's threads have the same slice, which
/// they bring into shared memory a tile at a time. `kOnChip` keeps the scratch there too.
template <bool kOnChip, class Block>
SHOAL_FORMULA void score(const Job& job, Block& block) {
  const SwarmNetwork& network = job.network;
  const std::uint32_t width = job.particle_blocks();
  const bool tiled = kOnChip || job.tile_blocks > 0;
  const std::size_t stride = tiled ? job.tile_blocks : 1;
  float* const tile = block.shared;
  float* const scratch = kOnChip ? tile + stride * job.block_floats()
                                 : job.scratch + block.index * job.scratch_floats();
  for (std::uint32_t item = block.index; item < width * job.slices; item += block.count) {
    const std::size_t slice = item / width;
    const Range blocks = share(network.block_count, slice, job.slices);
    for (std::size_t first = blocks.begin; first < blocks.end; first += stride) {
      const std::size_t count = std::min(stride, blocks.end - first);
      const float* rows = network.blocks + first * job.block_floats();
      block.each_thread([&](std::uint32_t thread) {
        for (std::size_t i = thread; tiled && i < count * job.block_floats(); i += kBlockThreads)
          tile[i] = rows[i];
      });
      block.each_thread([&](std::uint32_t thread) {
        const std::uint32_t particle = item % width * kBlockThreads + thread;
        if (particle >= job.rules.particles) return;
        const Weights weights{job.particles.positions + particle, job.particles.stride};
        const float loss =
            loss_of_blocks(network, weights, tiled ? tile : rows, count, scratch + thread);
        const std::size_t at = slice * job.rules.particles + particle;
        job.losses[at] = network.join(first == blocks.begin ? 0 : job.losses[at], loss);
        if (first == blocks.begin)
          job.penalties[at] =
              weight_penalty(network, weights, share(network.weight_count, slice, job.slices));
      });
    }
  }
}

/// A thread for each particle joins its slices and marks a new best. The block names its fittest.
template <class Block>
SHOAL_FORMULA void settle(const Job& job, std::uint32_t step, Block& block) {
  const auto update = [&](std::uint32_t thread) {
    const std::uint32_t particle = block.index * kBlockThreads + thread;
    if (particle >= job.rules.particles) return nobody();
    double loss = 0;
    double penalty = 0;
    for (std::size_t slice = 0; slice < job.slices; ++slice) {
      loss = job.network.join(loss, job.losses[slice * job.rules.particles + particle]);
      penalty += job.penalties[slice * job.rules.particles + particle];
    }
    const double fitness = job.network.fitness(loss, penalty);
    const double before =
        job.clock->first_iteration + step == 0 ? nobody().fitness : job.best_fitness[particle];
    const double best = fitness < before ? fitness : before;
    job.improved[particle] = fitness < before;
    job.best_fitness[particle] = best;
    return Candidate{best, particle};
  };
  block.choose(update, job.candidates[block.index]);
}

/// One block picks the leader, and notes it for the host.
template <class Block>
SHOAL_FORMULA void crown(const Job& job, std::uint32_t step, Block& block) {
  const auto fittest = [&](std::uint32_t thread) {
    Candidate best = nobody();
    for (std::uint32_t i = thread; i < job.particle_blocks(); i += kBlockThreads)
      best = Fitter{}(best, job.candidates[i]);
    return best;
  };
  Candidate& winner = job.candidates[job.particle_blocks()];
  block.choose(fittest, winner);
  block.each_thread([&](std::uint32_t thread) {
    if (thread == 0) job.burst_fitness[step] = winner.fitness;
    float* const noted = job.burst_leaders + std::size_t{step} * job.rules.dimensions;
    const Particles own = job.particles.from(winner.particle);
    const float* const best = job.improved[winner.particle] ? own.positions : own.bests;
    for (std::size_t i = thread; i < job.rules.dimensions; i += kBlockThreads)
      noted[i] = job.leader[i] = best[i * own.stride];
  });
}

template <Kernel kKernel, class Block>
SHOAL_FORMULA void run_block(const Job& job, std::uint32_t step, Block block) {
  if constexpr (kKernel == Kernel::move) {
    move(job, step, block);
  } else if constexpr (kKernel == Kernel::settle) {
    settle(job, step, block);
  } else if constexpr (kKernel == Kernel::crown) {
    crown(job, step, block);
  } else {
    score<kKernel == Kernel::score_on_chip>(job, block);
  }
}

}  // namespace shoal::cuda
