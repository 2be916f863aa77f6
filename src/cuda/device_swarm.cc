#include "cuda/device_swarm.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "core/ranges.h"
#include "shoal/error.h"

namespace shoal::cuda {
namespace {

// Enough blocks of threads for several waves on each multiprocessor, so that the last is no burden.
constexpr std::size_t kBlocksPerProcessor = 32;
// Where each needs a scratch in main memory, about as many as run at once.
constexpr std::size_t kResidentBlocks = 8;
constexpr std::size_t kTileBytes = 4096;
constexpr std::size_t kMostTileBlocks = 64;  // which a float sums well
// In weights times rows: some tens of milliseconds, after which the host may stop the run.
constexpr double kWorkPerBurst = 3e10;
constexpr double kMostBurstSteps = 50;

std::uint32_t narrow(std::size_t size) { return static_cast<std::uint32_t>(size); }

}  // namespace

void DeviceSwarm::plan(const Device::Properties& about) {
  const SwarmNetwork& network = job_.network;
  const std::size_t width = job_.particle_blocks();
  const std::size_t depth = divide_up(kBlocksPerProcessor * about.multiprocessors, width);
  move_ = {Kernel::move, narrow(width * std::min<std::size_t>(depth, job_.rules.pairs())), 0, 0};

  // One thread joins a particle's slices, which must not take longer than scoring one.
  const double work = static_cast<double>(network.block_count) * kSwarmRows * network.weight_count;
  job_.slices = narrow(std::min(
      {depth, std::size_t{network.block_count}, static_cast<std::size_t>(std::sqrt(work))}));

  const std::size_t block_bytes = sizeof(float) * job_.block_floats();
  const std::size_t scratch_bytes = sizeof(float) * job_.scratch_floats();
  const std::size_t room = about.shared_bytes / 2;  // for two blocks on each multiprocessor
  const std::size_t tile_blocks = std::min({divide_up(kTileBytes, block_bytes), kMostTileBlocks,
                                            divide_up(network.block_count, job_.slices)});
  job_.tile_blocks = tile_blocks * block_bytes <= room ? narrow(tile_blocks) : 0;
  score_ = {Kernel::score_on_chip, narrow(width * job_.slices),
            tile_blocks * block_bytes + scratch_bytes, 0};
  if (score_.shared_bytes > room) {
    score_ = {Kernel::score_off_chip,
              std::min(score_.blocks, narrow(kResidentBlocks * about.multiprocessors)),
              job_.tile_blocks * block_bytes, 0};
  }

  // Bursts are evened out, so that the last one flies few iterations in vain.
  const double most =
      std::clamp(kWorkPerBurst / (work * job_.rules.particles), 1.0, kMostBurstSteps);
  const std::size_t iterations = job_.rules.iterations;
  burst_steps_ =
      narrow(divide_up(iterations, divide_up(iterations, static_cast<std::size_t>(most))));
}

template <class Place>
void DeviceSwarm::for_each_array(const Place& place) {
  const std::size_t particles = job_.rules.particles;
  const std::size_t dimensions = job_.rules.dimensions;
  SwarmNetwork& network = job_.network;
  place(job_.rules.low, dimensions);
  place(job_.rules.high, dimensions);
  place(network.layers, network.layer_count);
  place(network.tables, network.table_count);
  place(network.alphas, dimensions);
  place(network.blocks, network.block_count * job_.block_floats());
  place(job_.particles.positions, dimensions * job_.particles.stride);
  place(job_.particles.velocities, dimensions * job_.particles.stride);
  place(job_.particles.bests, dimensions * job_.particles.stride);
  place(job_.clock, 1);
  place(job_.leader, dimensions);
  place(job_.scratch,
        score_.kernel == Kernel::score_off_chip ? score_.blocks * job_.scratch_floats() : 0);
  place(job_.losses, job_.slices * particles);
  place(job_.penalties, job_.slices * particles);
  place(job_.best_fitness, particles);
  place(job_.improved, particles);
  place(job_.candidates, job_.particle_blocks() + 1);
  place(job_.burst_fitness, burst_steps_);
  place(job_.burst_leaders, burst_steps_ * dimensions);
}

DeviceSwarm::DeviceSwarm(Device& device, const SwarmRules& rules, const SwarmNetwork& network,
                         std::span<const float> start, Poll poll)
    : device_(device),
      poll_(std::move(poll)),
      job_{rules, network, {.stride = round_up(rules.particles, 32)}} {
  const Device::Properties about = device.properties();
  plan(about);
  std::size_t bytes = 0;
  for_each_array([&]<class T>(T* /*array*/, std::size_t count) { bytes += count * sizeof(T); });
  if (bytes > about.free_bytes) {
    throw DeviceError(
        fmt::format("the GPU has too little free memory: {} particles of {} weights and the rows "
                    "need {:.3g} GB, and {:.3g} GB is free",
                    rules.particles, rules.dimensions, static_cast<double>(bytes) / 1e9,
                    static_cast<double>(about.free_bytes) / 1e9));
  }
  for_each_array([&]<class T>(T*& array, std::size_t count) {
    if (count == 0) return;
    void* memory = device.allocate(count * sizeof(T));
    if (array != nullptr) device.copy(memory, array, count * sizeof(T));
    array = static_cast<T*>(memory);
  });
  device.copy(job_.leader, start.data(), start.size_bytes());
  record(1);
  run({});
  record(burst_steps_);
}

void DeviceSwarm::record(std::uint32_t steps) {
  std::vector<Launch> launches;
  for (std::uint32_t step = 0; step < steps; ++step) {
    for (const Launch& launch :
         {move_, score_, Launch{Kernel::settle, job_.particle_blocks(), 0, 0},
          Launch{Kernel::crown, 1, 0, 0}})
      launches.emplace_back(launch).step = step;
  }
  device_.record(job_, launches);
}

void DeviceSwarm::run(Clock clock) {
  device_.copy(job_.clock, &clock, sizeof clock);
  device_.replay();
  do {
    if (poll_) poll_();
    std::this_thread::yield();
  } while (device_.busy());
}

template <class T>
std::vector<T> DeviceSwarm::fetch(const T* from, std::size_t count) {
  std::vector<T> values(count);
  device_.copy(values.data(), from, count * sizeof(T));
  return values;
}

std::vector<double> DeviceSwarm::best_fitness(std::size_t count) {
  return fetch(job_.best_fitness, count);
}

Burst DeviceSwarm::fly(std::uint32_t first_iteration, float time_used) {
  run({first_iteration, time_used});
  return {fetch(job_.burst_fitness, burst_steps_),
          fetch(job_.burst_leaders, std::size_t{burst_steps_} * job_.rules.dimensions)};
}

}  // namespace shoal::cuda
