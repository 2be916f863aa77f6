#pragma once

// The four kernels of an iteration, for a swarm that lives in main memory.

#include "cuda/group.h"

namespace shoal::cuda {

template <class Block>
SHOAL_FORMULA void move(const Job& job, std::uint32_t step, Block& block) {
  const std::uint32_t groups = job.plan.groups;
  move_group(job.rules, flight_at(*job.clock, step, job.leader),
             in_main_memory(job, block.index % groups), block.index / groups, block.count / groups,
             block);
}

/// `kOnChip` has the weights and the scratch in shared memory, and the rows a tile at a time.
template <bool kOnChip, class Block>
SHOAL_FORMULA void score_slice(const Job& job, Group group, std::uint32_t slice, Block& block) {
  const Plan& plan = job.plan;
  SwarmNetwork network = job.network;
  float* const scratch = kOnChip ? on_chip(block, plan.chip.scratch)
                                 : job.scratch + block.index * plan.scratch_floats(network);
  if constexpr (kOnChip) {
    const Particles near{.positions = on_chip(block, plan.chip.positions),
                         .stride = group.seats.size};
    block.each_thread([&](std::uint32_t thread) {
      copy(thread, network.layers, network.layer_count, on_chip(block, plan.chip.layers));
      group.copy(thread, {group.particles.positions, group.particles.stride}, network.weight_count,
                 {near.positions, near.stride});
    });
    group.particles = near;
    network.layers = on_chip(block, plan.chip.layers);
  }
  const Range blocks = share(network.block_count, slice, plan.slices);
  for (std::size_t first = blocks.begin; first < blocks.end; first += plan.tile_blocks) {
    Tile tile{network.blocks + first * network.block_floats(),
              std::min(plan.tile_blocks, static_cast<std::uint32_t>(blocks.end - first)), slice,
              first == blocks.begin};
    if constexpr (kOnChip) {
      float* const near = on_chip(block, plan.chip.rows);
      const auto floats = static_cast<std::uint32_t>(tile.blocks * network.block_floats());
      block.each_thread([&](std::uint32_t thread) { copy(thread, tile.rows, floats, near); });
      tile.rows = near;
    }
    score_group(plan, network, group, tile, scratch, block);
  }
  block.each_thread([&](std::uint32_t particle) {
    if (particle >= group.count) return;
    job.tallies[std::size_t{slice} * job.rules.particles + group.first + particle] =
        joined(network, on_chip(block, plan.chip.tallies) + particle, plan.parts, group.seats.size);
  });
}

template <bool kOnChip, class Block>
SHOAL_FORMULA void score(const Job& job, Block& block) {
  const std::uint32_t groups = job.plan.groups;
  for (std::uint32_t item = block.index; item < groups * job.plan.slices; item += block.count)
    score_slice<kOnChip>(job, in_main_memory(job, item % groups), item / groups, block);
}

template <class Block>
SHOAL_FORMULA void settle(const Job& job, std::uint32_t step, Block& block) {
  const Group group = in_main_memory(job, block.index);
  settle_group(job.network, group, job.clock->first_iteration + step, job.tallies + group.first,
               job.plan.slices, job.rules.particles, job.candidates[block.index], block);
}

/// One block picks the leader, and notes it for the host.
template <class Block>
SHOAL_FORMULA void crown(const Job& job, std::uint32_t step, Block& block) {
  Candidate& winner = *on_chip(block, job.plan.chip.winner);
  block.choose(job.plan.groups, [&](std::uint32_t i) { return job.candidates[i]; }, winner);
  block.each_thread([&](std::uint32_t thread) {
    const std::uint32_t dimensions = job.rules.dimensions;
    if (thread == 0) job.burst_fitness[step] = winner.fitness;
    in_main_memory(job, 0).copy_best(thread, winner.particle, dimensions, job.leader);
    copy(thread, job.leader, dimensions, job.burst_leaders + std::size_t{step} * dimensions);
  });
}

}  // namespace shoal::cuda
