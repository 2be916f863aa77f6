#pragma once

// What a block of threads does for a group of particles, wherever their arrays lie. It works
// through a `Block`, the device's or the emulator's, which has:
//
//   index, count        the block's place in the grid, and the grid's size
//   shared              the block's shared memory
//   each_thread(f)      calls f(thread) for every thread, then waits for all
//   choose(n, f, to)    writes the fittest of f(0) to f(n - 1) to `to`, then waits for all

#include <algorithm>
#include <limits>

#include "core/ranges.h"
#include "cuda/formula.h"

namespace shoal::cuda {

/// Of two that are equally fit, the first wins, as on the CPU.
struct Fitter {
  SHOAL_FORMULA static bool beats(const Candidate& a, const Candidate& b) {
    return a.fitness < b.fitness || (a.fitness == b.fitness && a.particle < b.particle);
  }
  SHOAL_FORMULA Candidate operator()(const Candidate& a, const Candidate& b) const {
    return beats(a, b) ? a : b;
  }
};

SHOAL_FORMULA Candidate nobody() {
  return {std::numeric_limits<double>::infinity(), std::numeric_limits<std::uint32_t>::max(), 0};
}

template <class Block, class T>
SHOAL_FORMULA T* on_chip(const Block& block, Place<T> place) {
  return reinterpret_cast<T*>(block.shared + place.offset);
}

/// One thread's share of a copy.
template <class T>
SHOAL_FORMULA void copy(std::uint32_t thread, const T* from, std::uint32_t count, T* to) {
  for (std::uint32_t i = thread; i < count; i += kBlockThreads) to[i] = from[i];
}

struct Seat {
  std::uint32_t particle;
  std::uint32_t part;
};

struct Group {
  std::uint32_t index;
  std::uint32_t first;
  std::uint32_t count;  // the last group may leave seats empty
  Seating seats;
  Particles particles;
  double* best_fitness;
  bool* improved;

  /// A thread that has no particle gets a part past all others.
  [[nodiscard]] SHOAL_FORMULA Seat seat(std::uint32_t thread) const {
    const std::uint32_t part = seats.turn(thread);
    const std::uint32_t particle = thread - part * seats.size;
    return {particle, particle < count && part < seats.turns
                          ? part
                          : std::numeric_limits<std::int32_t>::max()};
  }

  /// One thread's share of copying one value of each dimension.
  SHOAL_FORMULA void copy(std::uint32_t thread, ByDimension<const float> from,
                          std::uint32_t dimensions, ByDimension<float> to) const {
    const auto [particle, part] = seat(thread);
    for (std::uint32_t i = part; i < dimensions; i += seats.turns)
      to.at(i)[particle] = from.at(i)[particle];
  }

  /// One thread's share of copying a particle's best position.
  SHOAL_FORMULA void copy_best(std::uint32_t thread, std::uint32_t particle,
                               std::uint32_t dimensions, float* to) const {
    const Particles own = particles.from(particle - first);
    const float* const best = improved[particle - first] ? own.positions : own.bests;
    for (std::uint32_t i = thread; i < dimensions; i += kBlockThreads) to[i] = best[i * own.stride];
  }
};

SHOAL_FORMULA Group in_main_memory(const Job& job, std::uint32_t index) {
  const Seating seats = job.plan.seats;
  const std::uint32_t first = index * seats.size;
  return {index,
          first,
          std::min(seats.size, job.rules.particles - first),
          seats,
          job.particles.from(first),
          job.best_fitness + first,
          job.improved + first};
}

SHOAL_FORMULA Flight flight_at(const Clock& clock, std::uint32_t step, const float* leader) {
  return {clock.first_iteration + step, clock.inertia[step], leader};
}

/// Moves the pairs of dimensions that fall to one of `slices` blocks. A position that was a best is
/// kept first.
template <class Block>
SHOAL_FORMULA void move_group(const SwarmRules& rules, const Flight& flight, const Group& group,
                              std::uint32_t slice, std::uint32_t slices, Block& block) {
  block.each_thread([&](std::uint32_t thread) {
    const auto [particle, part] = group.seat(thread);
    if (part >= group.seats.turns) return;
    const Particles own = group.particles.from(particle);
    const bool improved = flight.iteration > 0 && group.improved[particle];
    for (std::uint32_t pair = slice * group.seats.turns + part; pair < rules.pairs();
         pair += slices * group.seats.turns) {
      const std::size_t at = 2 * std::size_t{pair} * own.stride;
      if (improved) {
        own.bests[at] = own.positions[at];
        if (2 * pair + 1 < rules.dimensions)
          own.bests[at + own.stride] = own.positions[at + own.stride];
      }
      move_pair(rules, flight, group.first + particle, own, pair);
    }
  });
}

/// Some of a slice's rows, for a group to be judged on.
struct Tile {
  const float* rows;
  std::uint32_t blocks;
  std::uint32_t slice;
  bool first;  // it begins the tallies, and others add to them
};

/// Each thread tallies its particle on its part of a tile.
template <class Block>
SHOAL_FORMULA void score_group(const Plan& plan, const SwarmNetwork& network, const Group& group,
                               const Tile& tile, float* scratch, Block& block) {
  block.each_thread([&](std::uint32_t thread) {
    const auto [particle, part] = group.seat(thread);
    if (part >= plan.parts) return;
    const Weights weights{group.particles.positions + particle, group.particles.stride};
    Tally& tally = on_chip(block, plan.chip.tallies)[thread];
    if (tile.first) {
      const Sweep own{tile.slice * plan.parts + part, network.weight_count,
                      plan.slices * plan.parts};
      tally = {0, weight_penalty(network, weights, own)};
    }
    const Units units{scratch + scratch_start(thread, network.scratch_units)};
    const std::uint32_t span = std::uint32_t{kBlocksPerSum} * plan.parts;
    for (std::uint32_t first = part; first < tile.blocks; first += span) {
      const Sweep blocks{first, std::min(first + span, tile.blocks), plan.parts};
      const float loss = loss_of_blocks(network, weights, {tile.rows}, blocks, units);
      tally.loss = network.join(tally.loss, loss);
    }
  });
}

/// `count` tallies of one particle, `stride` apart.
SHOAL_FORMULA Tally joined(const SwarmNetwork& network, const Tally* tallies, std::uint32_t count,
                           std::size_t stride) {
  Tally sum{0, 0};
  for (std::uint32_t i = 0; i < count; ++i) {
    const Tally more = tallies[i * stride];
    sum = {network.join(sum.loss, more.loss), sum.penalty + more.penalty};
  }
  return sum;
}

/// Marks the particles that reached a new best, and names the fittest.
template <class Block>
SHOAL_FORMULA void settle_group(const SwarmNetwork& network, const Group& group,
                                std::uint32_t iteration, const Tally* tallies, std::uint32_t count,
                                std::size_t stride, Candidate& fittest, Block& block) {
  block.each_thread([&](std::uint32_t particle) {
    if (particle >= group.count) return;
    const Tally tally = joined(network, tallies + particle, count, stride);
    const double fitness = network.fitness(tally.loss, tally.penalty);
    const double before = iteration == 0 ? nobody().fitness : group.best_fitness[particle];
    group.improved[particle] = fitness < before;
    group.best_fitness[particle] = fitness < before ? fitness : before;
  });
  block.choose(
      group.count,
      [&](std::uint32_t i) {
        return Candidate{group.best_fitness[i], group.first + i, group.index};
      },
      fittest);
}

}  // namespace shoal::cuda
