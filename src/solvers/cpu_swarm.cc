#include "solvers/cpu_swarm.h"

#include <algorithm>
#include <utility>

#include "core/processor.h"

namespace shoal {
namespace {

using engine::kLine;

// Work is counted in weights times rows, for a whole group. That is about a nanosecond.
constexpr std::size_t kGroupWorkPerThread = 3'000;
constexpr std::size_t kGroupWorkPerPoll = 10'000'000;

}  // namespace

CpuSwarm::CpuSwarm(Setup setup, const engine::Pass& pass, engine::Selection rows, double alpha,
                   Team& team, Poll poll)
    : Swarm(std::move(setup)),
      task_(pass, rows, alpha),
      flock_(rules_, space_.start),
      team_(team),
      poll_(std::move(poll)),
      losses_(flock_.groups()) {
  const std::size_t block_work = rules_.dimensions * kSwarmRows;
  const std::size_t group_work = block_work * task_.network().block_count;
  const std::size_t threads =
      std::clamp<std::size_t>(flock_.groups() * group_work / kGroupWorkPerThread, 1,
                              std::min(team.size(), flock_.groups()));
  scratches_.assign(threads, task_.make_scratch());
  wave_groups_ = threads * divide_up(kGroupWorkPerPoll, group_work);
  wave_blocks_ = round_up(divide_up(kGroupWorkPerPoll, block_work), kBlocksPerSum);
}

Swarm::Leader CpuSwarm::iterate(std::uint32_t iteration, float time_used) {
  const std::size_t block_count = task_.network().block_count;
  const auto advance = [&](std::size_t group, Range blocks, Buffer<float>& scratch) {
    if (blocks.begin == 0) {
      flock_.move(group, iteration, time_used);
      losses_[group] = {};
    }
    task_.add_losses(flock_.positions(group), blocks, scratch, losses_[group]);
    if (blocks.end == block_count)
      flock_.remember(group, task_.fitness(flock_.positions(group), losses_[group]));
  };
  for (std::size_t first = 0; first < flock_.groups(); first += wave_groups_) {
    for (std::size_t block = 0; block < block_count; block += wave_blocks_) {
      if (poll_) poll_();
      team_.run(threads(), [&](std::size_t thread) {
        const FlushDenormals flush;
        const Range mine =
            share(std::min(wave_groups_, flock_.groups() - first), thread, threads());
        for (std::size_t i = mine.begin; i < mine.end; ++i)
          advance(first + i, {block, std::min(block + wave_blocks_, block_count)},
                  scratches_[thread]);
      });
    }
  }
  return {flock_.elect(), flock_.leader()};
}

FunctionSwarm::FunctionSwarm(Setup setup, const BatchFitness& fitness)
    : Swarm(std::move(setup)),
      fitness_(fitness),
      flock_(rules_, space_.start),
      by_particle_(std::size_t{rules_.particles} * rules_.dimensions),
      values_(flock_.groups() * kLine) {}

Swarm::Leader FunctionSwarm::iterate(std::uint32_t iteration, float time_used) {
  for (std::size_t particle = 0, at = 0; particle < rules_.particles; ++particle) {
    if (particle % kLine == 0) flock_.move(particle / kLine, iteration, time_used);
    const float* position = flock_.positions(particle / kLine) + particle % kLine;
    for (std::size_t i = 0; i < rules_.dimensions; ++i) by_particle_[at++] = position[i * kLine];
  }
  fitness_(by_particle_, std::span(values_).first(rules_.particles));
  for (std::size_t group = 0; group < flock_.groups(); ++group) {
    engine::ByParticle<double> values;
    std::copy_n(&values_[group * kLine], kLine, values.begin());
    flock_.remember(group, values);
  }
  return {flock_.elect(), flock_.leader()};
}

}  // namespace shoal
