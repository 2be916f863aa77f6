#pragma once

// The kernel for a swarm that fits in shared memory with all its rows. A block keeps its group
// there for a whole burst, and the blocks meet once in each iteration to learn the leader.

#include "cuda/group.h"

namespace shoal::cuda {

template <class Block>
class Resident {
 public:
  SHOAL_FORMULA Resident(const Job& job, Block& block)
      : job_(job), chip_(job.plan.chip), block_(block), group_(in_main_memory(job, block.index)) {
    group_.particles = {at(chip_.positions), at(chip_.velocities), at(chip_.bests),
                        group_.seats.size};
    group_.best_fitness = at(chip_.best_fitness);
    group_.improved = at(chip_.improved);
  }

  /// All that lies between two meetings. Returns whether the burst goes on.
  SHOAL_FORMULA bool run(std::uint32_t step) {
    if (step == 0) {
      arrive();
    } else {
      follow(step - 1);
    }
    const bool more = step < at(chip_.clock)->steps;
    if (more) {
      fly(step);
    } else {
      copy_group(group_, in_main_memory(job_, block_.index));
    }
    return more;
  }

 private:
  template <class T>
  [[nodiscard]] SHOAL_FORMULA T* at(Place<T> place) const {
    return on_chip(block_, place);
  }

  /// Steps take turns at two sets of candidates, as a block may be a step ahead of the slowest.
  [[nodiscard]] SHOAL_FORMULA std::size_t slot(std::uint32_t step, std::uint32_t group) const {
    return step % 2 * block_.count + group;
  }

  SHOAL_FORMULA void copy_group(const Group& from, const Group& to) {
    block_.each_thread([&](std::uint32_t thread) {
      const Particles& a = from.particles;
      const Particles& b = to.particles;
      const std::uint32_t dimensions = job_.rules.dimensions;
      from.copy(thread, {a.positions, a.stride}, dimensions, {b.positions, b.stride});
      from.copy(thread, {a.velocities, a.stride}, dimensions, {b.velocities, b.stride});
      from.copy(thread, {a.bests, a.stride}, dimensions, {b.bests, b.stride});
      copy(thread, from.best_fitness, from.count, to.best_fitness);
      copy(thread, from.improved, from.count, to.improved);
    });
  }

  SHOAL_FORMULA void arrive() {
    const SwarmNetwork& network = job_.network;
    block_.each_thread([&](std::uint32_t thread) {
      const auto floats = static_cast<std::uint32_t>(network.block_count * network.block_floats());
      Clock& clock = *at(chip_.clock);
      if (thread == 0) clock.first_iteration = job_.clock->first_iteration;
      if (thread == 1) clock.steps = job_.clock->steps;
      copy(thread, job_.clock->inertia.data(), job_.clock->steps, clock.inertia.data());
      copy(thread, network.blocks, floats, at(chip_.rows));
      copy(thread, network.layers, network.layer_count, at(chip_.layers));
      copy(thread, network.alphas, network.weight_count, at(chip_.alphas));
      copy(thread, job_.rules.low, network.weight_count, at(chip_.low));
      copy(thread, job_.rules.high, network.weight_count, at(chip_.high));
      copy(thread, job_.leader, network.weight_count, at(chip_.leader));
    });
    if (job_.clock->first_iteration > 0) copy_group(in_main_memory(job_, block_.index), group_);
  }

  SHOAL_FORMULA void fly(std::uint32_t step) {
    SwarmRules rules = job_.rules;
    rules.low = at(chip_.low);
    rules.high = at(chip_.high);
    const Flight flight = flight_at(*at(chip_.clock), step, at(chip_.leader));
    move_group(rules, flight, group_, 0, 1, block_);

    SwarmNetwork network = job_.network;
    network.layers = at(chip_.layers);
    network.alphas = at(chip_.alphas);
    const Tile all{at(chip_.rows), network.block_count, 0, true};
    score_group(job_.plan, network, group_, all, at(chip_.scratch), block_);

    Candidate& fittest = *at(chip_.winner);
    settle_group(network, group_, flight.iteration, at(chip_.tallies), job_.plan.parts,
                 group_.seats.size, fittest, block_);
    block_.each_thread([&](std::uint32_t thread) {
      const std::size_t own = slot(step, block_.index);
      if (thread == 0) job_.candidates[own] = fittest;
      group_.copy_best(thread, fittest.particle, rules.dimensions,
                       job_.champions + own * rules.dimensions);
    });
  }

  /// Every block picks the leader, and the first notes it for the host and the next burst.
  SHOAL_FORMULA void follow(std::uint32_t step) {
    Candidate& winner = at(chip_.leaders)[step % 2];
    block_.choose(
        block_.count, [&](std::uint32_t i) { return job_.candidates[slot(step, i)]; }, winner);
    block_.each_thread([&](std::uint32_t thread) {
      const std::uint32_t dimensions = job_.rules.dimensions;
      float* const leader = at(chip_.leader);
      if (step == 0 || Fitter::beats(winner, at(chip_.leaders)[1 - step % 2]))
        copy(thread, job_.champions + slot(step, winner.group) * dimensions, dimensions, leader);
      if (block_.index > 0) return;
      if (thread == 0) job_.burst_fitness[step] = winner.fitness;
      copy(thread, leader, dimensions, job_.burst_leaders + std::size_t{step} * dimensions);
      copy(thread, leader, dimensions, job_.leader);
    });
  }

  const Job& job_;
  const Chip& chip_;
  Block& block_;
  Group group_;
};

}  // namespace shoal::cuda
